// Reads the parts of a transcript's record. A part that is missing, or of another type, is empty.
import { isObject, type Json, type JsonObject, type KeyPath, valueAt } from '../../model/json';

export function textAt(record: Json | undefined, ...path: KeyPath): string {
  const value = valueAt(record, path);
  return typeof value === 'string' ? value : '';
}

export function objectsAt(record: Json | undefined, ...path: KeyPath): JsonObject[] {
  const value = valueAt(record, path);
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** NaN when there is no time. */
export function timeAt(record: Json | undefined, ...path: KeyPath): number {
  const value = valueAt(record, path);
  return typeof value === 'number' ? value : Date.parse(textAt(value));
}

/** A result that is a text, or blocks of which some are. Pictures are left out. */
export function resultAt(record: Json | undefined, ...path: KeyPath): string {
  const texts = objectsAt(record, ...path).flatMap(({ text }) => (typeof text === 'string' ? text : []));
  return textAt(record, ...path) || texts.join('\n');
}
