import { unescape } from 'node:querystring';
import { isObject, stringsOf, valueAt, type Json, type JsonObject } from '../../../model/json';
import { omitKeys, pickKeys, sortOwnKeys } from '../../count/json-keys';
import {
  DEFINITION_TABLES,
  mapSubschemas,
  rewriteSchema,
  SCHEMA_TYPES,
  schemasIn,
  UNIONS,
} from '../../count/subschemas';

const NESTED = ['properties', 'items', 'additionalProperties', ...UNIONS];
const NESTED_OR_DEFINED = [...NESTED, ...DEFINITION_TABLES];
const KEPT = [
  '$ref',
  'type',
  'description',
  'enum',
  'items',
  'minItems',
  'properties',
  'required',
  'additionalProperties',
  ...UNIONS,
  ...DEFINITION_TABLES,
];
const TYPE_HINTS = Object.entries({
  object: ['properties', 'required', 'additionalProperties'],
  array: ['items', 'prefixItems'],
  string: ['enum', 'const', 'format'],
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
});
const READERS = Object.entries<(value: Json) => boolean>({
  description: (value) => typeof value === 'string',
  items: isObject,
  minItems: Number.isInteger,
  properties: (value) => isObject(value) && Object.values(value).every(isObject),
  required: Array.isArray,
  enum: Array.isArray,
});
const EMPTIED_DEPTH = 3;

/** The schema in the subset that Codex can hold, without the definitions that nothing refers to. */
export function normalise(schema: JsonObject): JsonObject {
  const subset = toSubset({ ...schema, properties: schema.properties ?? {} });
  return withoutUnusedDefinitions(isObject(subset) ? subset : {});
}

/** The keyword of a normalised schema that Codex fails to read, such as a list of `items`. Null when there is none. */
export function unreadableKeyword(schema: JsonObject): string | null {
  for (const node of schemasIn(schema, NESTED_OR_DEFINED)) {
    const [keyword] = READERS.find(([key, reads]) => node[key] !== undefined && !reads(node[key])) ?? [];
    if (keyword) return `inputSchema has an unusual "${keyword}"`;
  }
  return null;
}

/** Takes ever more out of a schema until it fits, or nothing more can go. */
export function compact(schema: JsonObject, mostBytes: number): JsonObject {
  let result = schema;
  for (const pass of [withoutDescriptions, withoutDefinitions, withoutDepth, withoutUnions]) {
    if (Buffer.byteLength(JSON.stringify(result)) <= mostBytes) break;
    result = pass(result);
  }
  return result;
}

function toSubset(given: Json): Json {
  if (typeof given === 'boolean') return { type: 'string' };
  if (!isObject(given)) return given;
  const types = typesOf(given);
  if (types.length === 0 && !isComposed(given)) return {};
  const schema = mapSubschemas(given, NESTED_OR_DEFINED, toSubset);
  schema.type = types.length > 1 ? types : types[0];
  if (given.const !== undefined) schema.enum = [given.const];
  if (typeof given.additionalProperties === 'boolean')
    schema.additionalProperties = given.additionalProperties;
  if (types.includes('object')) schema.properties ??= {};
  if (types.includes('array')) schema.items ??= { type: 'string' };
  for (const key of ['properties', ...DEFINITION_TABLES]) {
    const table = schema[key];
    if (isObject(table)) schema[key] = sortOwnKeys(table);
  }
  return pickKeys(
    schema,
    KEPT.filter((key) => schema[key] !== null),
  );
}

function typesOf(schema: JsonObject): string[] {
  const stated = stringsOf([schema.type ?? null].flat()).filter((type) => SCHEMA_TYPES.has(type));
  if (stated.length > 0 || isComposed(schema)) return stated;
  const hint = TYPE_HINTS.find(([, keys]) => hasAny(schema, keys));
  return hint ? [hint[0]] : [];
}

function isComposed(schema: JsonObject): boolean {
  return '$ref' in schema || hasAny(schema, UNIONS);
}

function hasAny(schema: JsonObject, keys: readonly string[]): boolean {
  return keys.some((key) => key in schema);
}

function withoutUnusedDefinitions(schema: JsonObject): JsonObject {
  const reached = new Set<Json | undefined>([schema]);
  for (const start of reached) {
    for (const node of schemasIn(start, NESTED)) {
      const path = definitionPathOf(node);
      if (path) reached.add(valueAt(schema, path));
    }
  }
  const result = omitKeys(schema, DEFINITION_TABLES);
  for (const table of DEFINITION_TABLES) {
    const definitions = schema[table];
    const kept = Object.entries(isObject(definitions) ? definitions : {}).filter(([, value]) =>
      reached.has(value),
    );
    if (kept.length > 0) result[table] = Object.fromEntries(kept);
  }
  return result;
}

function definitionPathOf({ $ref }: JsonObject): string[] | null {
  const [origin, table = '', name] = typeof $ref === 'string' ? unescape($ref).split('/') : [];
  if (origin !== '#' || name === undefined || !DEFINITION_TABLES.includes(table)) return null;
  return [table, name.replaceAll('~1', '/').replaceAll('~0', '~')];
}

function withoutDescriptions(schema: JsonObject): JsonObject {
  return rewriteSchema(schema, NESTED_OR_DEFINED, (node) => omitKeys(node, ['description']));
}

function withoutDefinitions(schema: JsonObject): JsonObject {
  return rewriteSchema(omitKeys(schema, DEFINITION_TABLES), NESTED, (node) =>
    definitionPathOf(node) ? {} : node,
  );
}

function withoutDepth(schema: JsonObject, depth = 0): JsonObject {
  if (depth >= EMPTIED_DEPTH && ('$ref' in schema || hasAny(schema, NESTED))) return {};
  return mapSubschemas(schema, NESTED, (child) => (isObject(child) ? withoutDepth(child, depth + 1) : child));
}

function withoutUnions(schema: JsonObject): JsonObject {
  return rewriteSchema(schema, NESTED, (node) => (hasAny(node, UNIONS) ? {} : node));
}
