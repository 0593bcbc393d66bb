import { isObject, type Json, type JsonObject } from '../../../model/json';
import { omitKeys, sortKeys } from '../../count/json-keys';
import { DEFINITION_TABLES, mapSubschemas, rewriteSchema, UNIONS } from '../../count/subschemas';
import { withBranchParameters } from './root-union';

const NESTED = [
  'properties',
  'items',
  'additionalItems',
  'additionalProperties',
  ...UNIONS,
  ...DEFINITION_TABLES,
];

// In the order in which the client lists them.
const CONSTRAINTS = `not contentEncoding contentMediaType minLength maxLength pattern format minimum maximum
  multipleOf exclusiveMinimum exclusiveMaximum patternProperties unevaluatedProperties propertyNames
  minProperties maxProperties minItems maxItems uniqueItems unevaluatedItems contains minContains maxContains
  dependentRequired dependentSchemas if then else`.split(/\s+/);

const KEPT = ['type', 'title', 'description', 'enum', 'const', '$ref', '$defs', 'anyOf', 'allOf'];
const KEPT_BY_TYPE = new Map<Json | undefined, string[]>([
  ['object', [...KEPT, 'properties', 'required', 'additionalProperties']],
  ['array', [...KEPT, 'items']],
]);

/**
 * The schema with its keys in order, and what a provider may refuse restated in its descriptions:
 * first what goes for every provider, then what goes for Anthropic's.
 */
export function restate(given: JsonObject): JsonObject {
  const sorted = sortKeys(given);
  const filled = rewriteSchema(isObject(sorted) ? sorted : {}, [...NESTED, 'prefixItems'], withOneItems);
  const merged = omitKeys(withBranchParameters(filled), ['allOf', 'not', 'enum']);
  const root = intoDescription(intoDescription(merged, ['anyOf']), ['oneOf']);
  return rewriteSchema(forAnyProvider(root), NESTED, forAnthropic);
}

function withOneItems(schema: JsonObject): JsonObject {
  if (schema.type !== 'array') return schema;
  const [first = {}, ...others] = [schema.items ?? {}].flat();
  return { ...schema, items: others.length > 0 ? { anyOf: schema.items } : first };
}

function forAnyProvider(given: JsonObject): JsonObject {
  const { required, additionalProperties } = given;
  const schema = Array.isArray(required) ? given : omitKeys(given, ['required']);
  const result = mapSubschemas(intoDescription(schema, CONSTRAINTS), NESTED, (child) => {
    if (typeof child === 'boolean') return child ? {} : { description: '{schema: false}' };
    return isObject(child) ? forAnyProvider(child) : child;
  });
  return typeof additionalProperties === 'boolean' ? { ...result, additionalProperties } : result;
}

function forAnthropic(given: JsonObject): JsonObject {
  const schema = given.oneOf && !given.anyOf ? { ...omitKeys(given, ['oneOf']), anyOf: given.oneOf } : given;
  const kept = KEPT_BY_TYPE.get(schema.type) ?? KEPT;
  return intoDescription(
    schema,
    Object.keys(schema).filter((key) => !kept.includes(key)),
  );
}

function intoDescription(schema: JsonObject, keywords: readonly string[]): JsonObject {
  const moved = keywords.filter((key) => schema[key] !== undefined);
  if (moved.length === 0) return schema;
  const note = `{${moved.map((key) => `${key}: ${JSON.stringify(schema[key])}`).join(', ')}}`;
  const own = typeof schema.description === 'string' ? schema.description : '';
  return { ...omitKeys(schema, moved), description: own ? `${own}\n\n${note}` : note };
}
