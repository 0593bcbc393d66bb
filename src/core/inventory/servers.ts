import type { ClientId } from '../../model/basis';
import type { Problem } from '../../model/report';
import type { NamedSnapshot, Snapshot } from '../../model/snapshot';
import { isActive } from '../../model/totals';
import { digest } from '../base/digest';
import { type Launch, launchIdentity } from '../base/launch';
import type { Client } from '../clients/kit/client';
import { clientById } from '../clients/registry';
import type { Entry } from '../config/entry';
import { withIds } from './server-ids';

/** What one row of the report stands for: the entries that start the same thing, or a server without a config. */
export interface Server {
  id: string;
  name: string;
  entries: Entry[];
  /** Equal for equal launches. Null when there is nothing to start. */
  identity: string | null;
  /** The client that a server without entries is counted for. */
  owner: ClientId | null;
  /** Given on the command line. */
  direct?: Launch;
  /** Read from a snapshot file. */
  saved?: NamedSnapshot;
  /** The project's snapshot that stands in for it, or why that does not hold. Either way it is not started. */
  committed?: NamedSnapshot | Problem;
  /** Its tools as the editor lists them. */
  listed?: Snapshot;
}

/** What the user named, in place of discovery. */
export interface NamedServers {
  configFiles: string[];
  direct: { name: string; launch: Launch }[];
  saved: NamedSnapshot[];
}

export function serversOf(
  entries: readonly Entry[],
  named: NamedServers | null,
  owner: ClientId | null,
): Server[] {
  const direct = (named?.direct ?? []).map(({ name, launch }) => ({
    name,
    entries: [],
    identity: digest(launchIdentity(launch)),
    owner,
    direct: launch,
  }));
  const saved = (named?.saved ?? []).map((file) => ({
    name: file.id,
    entries: [],
    identity: null,
    owner,
    saved: file,
  }));
  return withIds([...groupEntries(entries), ...direct, ...saved]);
}

export function isActiveEntry({ state }: Entry): boolean {
  return state.status === 'enabled' || isActive(state.status);
}

/** Whether a client uses a server. With no client, every server counts. */
export function belongsTo(server: Server, client: ClientId | null): boolean {
  if (client === null) return true;
  return server.entries.length > 0
    ? server.entries.some((entry) => entry.client === client)
    : server.owner === client;
}

/** The entry that speaks for a server in one client, or in any. */
export function leadEntry(server: Server, client: ClientId | null): Entry | undefined {
  return server.entries.find((entry) => client === null || entry.client === client);
}

function groupEntries(entries: readonly Entry[]): Omit<Server, 'id'>[] {
  const groups = new Map<string, Omit<Server, 'id'>[]>();
  const identityOf = identitiesAmong(entries);
  for (const entry of [...entries].sort((a, b) => rankOf(a) - rankOf(b))) {
    const identity = entry.launch && identityOf(entry.launch);
    const key = identity ?? digest([entry.place.file, entry.place.keyPath]);
    const rows = groups.get(key) ?? [];
    groups.set(key, rows);
    // A client that has one server under two names starts it twice, so the twins stay two rows.
    const open = rows.filter(
      (row) => !row.entries.some((own) => own.client === entry.client && own.name !== entry.name),
    );
    const row = open.find(({ name }) => name === entry.name) ?? open[0];
    if (row) row.entries.push(entry);
    else rows.push({ name: entry.name || '(unnamed)', entries: [entry], identity, owner: null });
  }
  return [...groups.values()].flat();
}

/** A launch that names no folder is the same server as one that names the folder where it starts anyway. */
function identitiesAmong(entries: readonly Entry[]): (launch: Launch) => string {
  const own = (launch: Launch): string => digest(launchIdentity(launch));
  const named = new Set(
    entries.flatMap(({ launch }) => (launch?.transport === 'stdio' && launch.explicitCwd ? own(launch) : [])),
  );
  return (launch) => {
    const placed = named.size > 0 && launch.transport === 'stdio' && own({ ...launch, explicitCwd: true });
    return placed && named.has(placed) ? placed : own(launch);
  };
}

function rankOf(entry: Entry): number {
  if (entry.state.status === 'enabled') return 0;
  return isActiveEntry(entry) ? 1 : 2;
}

/** The client that a server's row is counted for: the selected one if that uses it, and else its own. */
export function clientFor(server: Server, selected: Client | null): Client | null {
  if (belongsTo(server, selected?.id ?? null)) return selected;
  return clientById(server.entries[0]?.client ?? server.owner ?? '') ?? null;
}
