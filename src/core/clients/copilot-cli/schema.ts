import { isObject, type Json, type JsonObject, stringsOf } from '../../../model/json';
import { omitKeys, sortKeys } from '../../count/json-keys';
import {
  branchesOf,
  DEFINITION_TABLES,
  mapSubschemas,
  propertiesOf,
  rewriteSchema,
  UNIONS,
  variantsByProperty,
} from '../../count/subschemas';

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

/** The root with the parameters of its unions' branches among its own. The unions themselves stay. */
function withBranchParameters(root: JsonObject): JsonObject {
  const parts = [root, ...branchesOf(root.allOf)];
  const own = Object.fromEntries(parts.flatMap((part) => Object.entries(propertiesOf(part))));
  const offered = [root.anyOf, root.oneOf].map(branchesOf).flatMap((branches) =>
    variantsByProperty(branches)
      .filter(([name]) => !Object.hasOwn(own, name))
      .map(([name, variants]) => [name, isOpenTo(name, branches) ? {} : merge(variants)] as const),
  );
  const required = [...new Set(parts.flatMap((part) => stringsOf(part.required)))];
  const properties = { ...own, ...Object.fromEntries(offered) };
  return { ...root, type: 'object', properties, ...(required.length > 0 && { required }) };
}

/** True when some branch takes any value under that name. */
function isOpenTo(name: string, branches: JsonObject[]): boolean {
  return branches.some(
    (branch) => branch.additionalProperties !== false && !Object.hasOwn(propertiesOf(branch), name),
  );
}

function merge(variants: Json[]): Json {
  const [first = {}] = variants;
  if (variants.length === 1) return first;
  const lists = variants.map((variant) => {
    if (!isObject(variant)) return null;
    return variant.const === undefined ? (variant.enum ?? null) : [variant.const];
  });
  if (!lists.every((list) => Array.isArray(list))) return { anyOf: variants };
  return { type: isObject(first) ? first.type : undefined, enum: [...new Set(lists.flat())] };
}
