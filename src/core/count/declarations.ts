// What a server declares, read the way that several clients read it.
import { isObject, valueAt, type JsonObject } from '../../model/json';
import type { Snapshot, ToolDefinition } from '../../model/snapshot';
import { pickKeys } from './json-keys';
import type { ServerToCount } from './types';

export function descriptionOf({ description }: ToolDefinition): string {
  return typeof description === 'string' ? description : '';
}

export function schemaOf({ inputSchema }: ToolDefinition): JsonObject {
  return isObject(inputSchema) ? inputSchema : {};
}

/** The schema as the official TypeScript SDK hands it to a client: the keys that it knows come first. */
export function schemaViaSdk(tool: ToolDefinition): JsonObject {
  const schema = schemaOf(tool);
  return { ...pickKeys(schema, ['type', 'properties', 'required']), ...schema };
}

/** True for a tool that an MCP App may call, and the model may not. */
export function isAppOnly(tool: ToolDefinition): boolean {
  const visibility = valueAt(tool, ['_meta', 'ui', 'visibility']);
  return Array.isArray(visibility) && !visibility.includes('model');
}

export function hasResources({ snapshot }: ServerToCount): boolean {
  return isObject(snapshot.serverCapabilities?.resources);
}

export function hasInstructions({ snapshot }: ServerToCount): boolean {
  return Boolean(snapshot.instructions);
}

/** The first line of a server's instructions, as a client shows it in a list of servers. */
export function summaryOf({ instructions = '' }: Snapshot, longest: number): string {
  const line = instructions.trimStart().split('\n', 1).join('').trimEnd();
  return line.length > longest ? `${line.slice(0, longest - 3)}...` : line;
}
