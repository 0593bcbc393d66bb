import { unescape as unescapeUri } from 'node:querystring';
import { plural } from '../../../model/format';
import { isObject, valueAt, type Json, type JsonObject } from '../../../model/json';
import type { ToolDefinition } from '../../../model/snapshot';
import { omitKeys } from '../../count/json-keys';
import { DEFINITION_TABLES } from '../../count/subschemas';
import { agree, quoteList } from '../kit/phrases';
import { rewritingRule, withSchema, type Mended } from '../kit/rewriting-rule';

export const unusedDefs = rewritingRule(withoutUnusedDefs, (tools, names) => ({
  title: 'Unused schema definitions',
  message:
    `${plural(tools.length, 'tool')} ${agree(tools, 'carries definitions that it never refers', 'carry definitions that they never refer')} ` +
    `to: ${quoteList(names)}. The server's author can give each tool only the definitions that it uses.`,
}));

const POINTER = /^[^#\s]*#\/([^/]+)\/([^/]+)/;
const OWN_ADDRESSES = ['$id', '$anchor', '$dynamicAnchor'];

function withoutUnusedDefs(tool: ToolDefinition): Mended {
  const { inputSchema } = tool;
  if (!isObject(inputSchema) || !DEFINITION_TABLES.some((key) => key in inputSchema))
    return { tool, culprits: [] };
  const used = reachableIn(inputSchema);
  const culprits: string[] = [];
  const entries = Object.entries(inputSchema).flatMap(([key, table]): [string, Json | undefined][] => {
    if (!DEFINITION_TABLES.includes(key) || !isObject(table)) return [[key, table]];
    const kept = Object.entries(table).filter(([name]) => {
      const isUsed = used.has(`${key}/${name}`);
      if (!isUsed) culprits.push(name);
      return isUsed;
    });
    return kept.length > 0 ? [[key, Object.fromEntries(kept)]] : [];
  });
  return { tool: withSchema(tool, Object.fromEntries(entries)), culprits };
}

/** Each is `table/name`. A pointer counts under any key, since `discriminator` holds them too. */
function reachableIn(schema: JsonObject): Set<string> {
  const used = new Set<string>();
  const pending: (Json | undefined)[] = [omitKeys(schema, DEFINITION_TABLES)];
  const reach = (table: string, name: string): void => {
    if (!DEFINITION_TABLES.includes(table) || used.has(`${table}/${name}`)) return;
    used.add(`${table}/${name}`);
    pending.push(valueAt(schema, [table, name]));
  };

  // A definition with an address of its own can be named in too many ways to rule them all out.
  for (const table of DEFINITION_TABLES) {
    const definitions = schema[table];
    if (!isObject(definitions)) continue;
    for (const name of Object.keys(definitions)) if (hasAddress(definitions[name])) reach(table, name);
  }
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === 'string') {
      const [, table, name] = POINTER.exec(value) ?? [];
      if (table && name) reach(decodeStep(table), decodeStep(name));
    } else if (typeof value === 'object' && value !== null) {
      for (const member of Object.values(value)) pending.push(member);
    }
  }
  return used;
}

function hasAddress(value: Json | undefined): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const isNamed = isObject(value) && OWN_ADDRESSES.some((key) => typeof value[key] === 'string');
  return isNamed || Object.values(value).some(hasAddress);
}

function decodeStep(step: string): string {
  return unescapeUri(step).replaceAll('~1', '/').replaceAll('~0', '~');
}
