import { isObject, type Json, type JsonObject } from '../../../model/json';
import type { ToolDefinition } from '../../../model/snapshot';
import { omitKeys, pickKeys } from '../../count/json-keys';
import { childrenOf, mapSubschemas, UNIONS } from '../../count/subschemas';
import { agree, quoteList } from '../kit/phrases';
import { ANNOTATIONS, type Mended, rewritingRule, withSchema } from '../kit/rewriting-rule';

export const inlinedSubschema = rewritingRule(withReferences, (tools) => ({
  title: 'Schema written out more than once',
  message:
    `${quoteList(tools)} ${agree(tools, 'spells', 'each spell')} out the same schema in several places. ` +
    `The server's author can put it in "$defs" once and point to it with "$ref", if the server's clients follow references. ` +
    'In zod 4, give it .meta({ id: "Name" }); in FastMCP, pass dereference_schemas=False.',
}));

const NESTED = ['properties', 'items', 'prefixItems', 'additionalProperties', ...UNIONS];
/** A smaller schema reads better in place, and a reference has a cost too. */
const FEWEST_CHARACTERS = 200;
/** Moving a schema would break a pointer into the parameters, or change what an address stands for. */
const HAS_ADDRESSES = /"\$ref":"(?!#\/(?:\$defs|definitions)\/)|"\$(?:id|anchor|dynamicAnchor)":"/;

function withReferences(tool: ToolDefinition): Mended {
  const root = tool.inputSchema;
  const unchanged = { tool, culprits: [] };
  if (!isObject(root)) return unchanged;
  const repeated = repeatsIn(root);
  const own = root.$defs ?? {};
  if (repeated.size === 0 || !isObject(own) || HAS_ADDRESSES.test(JSON.stringify(root))) return unchanged;

  const $defs = { ...own };
  const names = new Map<string, string>();
  const refer = (schema: Json): Json => {
    if (!isObject(schema)) return schema;
    const shape = shapeOf(schema);
    if (!repeated.has(shape)) return mapSubschemas(schema, NESTED, refer);
    let name = names.get(shape);
    if (name === undefined) {
      name = `Shared${names.size + 1}`;
      while (name in own) name += '_';
      names.set(shape, name);
      $defs[name] = mapSubschemas(omitKeys(schema, ANNOTATIONS), NESTED, refer);
    }
    return { $ref: `#/$defs/${name}`, ...pickKeys(schema, ANNOTATIONS) };
  };
  return {
    tool: withSchema(tool, { ...mapSubschemas(root, NESTED, refer), $defs }),
    culprits: [...names.values()],
  };
}

/** What is inside a second copy goes with it, so it is no repeat by itself. */
function repeatsIn(root: JsonObject): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  const pending = childrenOf(root, NESTED);
  for (const schema of pending) {
    const children = childrenOf(schema, NESTED);
    if (children.length === 0 && !schema.enum) continue;
    const shape = shapeOf(schema);
    if (shape.length < FEWEST_CHARACTERS) continue;
    if (seen.has(shape)) repeated.add(shape);
    else for (const child of children) pending.push(child);
    seen.add(shape);
  }
  return repeated;
}

/** Each use keeps its own description and default. */
function shapeOf(schema: JsonObject): string {
  return JSON.stringify(omitKeys(schema, ANNOTATIONS));
}
