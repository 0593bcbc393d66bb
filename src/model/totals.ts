import type { Basis, Figure } from './basis';
import { type Deferral, isOn, type RequestCost, type ServerCost, type ToolCost } from './cost';
import type { ConfigProblem, Report, ServerRow, Status, Total, Band } from './report';

/** Says yes or no to one tool of one server. */
export type ToolTest = (server: string, tool: ToolCost) => boolean;

/** The part of a report that totals are made from. */
export interface TallyInput extends Pick<Basis, 'window' | 'figure'> {
  request: RequestCost;
  servers: readonly (Pick<ServerRow, 'id' | 'status' | 'inView' | 'cost'> &
    Partial<Pick<ServerRow, 'serverSwitch'>>)[];
  client?: Basis['client'];
  problems?: readonly ConfigProblem[];
}

export interface ServerTally {
  tokens: number;
  upFront: number;
  /** The tools that are sent. */
  tools: ToolCost[];
  instructionsTokens: number;
  overheadTokens: number;
}

export interface Tally {
  total: Total;
  /** Whether the client defers with this selection. */
  defers: boolean;
  /** The measured servers in view, by id. */
  servers: Map<string, ServerTally>;
}

/** Totals any selection of tools. Every figure in every view comes from here. */
export function tally(setup: TallyInput, counts: ToolTest = (_, tool) => isOn(tool)): Tally {
  const rows = setup.servers.filter((row) => row.inView && isActive(row.status));
  const measured = rows.flatMap(({ id, cost, serverSwitch }) => {
    if (!cost) return [];
    const tools = cost.tools.filter((tool) => counts(id, tool));
    // A server that loses its last tool is switched off, and then nothing of it is sent.
    const isOff = serverSwitch === 'free' && tools.length === 0 && cost.tools.some(isOn);
    return { id, cost: isOff ? { ...cost, keptWhenEmpty: false } : cost, tools, isOff };
  });
  const running = new Set(measured.flatMap(({ id, isOff }) => (isOff ? [] : id)));
  const deferrable = measured.flatMap(({ tools }) => tools.filter((tool) => tool.deferredTokens !== null));
  const toolCount = sum(measured, ({ tools }) => tools.length);
  const defers = isDeferring(setup.request.deferral, toolCount, deferrable);

  const servers = new Map(measured.map(({ id, cost, tools }) => [id, tallyServer(cost, tools, defers)]));
  const overheads = setup.request.overheads.filter(({ servers: ids, needs }) =>
    ids.some((id) => (needs === 'server' ? running.has(id) : Boolean(servers.get(id)?.tools.length))),
  );
  const overheadTokens = sum(overheads, (overhead) => overhead.tokens);
  const tokens = sum([...servers.values()], (server) => server.tokens) + overheadTokens;
  const deferred =
    sum(measured, ({ cost, tools }) => tallyServer(cost, tools, true).upFront) +
    sum(overheads, (overhead) => overhead.deferredTokens);
  const upFront = defers ? deferred : tokens;
  const share = figureOf({ tokens, upFront }, setup.figure) / setup.window;

  const total: Total = {
    tokens,
    overheadTokens,
    upFront,
    withToolSearch: setup.request.deferral.when === 'unknown' && toolCount > 0 ? deferred : null,
    tools: toolCount,
    measuredServers: measured.length,
    share,
    band: bandOf(share),
    complete: rows.every(({ cost }) => cost && !cost.partial) && !mayMissServers(setup),
    approximate: measured.some(({ cost }) => cost.approximate),
  };
  return { total, defers, servers };
}

/** The one of the two figures that drives share, verdict, colour, gate and trim. */
export function figureOf<T>(counts: { tokens: T; upFront: T }, figure: Figure): T {
  return figure === 'up-front' ? counts.upFront : counts.tokens;
}

function bandOf(share: number): Band {
  if (share < 0.05) return 'light';
  if (share < 0.1) return 'moderate';
  return share <= 0.2 ? 'heavy' : 'very-heavy';
}

/** Whether the client would start a server with this status, so that a total needs its figure. */
export function isActive(status: Status): boolean {
  return status !== 'disabled' && status !== 'shadowed';
}

/** Whether a config that counts here could not be read whole. */
export function mayMissServers({ client, problems = [] }: Pick<TallyInput, 'client' | 'problems'>): boolean {
  return problems.some(
    ({ severity, clients }) => severity === 'error' && (!client || clients.includes(client)),
  );
}

/** True when nothing has been measured yet, so that the total must not be shown as 0. */
export function isUnknown(total: Total): boolean {
  return !total.complete && total.measuredServers === 0;
}

/** The rows that the total is made of, or that are missing from it. */
export function activeRows(report: Report): Report['servers'] {
  return report.servers.filter((row) => row.inView && isActive(row.status));
}

export function sum<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

function tallyServer(cost: ServerCost, tools: ToolCost[], defers: boolean): ServerTally {
  const isPresent = tools.length > 0 || cost.keptWhenEmpty;
  const instructionsTokens = isPresent ? cost.instructionsTokens : 0;
  const overheadTokens = isPresent ? cost.overheadTokens : 0;
  const fixed = instructionsTokens + overheadTokens;
  const tokens = sum(tools, (tool) => tool.tokens) + fixed;
  const deferredFixed = isPresent ? (cost.deferredTokens ?? fixed) : 0;
  const upFront = defers ? sum(tools, (tool) => tool.deferredTokens ?? tool.tokens) + deferredFixed : tokens;
  return { tokens, upFront, tools, instructionsTokens, overheadTokens };
}

function isDeferring(deferral: Deferral, toolCount: number, deferrable: readonly ToolCost[]): boolean {
  switch (deferral.when) {
    case 'never':
    case 'unknown':
      return false;
    case 'always':
      return true;
    case 'aboveTools':
      return toolCount > deferral.limit && deferrable.length > 0;
    case 'aboveTokens':
      return sum(deferrable, (tool) => tool.tokens) > deferral.limit;
  }
}

/** Where the tokens of some tools go. `rest` is their names and wrappers. */
export function splitOf(tools: readonly ToolCost[]): { description: number; schema: number; rest: number } {
  const description = sum(tools, (tool) => tool.descriptionTokens);
  const schema = sum(tools, (tool) => tool.schemaTokens);
  return { description, schema, rest: sum(tools, (tool) => tool.tokens) - description - schema };
}
