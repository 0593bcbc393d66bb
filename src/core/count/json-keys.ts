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
  // Several times faster than `Object.fromEntries`, and the spread keeps a "__proto__" key an ordinary one.
  const copy = { ...object };
  for (const key of Object.keys(copy)) copy[key] = map(copy[key]);
  return copy;
}

export function omitKeys(object: JsonObject, keys: readonly string[]): JsonObject {
  if (!Object.keys(object).some((key) => keys.includes(key))) return { ...object };
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** The keys that are present, in the order of `keys`. */
export function pickKeys(object: JsonObject, keys: readonly string[]): JsonObject {
  const picked: JsonObject = {};
  for (const key of keys) if (object[key] !== undefined) picked[key] = object[key];
  return picked;
}
