import { existsSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { formatOf, parseDocument } from '../../src/core/syntax/document';
import { isObject, type Json } from '../../src/model/json';

/** A file's text before a trim, after it, after the client's next run and after the undo. */
export type FileHistory = Record<'before' | 'trimmed' | 'used' | 'undone', string | undefined>;

export function textOf(file: string) {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

/** Every byte must be back. Where the client wrote in between, the trim's values must be gone, and no others. */
export function isTakenBack(file: string, { before, trimmed, used, undone }: FileHistory) {
  if (used === trimmed) return undone === before;
  const valuesIn = (text = '') => leavesOf(parseDocument(text, formatOf(file)).value, '');
  const without = (some: string[], others: string[]) => some.filter((leaf) => !others.includes(leaf));
  const added = without(valuesIn(trimmed), valuesIn(before));
  const removed = without(valuesIn(before), valuesIn(trimmed));
  return isDeepStrictEqual(valuesIn(undone).sort(), [...without(valuesIn(used), added), ...removed].sort());
}

/** Each plain value with the keys that lead to it. */
function leavesOf(value: Json | undefined, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, `${path}[]`));
  if (isObject(value))
    return Object.entries(value).flatMap(([key, item]) => leavesOf(item, `${path}.${key}`));
  return value === undefined || value === null ? [] : [`${path}=${JSON.stringify(value)}`];
}
