import { isObject, type Json, type JsonObject } from '../../../model/json';
import type { ToolDefinition } from '../../../model/snapshot';
import { memoize } from '../../base/weak-cache';
import { DEFINITION_TABLES, UNIONS } from '../../count/subschemas';
import { namesOf } from './phrases';
import { type Advice, AUTHOR_HINT, eachListing, type Rule } from './rule';

/** A tool with a flaw taken out, and the names of the things in it that had the flaw. */
export interface Mended {
  tool: ToolDefinition;
  culprits: string[];
}

/** A rule whose test is its edit: a tool has the flaw exactly when mending it finds a culprit. */
export function rewritingRule(
  mend: (tool: ToolDefinition) => Mended,
  describe: (tools: string[], culprits: string[]) => Pick<Advice, 'title' | 'message'>,
): Rule {
  const flawOf = memoize((tool: ToolDefinition) => {
    const mended = mend(tool);
    return mended.culprits.length > 0 ? mended : null;
  });
  return eachListing(({ definitions }) => {
    const flawed = definitions.filter(flawOf);
    if (flawed.length === 0) return null;
    const tools = namesOf(flawed);
    const culprits = new Set(flawed.flatMap((tool) => flawOf(tool)?.culprits ?? []));
    // Other edits make new objects of most tools, and only these need mending again.
    const concerned = new Set(tools);
    const mendNamed = (tool: ToolDefinition): ToolDefinition =>
      (concerned.has(tool.name) ? flawOf(tool)?.tool : null) ?? tool;
    return {
      ...AUTHOR_HINT,
      ...describe(tools, [...culprits]),
      tools,
      edit: { rewrite: (all) => all.map(mendNamed) },
    };
  });
}

export function withSchema(tool: ToolDefinition, inputSchema: Json | undefined): ToolDefinition {
  return inputSchema === tool.inputSchema ? tool : { ...tool, inputSchema };
}

/** The keywords that tell of a value, and rule none out. */
export const ANNOTATIONS: readonly string[] = ['title', 'description', 'default', 'examples', 'deprecated'];

/**
 * `name` is the parameter's, where the schema is one, and `owner` is that of the nearest parameter or definition
 * that it is part of. Returns `schema` itself to change nothing.
 */
type SchemaEdit = (schema: JsonObject, name: string | null, owner: string | null) => JsonObject;

const SCHEMA_TABLES = new Set(['properties', 'patternProperties', ...DEFINITION_TABLES]);
const SUBSCHEMAS = new Set(['items', 'prefixItems', 'additionalProperties', ...UNIONS]);

/**
 * Edits a copy of a schema and of each schema in it. Data, such as a `default`, is left alone.
 * What no edit touches keeps its identity, so `===` tells whether anything changed.
 */
export function mapSchemas(
  schema: Json | undefined,
  edit: SchemaEdit,
  name: string | null = null,
  owner: string | null = null,
): Json | undefined {
  if (Array.isArray(schema)) {
    const items = schema.map((item) => mapSchemas(item, edit, null, owner) ?? null);
    return items.every((item, index) => item === schema[index]) ? schema : items;
  }
  if (!isObject(schema)) return schema;
  let inner = schema;
  for (const keyword in schema) {
    const value = schema[keyword];
    if (typeof value !== 'object') continue;
    let mapped: Json | undefined = value;
    if (SUBSCHEMAS.has(keyword)) mapped = mapSchemas(value, edit, null, owner);
    else if (SCHEMA_TABLES.has(keyword) && isObject(value))
      mapped = mapChanged(value, (member, key) =>
        mapSchemas(member, edit, keyword === 'properties' ? key : null, key),
      );
    if (mapped !== value) inner = { ...inner, [keyword]: mapped };
  }
  return edit(inner, name, owner);
}

/** The object itself, unless `map` changes a value. */
export function mapChanged(
  object: JsonObject,
  map: (value: Json | undefined, key: string) => Json | undefined,
): JsonObject {
  let copy: JsonObject | undefined;
  for (const key of Object.keys(object)) {
    const value = map(object[key], key);
    if (value !== object[key]) (copy ??= { ...object })[key] = value;
  }
  return copy ?? object;
}
