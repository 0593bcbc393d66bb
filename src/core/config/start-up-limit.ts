import type { JsonObject } from '../../model/json';

/** The field or variable in which a client is told how long to wait for a server to start. */
export interface StartUpLimit {
  /** As a message names it, such as `"timeout" in its entry (in milliseconds)`. */
  name: string;
  /** Null while it is not set. */
  ms: number | null;
}

const MILLISECONDS = { milliseconds: 1, seconds: 1_000 };

type TimeUnit = keyof typeof MILLISECONDS;

export function limitOf(name: string, written: unknown, unit: TimeUnit): StartUpLimit {
  const ms = typeof written === 'number' && written > 0 ? written * MILLISECONDS[unit] : null;
  return { name: `${name} (in ${unit})`, ms };
}

/** For a client that has the limit in one field of the entry. */
export function limitInField(key: string, unit: TimeUnit): (fields: JsonObject) => StartUpLimit {
  return (fields) => limitOf(`"${key}" in its entry`, fields[key], unit);
}
