// What is malformed in a list of tools. Each client's request says which of it that client cannot take.
import { unescape } from 'node:querystring';
import { isObject, type Json, type JsonObject } from '../../model/json';
import type { ListFlaw, Snapshot, ToolDefinition } from '../../model/snapshot';
import { memoize } from '../base/weak-cache';
import { targetOf } from './inline-references';
import { DEFINITION_TABLES, SCHEMA_TYPES, schemasIn, UNIONS } from './subschemas';

export interface Flaw {
  /** The field of the tool, or of the reply, that it is in. */
  field: string;
  /**
   * - `null`: an optional field is null instead of absent.
   * - `mistyped`: a field holds another type, or is required and missing.
   * - `shape`: the top of a schema does not describe an object.
   * - `keyword`: a keyword's value stops a validator from being compiled.
   * - `reference`: a `$ref` leads nowhere.
   * - `header`: an `x-mcp-header` breaks the rules of protocol 2026-07-28.
   */
  kind: 'null' | 'mistyped' | 'shape' | 'keyword' | 'reference' | 'header';
  /** A clause that names the keyword: `outputSchema.type is not "object"`. */
  detail: string;
}

const LIST_FLAWS: Record<ListFlaw, Flaw> = {
  null_cursor: { field: 'nextCursor', kind: 'null', detail: 'nextCursor is null instead of absent' },
  mistyped_cursor: { field: 'nextCursor', kind: 'mistyped', detail: 'nextCursor is not a string' },
  nameless_tool: { field: 'name', kind: 'mistyped', detail: 'a tool has no name' },
};

export function flawsOfList({ listFlaws = [] }: Snapshot): Flaw[] {
  return listFlaws.map((name) => LIST_FLAWS[name]);
}

export const flawsOf = memoize((tool: ToolDefinition): Flaw[] => {
  const { inputSchema, outputSchema, annotations } = tool;
  const flaws = typeFlaws(tool, FIELDS);
  if (isObject(annotations)) flaws.push(...typeFlaws(annotations, ANNOTATIONS, 'annotations'));
  if (isObject(inputSchema)) flaws.push(...schemaFlaws('inputSchema', inputSchema));
  else flaws.push({ field: 'inputSchema', kind: 'mistyped', detail: 'inputSchema is not an object' });
  if (isObject(outputSchema)) flaws.push(...schemaFlaws('outputSchema', outputSchema));
  return flaws;
});

/** Whether the official TypeScript SDK, at 1.32.3, refuses a reply as it parses it. */
export function failsParsing({ kind }: Flaw): boolean {
  return kind === 'null' || kind === 'mistyped' || kind === 'shape';
}

/** Whether it refuses a reply at all. After parsing, it compiles each output schema. */
export function failsSdk(flaw: Flaw): boolean {
  return failsParsing(flaw) || flaw.field === 'outputSchema';
}

export function isMistypedCursor(flaw: Flaw): boolean {
  return flaw === LIST_FLAWS.mistyped_cursor;
}

const isText = (value: Json): boolean => typeof value === 'string';
const TYPES = {
  'a string': isText,
  'a number': (value: Json): boolean => typeof value === 'number',
  'true or false': (value: Json): boolean => typeof value === 'boolean',
  'an object': isObject,
  'a list': Array.isArray,
};
type Types = Readonly<Record<string, keyof typeof TYPES>>;

const FIELDS: Types = {
  title: 'a string',
  description: 'a string',
  outputSchema: 'an object',
  annotations: 'an object',
  execution: 'an object',
  icons: 'a list',
  _meta: 'an object',
};
const ANNOTATIONS: Types = {
  title: 'a string',
  readOnlyHint: 'true or false',
  destructiveHint: 'true or false',
  idempotentHint: 'true or false',
  openWorldHint: 'true or false',
};
const KEYWORDS: Types = {
  properties: 'an object',
  required: 'a list',
  enum: 'a list',
  pattern: 'a string',
  format: 'a string',
  uniqueItems: 'true or false',
  ...Object.fromEntries(UNIONS.map((union) => [union, 'a list'])),
  ...Object.fromEntries(
    'minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems multipleOf'
      .split(' ')
      .map((bound) => [bound, 'a number']),
  ),
};
const NESTED = [
  ...'properties patternProperties additionalProperties propertyNames items prefixItems contains'.split(' '),
  ...['not', 'if', 'then', 'else', ...UNIONS],
];

function typeFlaws(object: JsonObject, types: Types, parent?: string): Flaw[] {
  return Object.entries(object).flatMap(([key, value]): Flaw[] => {
    const type = Object.hasOwn(types, key) ? types[key] : undefined;
    if (!type || value === undefined || TYPES[type](value)) return [];
    const [field, path] = parent ? [parent, `${parent}.${key}`] : [key, key];
    return value === null
      ? [{ field, kind: 'null', detail: `${path} is null instead of absent` }]
      : [{ field, kind: 'mistyped', detail: `${path} is not ${type}` }];
  });
}

function schemaFlaws(field: 'inputSchema' | 'outputSchema', root: JsonObject): Flaw[] {
  const { used, dangling } = followReferences(root);
  const problems: [Flaw['kind'], string | undefined][] = [
    ['shape', shapeProblem(root)],
    ['reference', dangling === undefined ? undefined : ` has a $ref to nowhere, "${dangling}"`],
    // Each client judges the keywords of an input schema by rules of its own.
    field === 'outputSchema'
      ? ['keyword', used.map(keywordProblem).find(Boolean)]
      : ['header', headerProblem(root, used)],
  ];
  return problems.flatMap(([kind, problem]) => (problem ? { field, kind, detail: field + problem } : []));
}

function shapeProblem({ type, properties = {}, required = [] }: JsonObject): string | undefined {
  if (type !== 'object') return '.type is not "object"';
  if (!isObject(properties)) return '.properties is not an object';
  const [name] = Object.entries(properties).find(([, own]) => typeof own !== 'object' || !own) ?? [];
  if (name !== undefined) return `.properties.${name} is not an object`;
  return Array.isArray(required) && required.every(isText) ? undefined : '.required is not a list of strings';
}

/** The subschemas that a validator would reach, and the first reference that it could not follow. */
function followReferences(root: JsonObject): { used: JsonObject[]; dangling: string | undefined } {
  const used = new Set(schemasIn(root, NESTED));
  let dangling: string | undefined;
  for (const { $ref } of used) {
    // The root and a draft's own schema need no pointer.
    if (typeof $ref !== 'string' || /^#\/?$|^https?:\/\/json-schema\.org\//.test($ref)) continue;
    const target = targetOf($ref, root) ?? targetOf(unescape($ref), root);
    if (target === undefined) dangling ??= $ref;
    else if (isObject(target) && !used.has(target))
      for (const own of schemasIn(target, NESTED)) used.add(own);
  }
  return {
    used: [...used],
    dangling: dangling !== undefined && hasIds(root, dangling) ? undefined : dangling,
  };
}

/** An `$id` or an anchor gives a schema an address, and an `$id` can move what `#` means. None is followed here. */
function hasIds(root: JsonObject, reference: string): boolean {
  return schemasIn(root, [...NESTED, ...DEFINITION_TABLES]).some(
    (schema) =>
      [schema.$anchor, schema.$dynamicAnchor].includes(reference.slice(1)) ||
      (schema.$id !== undefined && (schema !== root || !reference.startsWith('#/'))),
  );
}

function keywordProblem(schema: JsonObject): string | undefined {
  const { type, pattern, nullable } = schema;
  const [mistyped] = typeFlaws(schema, KEYWORDS);
  if (mistyped) return ` has a "${mistyped.field}" that is not ${KEYWORDS[mistyped.field] ?? ''}`;
  const unknown = [type ?? []].flat().find((name) => !SCHEMA_TYPES.has(name));
  if (unknown !== undefined) return ` has an unknown "type", ${JSON.stringify(unknown)}`;
  if (Array.isArray(schema.enum) && schema.enum.length === 0) return ' has an empty "enum"';
  if (schema.id !== undefined) return ' has "id", which is now "$id"';
  if (nullable !== undefined && type === undefined) return ' has "nullable" without "type"';
  if (typeof pattern !== 'string' || isPattern(pattern)) return undefined;
  return ` has a "pattern" that JavaScript cannot read, "${pattern}"`;
}

function isPattern(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, 'u'));
  } catch {
    return false;
  }
}

const HEADER = 'x-mcp-header';

function headerProblem(root: JsonObject, used: readonly JsonObject[]): string | undefined {
  const marked = used.filter((schema) => HEADER in schema);
  if (marked.length === 0) return undefined;
  const parameters = new Set(schemasIn(root, ['properties']));
  const names = new Set<string>();
  for (const schema of marked) {
    const { [HEADER]: name, type } = schema;
    if (typeof name !== 'string' || !/^[\w!#$%&'*+.^`|~-]+$/.test(name))
      return ` has an "${HEADER}" that is no header's name, ${JSON.stringify(name)}`;
    if (names.has(name.toLowerCase())) return ` has the "${HEADER}" "${name}" twice`;
    names.add(name.toLowerCase());
    if (!parameters.has(schema)) return ` has an "${HEADER}" that "properties" alone do not lead to`;
    if (type !== 'string' && type !== 'integer' && type !== 'boolean')
      return ` has an "${HEADER}" on what is not a string, an integer or a boolean`;
  }
  return undefined;
}
