import { createHash } from 'node:crypto';

/** A short name for any JSON value, safe in a file name. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}
