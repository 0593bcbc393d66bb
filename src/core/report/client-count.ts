import type { ClientId, CountBasis, Figure } from '../../model/basis';
import type { ServerCost } from '../../model/cost';
import type { Total } from '../../model/report';
import { AUTO_CLIENT, type Settings } from '../../model/settings';
import { figureOf, isActive, type ServerTally, tally } from '../../model/totals';
import type { Client } from '../clients/kit/client';
import { clientById, CLIENTS } from '../clients/registry';
import type { Entry } from '../config/entry';
import { countRequest } from '../count/count-request';
import type { CountingRules, RequestCount, ServerToCount } from '../count/types';
import { chosenClient, configOf, type Inventory, type Setup } from '../inventory/inventory';
import { claimId } from '../inventory/server-ids';
import { belongsTo, clientFor, isActiveEntry, leadEntry, type Server } from '../inventory/servers';
import { type ReportInput, type ServerState, stateOf } from './server-state';

/** Some servers as one client counts them, or as the chosen method does when there is no client. */
export interface ClientCount {
  client: Client | null;
  counting: CountingRules;
  figure: Figure;
  request: RequestCount;
  total: Total;
  /** By id. */
  servers: Map<string, ServerCount>;
}

/** One server in one client's count. */
export interface ServerCount extends Pick<ClientCount, 'client' | 'counting'> {
  server: Server;
  entry: Entry | undefined;
  state: ServerState;
  /** All that a count needs but the snapshot, so that an earlier one can be counted in its place. */
  config: Omit<ServerToCount, 'snapshot'>;
  cost: ServerCost | null;
  tally: ServerTally | undefined;
}

export interface Counts {
  /** The selected client, or the distinct servers when there is none. */
  selected: ClientCount;
  /** Every client that has a server, heaviest first. */
  clients: Map<ClientId, ClientCount & { client: Client }>;
  /** Each server by id, as its row counts it. */
  rows: Map<string, ServerCount>;
}

export function countClients(input: ReportInput): Counts {
  const servers = withEditorServers(input);
  const countOf = (client: Client | null): ClientCount =>
    countClient(
      input,
      servers.filter((server) => belongsTo(server, client?.id ?? null)),
      client,
    );
  const weightOf = ({ total, figure }: ClientCount): number => figureOf(total, figure);
  const counts = CLIENTS.filter(({ id }) => servers.some((server) => belongsTo(server, id)))
    .map((client) => ({ ...countOf(client), client }))
    .sort((a, b) => weightOf(b) - weightOf(a) || activeServers(b).length - activeServers(a).length);
  const clients = new Map(counts.map((count) => [count.client.id, count]));

  const client = selectedClient(input.inventory.setup, counts);
  const selected = (client && clients.get(client.id)) ?? countOf(client);
  const rows = servers.flatMap((server) => {
    const row = (clients.get(clientFor(server, client)?.id ?? '') ?? selected).servers.get(server.id);
    return row ? [[server.id, row] as const] : [];
  });
  return { selected, clients, rows: new Map(rows) };
}

/** `configuredIn` is the client whose names and switches apply. It differs from `client` only in a comparison. */
export function countClient(
  input: ReportInput,
  servers: readonly Server[],
  client: Client | null,
  configuredIn = client,
): ClientCount {
  const { inventory, counter } = input;
  const { settings, context } = inventory.setup;
  const counting = {
    rules: client ? (client.request ?? 'generic') : settings.method,
    counter,
    window: settings.window,
    settings: client ? configOf(inventory, client).settings : [],
    env: context.machine.env,
  };
  const uncounted = servers.map((server) => {
    const entry = leadEntry(server, configuredIn?.id ?? null);
    const name = entry?.name ?? server.name;
    const fields = (entry?.client === client?.id ? entry?.fields : undefined) ?? {};
    const config = { id: server.id, name, fields, offBy: switchesOf(inventory, server, name, configuredIn) };
    return { client, counting, server, entry, config, state: stateOf(input, server, entry, client) };
  });
  const request = countRequest(withSnapshots(uncounted), counting);
  const counted = uncounted.map((row) => ({
    ...row,
    cost: qualified(request.costs.get(row.server.id), row.state),
  }));

  const figure = figureFor(settings, request);
  const { total, servers: tallies } = tally({
    window: settings.window,
    figure,
    request: request.request,
    servers: counted.map(({ server: { id }, state: { status }, cost }) => ({
      id,
      status,
      inView: true,
      cost,
    })),
    client: configuredIn?.id,
    problems: inventory.discovery.problems,
  });
  const rows = counted.map((row) => [row.server.id, { ...row, tally: tallies.get(row.server.id) }] as const);
  return { client, counting, figure, request, total, servers: new Map(rows) };
}

/** The servers that have a snapshot, ready to be counted. */
export function withSnapshots(
  servers: Iterable<Pick<ServerCount, 'server' | 'config' | 'state'>>,
): (ServerToCount & Pick<Server, 'identity'>)[] {
  return [...servers].flatMap(({ server: { identity }, config, state: { found } }) =>
    found ? [{ ...config, identity, snapshot: found.snapshot }] : [],
  );
}

export function activeServers({ servers }: ClientCount): ServerCount[] {
  return [...servers.values()].filter(({ state }) => isActive(state.status));
}

export function basisOf({ client, counting: { rules, counter } }: ClientCount): CountBasis {
  return {
    client: client?.id ?? null,
    method: typeof rules === 'string' ? rules : 'client',
    encoding: counter.encoding,
  };
}

/** `auto` is the editor's own client while that has a server in use, and else the heaviest. */
function selectedClient(setup: Setup, heaviestFirst: readonly ClientCount[]): Client | null {
  if (setup.settings.client !== AUTO_CLIENT) return chosenClient(setup);
  const own = clientById(setup.context.editor?.client ?? '');
  const inUse = heaviestFirst.filter((count) => activeServers(count).length > 0).map(({ client }) => client);
  return (own && inUse.includes(own) ? own : inUse[0]) ?? own ?? null;
}

/** Gives each server that the editor lists to the row that it belongs to, or a row of its own, so that none counts twice. */
function withEditorServers({ inventory: { servers, setup }, results }: ReportInput): Server[] {
  const { id: owner, editor } = clientById(setup.context.editor?.client ?? '') ?? {};
  if (!owner || !editor) return servers;
  const configured = servers.flatMap((server) => {
    const entry = leadEntry(server, owner);
    const result = results.allOf(server.identity).at(-1);
    const probed = result?.status === 'ok' ? result.snapshot : undefined;
    return entry && isActiveEntry(entry) ? { server, name: entry.name, probed } : [];
  });
  const listed = editor.serversIn(setup.editorTools, configured);
  const snapshots = new Map(listed.map(({ known, snapshot }) => [known?.server, snapshot]));
  const taken = new Set(servers.map(({ id }) => id));
  const others = listed
    .filter(({ known }) => !known)
    .map(({ name, snapshot }): Server => {
      const id = claimId(taken.has(name) ? `${name}@${owner}` : name, taken);
      return { id, name, entries: [], identity: null, owner, listed: snapshot };
    });
  return [...servers.map((server) => ({ ...server, listed: snapshots.get(server) })), ...others];
}

/** The one place that says who has switched a tool off. Across clients, a tool is on if any of them has it on. */
function switchesOf(
  inventory: Inventory,
  { entries }: Server,
  name: string,
  client: Client | null,
): ServerToCount['offBy'] {
  const filters = entries
    .filter((entry) => isActiveEntry(entry) && (client === null || entry.client === client.id))
    .map((entry) => {
      const owner = clientById(entry.client);
      return owner?.filter?.allows(entry, configOf(inventory, owner));
    });
  const agent = client && inventory.agents.get(client.id);
  return (tool) => {
    if (filters.length > 0 && !filters.some((allows) => allows?.(tool) ?? true)) return 'filter';
    return agent && !agent.allows(name, tool) ? 'agent' : null;
  };
}

/** Adds what the count cannot know about the snapshot that it was made from. */
function qualified(cost: ServerCost | undefined, { found }: ServerState): ServerCost | null {
  if (!cost || !found) return null;
  const approximate = cost.approximate || found.approximate;
  return { ...cost, approximate, ...(found.snapshot.uncountedTools?.length ? { partial: true } : {}) };
}

function figureFor({ figure }: Settings, { request: { deferral } }: RequestCount): Figure {
  if (figure !== 'auto') return figure;
  return deferral.when === 'never' || deferral.when === 'unknown' ? 'loaded' : 'up-front';
}
