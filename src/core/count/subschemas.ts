import { isObject, type Json, type JsonObject } from '../../model/json';
import { mapValues } from './json-keys';

export const UNIONS = ['anyOf', 'oneOf', 'allOf'];
export const SCHEMA_TYPES = new Set<Json>([
  'string',
  'number',
  'integer',
  'boolean',
  'object',
  'array',
  'null',
]);
export const DEFINITION_TABLES = ['$defs', 'definitions'];

const TABLES = new Set([
  ...DEFINITION_TABLES,
  'properties',
  'patternProperties',
  'dependencies',
  'dependentSchemas',
]);

/** A copy in which `map` has replaced each schema directly below one of `keywords`. */
export function mapSubschemas(
  schema: JsonObject,
  keywords: readonly string[],
  map: (subschema: Json) => Json,
): JsonObject {
  const copy = { ...schema };
  for (const keyword of Object.keys(schema)) {
    const value = schema[keyword];
    if (value === undefined || !keywords.includes(keyword)) continue;
    if (!TABLES.has(keyword)) copy[keyword] = Array.isArray(value) ? value.map(map) : map(value);
    else if (isObject(value)) copy[keyword] = mapValues(value, (subschema) => map(subschema ?? null));
  }
  return copy;
}

/** Rewrites a schema and all that `keywords` lead to, each parent before its children. */
export function rewriteSchema(
  schema: JsonObject,
  keywords: readonly string[],
  rewrite: (schema: JsonObject) => JsonObject,
): JsonObject {
  return mapSubschemas(rewrite(schema), keywords, (subschema) =>
    isObject(subschema) ? rewriteSchema(subschema, keywords, rewrite) : subschema,
  );
}

/** The branches of a union that are objects. */
export function branchesOf(union: Json | undefined): JsonObject[] {
  return Array.isArray(union) ? union.filter(isObject) : [];
}

export function propertiesOf({ properties }: JsonObject): JsonObject {
  return isObject(properties) ? properties : {};
}

/** Each property that some branch has, with the distinct schemas that the branches give it. */
export function variantsByProperty(branches: readonly JsonObject[]): [name: string, variants: Json[]][] {
  const byName = new Map<string, Map<string, Json>>();
  for (const [name, schema = null] of branches.flatMap((branch) => Object.entries(propertiesOf(branch)))) {
    byName.set(name, (byName.get(name) ?? new Map<string, Json>()).set(JSON.stringify(schema), schema));
  }
  return [...byName].map(([name, variants]) => [name, [...variants.values()]]);
}

/** A schema and all that `keywords` lead to. */
export function schemasIn(root: Json | undefined, keywords: readonly string[]): JsonObject[] {
  const schemas = isObject(root) ? [root] : [];
  for (const schema of schemas) for (const child of childrenOf(schema, keywords)) schemas.push(child);
  return schemas;
}

/** The schemas directly below `keywords`. */
export function childrenOf(schema: JsonObject, keywords: readonly string[]): JsonObject[] {
  const children: JsonObject[] = [];
  for (const keyword of Object.keys(schema)) {
    const value = schema[keyword];
    if (typeof value !== 'object' || value === null || !keywords.includes(keyword)) continue;
    const below = TABLES.has(keyword) || Array.isArray(value) ? Object.values(value) : [value];
    for (const child of below) if (isObject(child)) children.push(child);
  }
  return children;
}
