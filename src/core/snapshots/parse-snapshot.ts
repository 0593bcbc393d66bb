import { formatCount } from '../../model/format';
import { isObject, stringsOf, type Json, type JsonObject } from '../../model/json';
import { LIST_FLAWS, type ListFlaw, SNAPSHOT_VERSION, type Snapshot } from '../../model/snapshot';
import { InputError } from '../base/input-error';
import { LIMITS } from './limits';
import { isTool, notesOnTools, shallowObject, siftTools } from './sift-tools';

/**
 * Takes a snapshot, a `tools/list` result, a whole JSON-RPC reply or an array of tools.
 * Throws an `InputError` for anything else.
 */
export function parseSnapshot(value: unknown): { snapshot: Snapshot; notes: string[] } {
  const fields = fieldsOf(value);
  const items = itemsOf(fields);
  const snapshot = snapshotOf(fields, items);
  const notes = notesOnTools(items, snapshot);
  if (typeof fields.nextCursor === 'string')
    notes.push('This is one page of a longer list: it has a nextCursor.');
  return { snapshot, notes };
}

/** The fields in their fixed order. One that is missing or malformed is unknown, and is left out. */
export function snapshotOf(fields: JsonObject, items: readonly Json[]): Snapshot {
  const serverInfo = shallowObject(fields.serverInfo);
  const serverCapabilities = shallowObject(fields.serverCapabilities);
  const clientCapabilities = shallowObject(fields.clientCapabilities);
  const { envNames, headerNames, instructions } = fields;
  const { tools, uncountedTools: overLimits = [] } = siftTools(items);
  const uncountedTools = [...stringsOf(fields.uncountedTools), ...overLimits];
  const listFlaws = listFlawsOf(fields, items);
  return {
    version: SNAPSHOT_VERSION,
    ...(serverInfo && { serverInfo }),
    ...(serverCapabilities && { serverCapabilities }),
    ...(clientCapabilities && { clientCapabilities }),
    ...(Array.isArray(envNames) && { envNames: stringsOf(envNames) }),
    ...(Array.isArray(headerNames) && { headerNames: stringsOf(headerNames) }),
    ...(typeof instructions === 'string' && { instructions }),
    tools,
    ...(uncountedTools.length > 0 && { uncountedTools }),
    ...(listFlaws.length > 0 && { listFlaws }),
  };
}

/** Those that a snapshot has recorded, and those that a reply shows. */
function listFlawsOf({ listFlaws, nextCursor = '' }: JsonObject, items: readonly Json[]): ListFlaw[] {
  const shown: Record<ListFlaw, boolean> = {
    null_cursor: nextCursor === null,
    mistyped_cursor: nextCursor !== null && typeof nextCursor !== 'string',
    nameless_tool: items.some((item) => !isObject(item) || typeof item.name !== 'string'),
  };
  return LIST_FLAWS.filter((flaw) => shown[flaw] || stringsOf(listFlaws).includes(flaw));
}

function fieldsOf(value: unknown): JsonObject {
  if (Array.isArray(value)) return { tools: value as Json[] };
  if (!isObject(value)) throw new InputError(NO_TOOLS);
  if (typeof value.version === 'number' && value.version > SNAPSHOT_VERSION) {
    throw new InputError(`It has format version ${value.version}, which needs a newer MCP Tare.`);
  }
  if (value.tools !== undefined) return value;
  if (isObject(value.result)) return value.result;
  if (isObject(value.error))
    throw new InputError('It is an error reply. Save a successful tools/list reply.');
  const isConfig = isObject(value.servers) || isObject(value.mcpServers);
  throw new InputError(isConfig ? 'It is a config file, not a tool list. Weigh it with --config.' : NO_TOOLS);
}

const NO_TOOLS = 'It holds no tool list. Give a snapshot, a tools/list reply or an array of tools.';

function itemsOf({ tools }: JsonObject): Json[] {
  // A list of something else must not pass for a server that costs nothing.
  if (!Array.isArray(tools) || (tools.length > 0 && !tools.some(isTool))) throw new InputError(NO_TOOLS);
  if (tools.length > LIMITS.tools) {
    throw new InputError(`It lists more than the limit of ${formatCount(LIMITS.tools)} tools.`);
  }
  return tools;
}
