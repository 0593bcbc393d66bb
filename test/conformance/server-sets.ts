import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from '../support/scratch';
import { mapServers, type Servers } from './drivers/driver';
import { ODD_SERVERS } from './odd-servers';

export interface ServerSet {
  label: string;
  servers: Servers;
  /** The error allowed in one server's definitions, as a share. */
  tolerance: number;
}

const BENCH = fileURLToPath(new URL('../../bench/servers', import.meta.url));
const LISTING = fileURLToPath(new URL('../fixtures/servers/listing.mjs', import.meta.url));

export function nineServers(): ServerSet {
  const { servers } = JSON.parse(readFileSync(join(BENCH, '.vscode', 'mcp.json'), 'utf8'));
  return {
    label: 'nine real servers',
    servers: mapServers(servers, ({ args }) => ({
      command: process.execPath,
      args: args.map((arg) => arg.replace('${workspaceFolder}', BENCH)),
    })),
    tolerance: 0.01,
  };
}

export function oddServers(): ServerSet {
  return { label: 'odd definitions', servers: serving(ODD_SERVERS), tolerance: 0.03 };
}

/** Servers that list these snapshots. */
export function serving(snapshots: Record<string, unknown>): Servers {
  const folder = scratchFolder(snapshots);
  const entries = Object.keys(snapshots).map((name) => [
    name,
    { command: process.execPath, args: [LISTING, join(folder, name)] },
  ]);
  return Object.fromEntries(entries);
}
