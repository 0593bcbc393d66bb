import { isObject, type Json, type JsonObject, valueAt } from '../../model/json';
import { omitKeys } from './json-keys';
import { mapSubschemas, UNIONS } from './subschemas';

const NESTED = ['properties', 'items', ...UNIONS];
// A few references that use each other can stand for billions of copies.
const MOST_GROWTH = 50;
const DEEPEST = 400;

/** A schema with each `$ref` replaced by what it points to. One that leads back to itself, or nowhere, is left out. */
export function inlineReferences(root: Json | undefined): { schema: JsonObject; isCut: boolean } {
  let room: number | undefined;
  let isCut = false;

  function inline(schema: Json | undefined, open: readonly string[], depth: number): JsonObject {
    if (!isObject(schema)) return {};
    const { $ref } = schema;
    if (typeof $ref !== 'string') return mapSubschemas(schema, NESTED, (own) => inline(own, open, depth + 1));

    const rest = inline(omitKeys(schema, ['$ref']), open, depth);
    const target = open.includes($ref) ? undefined : targetOf($ref, root);
    if (!isObject(target)) return rest;
    room ??= MOST_GROWTH * JSON.stringify(root).length;
    if (room > 0) room -= JSON.stringify(target).length;
    if (room > 0 && depth < DEEPEST) return { ...inline(target, [...open, $ref], depth + 1), ...rest };
    isCut = true;
    return rest;
  }

  const schema = inline(root, ['#'], 0);
  return { schema, isCut };
}

export function targetOf(reference: string, root: Json | undefined): Json | undefined {
  if (!reference.startsWith('#/')) return undefined;
  const keys = reference.split('/').slice(1);
  return keys.reduce(
    (value, key) =>
      valueAt(value, [Array.isArray(value) ? Number(key) : key.replaceAll('~1', '/').replaceAll('~0', '~')]),
    root,
  );
}
