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

/** VS Code refers to these servers by a short name, and still accepts each long one. */
const ALIASES = [
  ['github', 'github/github-mcp-server', 'io.github.github/github-mcp-server', 'github-mcp-server'],
  ['playwright', 'microsoft/playwright-mcp', 'com.microsoft/playwright-mcp'],
] as const;

/** What VS Code calls a server in an agent's list of tools, and then the other names that it accepts. */
export function referenceNames(server: string): readonly [string, ...string[]] {
  const own = server.toLowerCase().replace(/\s+/g, '-');
  return ALIASES.find((names: readonly string[]) => names.includes(own)) ?? [own];
}

/** The names that stand for all of a server's tools, the usual one first. */
export function serverReferences(server: string): [string, ...string[]] {
  const [usual, ...others] = referenceNames(server);
  return [`${usual}/*`, usual, ...others.map((name) => `${name}/*`)];
}

/** The names that stand for one tool, the usual one first. */
export function toolReferences(server: string, tool: string): [string, ...string[]] {
  const [usual, ...others] = referenceNames(server);
  return [`${usual}/${idPart(tool)}`, idPart(tool), ...others.map((name) => `${name}/${idPart(tool)}`)];
}
