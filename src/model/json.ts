export type Json = null | boolean | number | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json | undefined;
}

/** The way to a value inside a JSON, TOML or YAML document. */
export type KeyPath = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Follows own keys only, so that a key such as `constructor` finds nothing unless it is there. */
export function valueAt(root: Json | undefined, path: KeyPath): Json | undefined {
  let value = root;
  for (const key of path) {
    if (Array.isArray(value) && typeof key === 'number') value = value[key];
    else if (isObject(value) && Object.hasOwn(value, key)) value = value[key];
    else return undefined;
  }
  return value;
}

/** The strings of a list, or none when the value is no list. */
export function stringsOf(value: Json | undefined): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** For text that may be damaged, and whose parser's message must not be shown, as it would quote it. */
export function parseOrNull(text: string | null): Json {
  try {
    return JSON.parse(text ?? '') as Json;
  } catch {
    return null;
  }
}
