import { formatList } from '../../../model/format';
import { isObject, type Json, type JsonObject, stringsOf } from '../../../model/json';
import type { ToolDefinition } from '../../../model/snapshot';
import { omitKeys } from '../../count/json-keys';
import { DEFINITION_TABLES } from '../../count/subschemas';
import { quoteList } from '../kit/phrases';
import {
  ANNOTATIONS,
  mapChanged,
  mapSchemas,
  type Mended,
  rewritingRule,
  withSchema,
} from '../kit/rewriting-rule';

// Each remedy was tried on the versions that docs/findings.md names.
const KINDS = {
  dialect: {
    noise: 'a "$schema" line',
    remedy:
      'Delete "$schema" from the generated schema, or in zod 4 end the input object with .meta({ $schema: undefined }).',
  },
  title: {
    noise: 'titles that restate a name',
    remedy:
      "In Python, the fastmcp package leaves pydantic's titles out; with the mcp package, delete them in list_tools.",
  },
  null: {
    noise: 'null as a choice where it is already the default',
    remedy:
      'Callers can leave such a parameter out instead of sending null: write .optional() in zod, ' +
      'or str | SkipJsonSchema[None] = None in pydantic.',
  },
  bounds: {
    noise: 'the limits of a safe integer',
    remedy:
      'On a zod integer, .meta({ maximum: undefined }) or .meta({ minimum: undefined }) hides such a limit, and zod still checks it.',
  },
  pattern: {
    noise: 'long patterns beside a "format"',
    remedy:
      'On a zod email, date or UUID, .meta({ pattern: undefined }) hides the pattern, and zod still checks it.',
  },
  margin: {
    noise: 'the indentation of the source code',
    remedy: 'Strip the indentation from descriptions, as inspect.getdoc does in Python.',
  },
};

type Kind = keyof typeof KINDS;

export const generatorNoise = rewritingRule(withoutNoise, (tools, found) => {
  const kinds = Object.entries(KINDS).flatMap(([kind, texts]) => (found.includes(kind) ? [texts] : []));
  const noises = kinds.map(({ noise }) => noise);
  return {
    title: 'Generator noise',
    message:
      `Generated text that a model does not need is in ${quoteList(tools)}: ${formatList(noises, noises.length)}. ` +
      `The server's author can leave it out. ${kinds.map(({ remedy }) => remedy).join(' ')}`,
  };
});

function withoutNoise(tool: ToolDefinition): Mended {
  const culprits = new Set<Kind>();
  const note = <Value>(kind: Kind, before: Value, after: Value): Value => {
    if (after !== before) culprits.add(kind);
    return after;
  };
  // One branch of a union can require what another declares, so a name counts wherever it is required.
  const required = new Set<string>();
  const seen = { dialect: false, nullDefault: false };

  let schema = mapSchemas(tool.inputSchema, (given, name) => {
    for (const each of stringsOf(given.required)) required.add(each);
    seen.dialect ||= dependsOnDialect(given);
    seen.nullDefault ||= given.default === null;
    let own = note('title', given, withoutTitles(given, name));
    own = note('bounds', own, withoutSafeBounds(own));
    return note('pattern', own, withoutFormatPattern(own));
  });
  if (seen.nullDefault)
    schema = mapSchemas(schema, (own, name) =>
      name === null || required.has(name) ? own : note('null', own, withoutNull(own)),
    );
  if (isObject(schema)) {
    const root = note('title', schema, withoutTitle(schema, tool.name, `${tool.name}Arguments`));
    schema = note('dialect', root, withoutDialect(root, seen.dialect));
  }

  const mended = withSchema(tool, schema);
  const description = note('margin', tool.description, withoutMargin(tool.description));
  return { tool: culprits.has('margin') ? { ...mended, description } : mended, culprits: [...culprits] };
}

/** MCP reads a schema that names no dialect as JSON Schema 2020-12. */
function withoutDialect(root: JsonObject, needsDialect: boolean): JsonObject {
  const { $schema } = root;
  if (typeof $schema !== 'string') return root;
  const isImplied =
    $schema.includes('json-schema.org/draft/2020-12/') ||
    (!needsDialect && $schema.includes('json-schema.org/draft-07/'));
  return isImplied ? omitKeys(root, ['$schema']) : root;
}

const OF_ONE_DIALECT = new Set(
  `additionalItems dependencies prefixItems dependentRequired dependentSchemas unevaluatedItems
  unevaluatedProperties minContains maxContains $id $anchor $dynamicRef not if contains`.split(/\s+/),
);

/** Whether draft-07 and 2020-12 may read it differently. What is below `not`, `if` and `contains` is not looked at. */
function dependsOnDialect(schema: JsonObject): boolean {
  const keys = Object.keys(schema);
  // Draft-07 ignores whatever stands beside a reference.
  if ('$ref' in schema) return keys.some((key) => key !== '$ref' && !ANNOTATIONS.includes(key));
  return Array.isArray(schema.items) || keys.some((key) => OF_ONE_DIALECT.has(key));
}

function withoutTitles(schema: JsonObject, name: string | null): JsonObject {
  let own = name === null ? schema : withoutTitle(schema, name);
  for (const keyword of DEFINITION_TABLES) {
    const table = own[keyword];
    if (!isObject(table)) continue;
    const untitled = mapChanged(table, (entry, key) => (isObject(entry) ? withoutTitle(entry, key) : entry));
    if (untitled !== table) own = { ...own, [keyword]: untitled };
  }
  return own;
}

function withoutTitle(schema: JsonObject, ...names: string[]): JsonObject {
  const { title } = schema;
  const restates = typeof title === 'string' && names.some((name) => lettersOf(name) === lettersOf(title));
  return restates ? omitKeys(schema, ['title']) : schema;
}

function lettersOf(text: string): string {
  return text.replace(/[\s_-]/g, '').toLowerCase();
}

/** Without that default, or where the text speaks of it, null may mean something, such as "clear this field". */
function withoutNull(parameter: JsonObject): JsonObject {
  if (parameter.default !== null) return parameter;
  const { type, anyOf } = parameter;
  const texts = [parameter, ...(Array.isArray(anyOf) ? anyOf : [])].filter(isObject);
  if (
    texts.some(({ description }) => typeof description === 'string' && /\b(?:null|none)\b/i.test(description))
  )
    return parameter;

  const choices = Array.isArray(type) ? type : anyOf;
  if (!Array.isArray(choices)) return parameter;
  const kept = choices.filter((choice) => (isObject(choice) ? choice.type : choice) !== 'null');
  const [only] = kept;
  if (only === undefined || kept.length === choices.length) return parameter;
  if (choices === type) return { ...parameter, type: kept.length > 1 ? kept : only };

  const rest = omitKeys(parameter, ['anyOf']);
  const merges =
    kept.length === 1 &&
    isObject(only) &&
    Object.keys(rest).every((key) => ANNOTATIONS.includes(key) && (only[key] ?? rest[key]) === rest[key]);
  return merges ? { ...only, ...rest } : { ...parameter, anyOf: kept };
}

function withoutSafeBounds(schema: JsonObject): JsonObject {
  const own = schema.maximum === Number.MAX_SAFE_INTEGER ? omitKeys(schema, ['maximum']) : schema;
  return own.minimum === Number.MIN_SAFE_INTEGER ? omitKeys(own, ['minimum']) : own;
}

const LEAP_YEARS = String.raw`^(?:(?:\d\d[2468][048]|`;
/** A piece of the pattern that zod writes for each format. Any other pattern is the author's, and may say more. */
const GENERATED_PATTERNS = new Map<Json | undefined, string>([
  ['email', String.raw`[A-Za-z0-9_+-]@(`],
  ['date', LEAP_YEARS],
  ['date-time', LEAP_YEARS],
  ['duration', String.raw`^P(?:(\d+W)|`],
  ['uuid', '|00000000-0000-0000-0000-000000000000'],
  ['ipv4', '^(?:(?:25[0-5]|2[0-4][0-9]|'],
  ['ipv6', '^(([0-9a-fA-F]{1,4}:){7}'],
]);

function withoutFormatPattern(schema: JsonObject): JsonObject {
  const { format, pattern } = schema;
  const piece = GENERATED_PATTERNS.get(format);
  return piece && typeof pattern === 'string' && pattern.includes(piece)
    ? omitKeys(schema, ['pattern'])
    : schema;
}

/** As in a docstring, the first line does not count. Lines that are indented under a heading have no margin. */
function withoutMargin(text: Json | undefined): Json | undefined {
  if (typeof text !== 'string' || !/\n[ \t]/.test(text)) return text;
  const [first = '', ...rest] = text.split('\n');
  const indents = rest.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  const margin = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  if (margin === 0 || indents.length === 0 || first.trimEnd().endsWith(':')) return text;
  return [first, ...rest.map((line) => line.slice(margin))].join('\n').trim();
}
