import type { ClientId, CountBasis, Figure } from '../../model/basis';
import type { ServerCost } from '../../model/cost';
import type { Total } from '../../model/report';
import { AUTO_CLIENT, type Settings } from '../../model/settings';
import { figureOf, isActive, mayMissServers, type ServerTally, tally } from '../../model/totals';
import type { UseOfServer } from '../../model/usage';
import type { Client } from '../clients/kit/client';
import { clientById, CLIENTS } from '../clients/registry';
import { clientEnvironment, type Entry } from '../config/entry';
import { countRequest } from '../count/count-request';
import { counterFor } from '../count/counter';
import type { CountingRules, RequestCount, ServerToCount } from '../count/types';
import { chosenClient, configOf, type Inventory } from '../inventory/inventory';
import { claimId } from '../inventory/server-ids';
import { belongsTo, clientFor, isActiveEntry, leadEntry, type Server } from '../inventory/servers';
import { modelAndWindow } from './basis';
import { type ReportInput, type ServerState, stateOf } from './server-state';
import { useOf } from './use';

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
  use: UseOfServer | null;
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
  const clients = countEachClient(input, servers);
  const counts = [...clients.values()];
  const client = selectedClient(input.inventory, counts);
  // The distinct servers of several clients have no model of their own, so they take the heaviest client's.
  const modelOf = counts.find(({ counting }) => counting.model)?.client;
  const own = servers.filter((server) => belongsTo(server, client?.id ?? null));
  const selected =
    clients.get(client?.id ?? '') ?? countClient(input, own, client, { modelOf: client ?? modelOf });
  const rows = servers.flatMap((server) => {
    const row = (clients.get(clientFor(server, client)?.id ?? '') ?? selected).servers.get(server.id);
    return row ? [[server.id, row] as const] : [];
  });
  return { selected, clients, rows: new Map(rows) };
}

export function countEachClient(input: ReportInput, servers = withEditorServers(input)): Counts['clients'] {
  const weightOf = ({ total, figure }: ClientCount): number => figureOf(total, figure);
  const counts = CLIENTS.flatMap((client) => {
    const own = servers.filter((server) => belongsTo(server, client.id));
    return own.length > 0 ? { ...countClient(input, own, client), client } : [];
  }).sort((a, b) => weightOf(b) - weightOf(a) || activeServers(b).length - activeServers(a).length);
  return new Map(counts.map((count) => [count.client.id, count]));
}

/** Where a count takes something from another client than the one whose rules it follows. */
interface Borrowed {
  /** Whose names and switches apply. */
  configuredIn?: Client | null;
  modelOf?: Client | null;
}

export function countClient(
  input: ReportInput,
  servers: readonly Server[],
  client: Client | null,
  { configuredIn = client, modelOf = client }: Borrowed = {},
): ClientCount {
  const { inventory } = input;
  const { settings, context } = inventory.setup;
  const { model, window } = modelAndWindow(inventory, modelOf);
  const counting = {
    rules: client ? (client.request ?? 'generic') : settings.method,
    counter: model ? counterFor(input.counters.forModels, model.family) : input.counters.plain,
    model,
    window,
    settings: client ? configOf(inventory, client).settings : [],
    env: clientEnvironment(context),
  };
  const uncounted = servers.map((server) => {
    const entry = leadEntry(server, configuredIn?.id ?? null);
    const name = entry?.name ?? server.name;
    const fields = (entry?.client === client?.id ? entry?.fields : undefined) ?? {};
    const state = stateOf(input, server, entry, client);
    const offBy = switchesOf(inventory, { server, entry, state }, configuredIn);
    return { client, counting, server, entry, state, config: { id: server.id, name, fields, offBy } };
  });
  const request = countRequest(withSnapshots(uncounted), counting);
  const counted = uncounted.map((row) => ({
    ...row,
    cost: qualified(request.costs.get(row.server.id), row.state),
  }));

  const figure = figureFor(settings, request);
  const {
    total,
    defers,
    servers: tallies,
  } = tally({
    window,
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
  const known = client && client === configuredIn ? input.usage.get(client.id) : undefined;
  const rows = counted.map((row) => {
    const { config, entry, cost } = row;
    const own = tallies.get(config.id);
    const use =
      known && cost && own
        ? useOf({ ...config, scope: entry?.scope, tools: cost.tools, defers }, own, model, known)
        : null;
    return [config.id, { ...row, cost: withUse(cost, use), tally: own, use }] as const;
  });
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

export function basisOf({ client, counting: { rules, counter, model } }: ClientCount): CountBasis {
  return {
    client: client?.id ?? null,
    method: typeof rules === 'string' ? rules : 'client',
    encoding: counter.encoding,
    model,
  };
}

/** `auto` is the editor's own client while that has a server in use, and else the heaviest. */
function selectedClient(
  { setup, discovery }: Inventory,
  heaviestFirst: readonly ClientCount[],
): Client | null {
  if (setup.settings.client !== AUTO_CLIENT) return chosenClient(setup);
  const [own, last] = [setup.context.editor?.client, setup.lastClient].map((id) => clientById(id ?? ''));
  // A broken file hides its servers, and so does switching them all off. Neither is a wish for another client.
  const isBroken = (client: Client): boolean =>
    mayMissServers({ client: client.id, problems: discovery.problems });
  const inUse = heaviestFirst.filter((count) => activeServers(count).length > 0).map(({ client }) => client);
  const hasServers = heaviestFirst.some(({ client }) => client === own);
  if (own && (inUse.includes(own) || isBroken(own) || (own === last && hasServers))) return own;
  return (last && isBroken(last) ? last : inUse[0]) ?? own ?? null;
}

/** Gives each server that the editor lists to the row that it belongs to, or a row of its own, so that none counts twice. */
export function withEditorServers({
  inventory: { servers, setup },
  results,
}: Pick<ReportInput, 'inventory' | 'results'>): Server[] {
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
  {
    server: { name, entries },
    entry: lead,
    state: { found },
  }: Pick<ServerCount, 'server' | 'entry' | 'state'>,
  client: Client | null,
): ServerToCount['offBy'] {
  const filters = entries
    .filter((entry) => isActiveEntry(entry) && (client === null || entry.client === client.id))
    .map((entry) => {
      const owner = clientById(entry.client);
      return owner?.filter?.allows(entry, configOf(inventory, owner));
    });
  // A chosen agent's list takes the place of the tool picker.
  const agent = client && inventory.setup.followsAgent ? inventory.agents.get(client.id) : null;
  const picked =
    client && lead && found ? configOf(inventory, client).switches?.picked(lead, found.snapshot) : null;
  return (tool) => {
    if (filters.length > 0 && !filters.some((allows) => allows?.(tool) ?? true)) return 'filter';
    if (agent) return agent.allows(lead?.name ?? name, tool) ? null : 'agent';
    return picked?.(tool) === false ? 'picker' : null;
  };
}

/** Adds what the count cannot know about the snapshot that it was made from. */
function qualified(cost: ServerCost | undefined, { found }: ServerState): ServerCost | null {
  if (!cost || !found) return null;
  const approximate = cost.approximate || found.approximate;
  return { ...cost, approximate, ...(found.snapshot.uncountedTools?.length ? { partial: true } : {}) };
}

function withUse(cost: ServerCost | null, use: UseOfServer | null): ServerCost | null {
  if (!cost || !use) return cost;
  return { ...cost, tools: cost.tools.map((tool) => ({ ...tool, use: use.tools.get(tool.name) })) };
}

function figureFor({ figure }: Settings, { request: { deferral } }: RequestCount): Figure {
  if (figure !== 'auto') return figure ?? 'loaded';
  return deferral.when === 'never' || deferral.when === 'unknown' ? 'loaded' : 'up-front';
}
