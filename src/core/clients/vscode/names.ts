import { stringsOf } from '../../../model/json';
import type { Snapshot } from '../../../model/snapshot';
import { idPart } from '../../filters/tool-names';

export const NAME_START = 'mcp_';
export const LONGEST_NAME = 64;
export const LONGEST_LABEL = 13;

export function announcedNameOf({ serverInfo }: Snapshot): string | undefined {
  return stringsOf([serverInfo?.title ?? null, serverInfo?.name ?? null]).find(Boolean);
}

/** What stands for a server in the names of its tools. */
export function labelOf(serverName: string): string {
  return serverName
    .toLowerCase()
    .replace(/[^\w.-]+/g, '_')
    .replaceAll('.', '_')
    .slice(0, LONGEST_LABEL);
}

/** A tool's name before it is cut at `LONGEST_NAME`. */
export function fullNameOf(label: string, toolName: string): string {
  return `${NAME_START}${label}_${toolName.replace(/[^\w-]/g, '_')}`;
}

/** The names that stand for all of a server's tools, the usual one first. */
export function serverReferences(server: string): [string, string] {
  const short = server.toLowerCase().replace(/\s+/g, '-');
  return [`${short}/*`, short];
}

/** The names that stand for one tool, the usual one first. */
export function toolReferences(server: string, tool: string): [string, string] {
  const [, short] = serverReferences(server);
  return [`${short}/${idPart(tool)}`, idPart(tool)];
}
