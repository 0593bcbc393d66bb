import { isObject, type Json, type JsonObject } from '../../model/json';

/** A copy with the keys of every object in order. */
export function sortKeys(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => sortKeys(item) ?? null);
  return isObject(value) ? mapValues(sortOwnKeys(value), sortKeys) : value;
}

export function sortOwnKeys(object: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(object).sort(([a], [b]) => compareText(a, b)));
}

/** Orders by code unit, which no locale can change. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function mapValues(
  object: JsonObject,
  map: (value: Json | undefined) => Json | undefined,
): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
}

export function omitKeys(object: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** The keys that are present, in the order of `keys`. */
export function pickKeys(object: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(keys.filter((key) => object[key] !== undefined).map((key) => [key, object[key]]));
}
