// Builds reports without a server or a tokenizer. Their totals come from the product's own `tally`.
import type { ServerCost, ToolCost } from '../../../src/model/cost';
import type {
  ClientTotal,
  ClientInfo,
  LaunchSummary,
  Report,
  ServerRow,
  Source,
} from '../../../src/model/report';
import { figureOf, tally } from '../../../src/model/totals';

export function tool(name: string, tokens: number, rest: Partial<ToolCost> = {}): ToolCost {
  const [descriptionTokens, schemaTokens] = [Math.floor(tokens * 0.3), Math.floor(tokens * 0.6)];
  const usual = { params: 2, sent: true, withheldBy: null, deferredTokens: 5 };
  return { name, tokens, descriptionTokens, schemaTokens, ...usual, ...rest };
}

export function cost(tools: ToolCost[], rest: Partial<ServerCost> = {}): ServerCost {
  const usual = { instructionsTokens: 0, overheadTokens: 0, deferredTokens: null };
  return { tools, ...usual, keptWhenEmpty: false, approximate: false, ...rest };
}

export function launch(name: string, rest: Partial<LaunchSummary> = {}): LaunchSummary {
  const usual = { cwd: null, envNames: [], headerNames: [], cautions: [], approvalKey: name };
  return { target: `npx -y ${name}-mcp`, consent: 'given', ...usual, ...rest };
}

export function source(name: string, rest: Partial<Source> = {}): Source {
  return {
    file: '/project/.vscode/mcp.json',
    line: 3,
    keyPath: ['servers', name],
    client: 'vscode',
    clientName: 'VS Code',
    scope: 'workspace',
    name,
    status: 'ok',
    problem: null,
    tokens: null,
    upFront: null,
    shadowedBy: null,
    ...rest,
  };
}

/** A row that is weighed when it has tools, and otherwise not. */
export function server(id: string, tools: ToolCost[] | null, rest: Partial<ServerRow> = {}): ServerRow {
  return {
    id,
    name: id,
    transport: 'stdio',
    status: tools ? 'ok' : 'not_weighed',
    problem: null,
    sources: [source(id)],
    inView: true,
    weighing: false,
    cost: tools && cost(tools),
    tokens: null,
    upFront: null,
    origin: tools && 'probe',
    weighedAt: tools && Date.now(),
    serverVersion: tools && '1.0.0',
    notes: [],
    launch: launch(id),
    inputs: [],
    growth: null,
    ...rest,
  };
}

export function clientView(rest: Partial<ClientInfo> = {}): ClientInfo {
  const provenance = { version: '1.2.3', evidence: 'read in source', shape: 'Messages API' } as const;
  return { id: 'vscode', name: 'VS Code', provenance, trim: 'agent', agent: null, ...rest };
}

export function clientTotal({ total, view, figure, servers }: Report): ClientTotal {
  const { id, name, provenance } = view ?? clientView();
  return { ...total, id, name, provenance, figure, servers: servers.length };
}

export function report(
  servers: ServerRow[],
  rest: Partial<Omit<Report, 'total' | 'servers' | 'budget'>> = {},
): Report {
  const view = rest.view === undefined ? clientView() : rest.view;
  const setup = {
    client: view?.id ?? null,
    method: 'client' as const,
    encoding: 'o200k_base' as const,
    window: 200_000,
    figure: 'loaded' as const,
    view,
    toolLimit: 1_000,
    request: { overheads: [], deferral: { when: 'never' as const } },
    clients: [],
    findings: [],
    combinedSaving: 0,
    problems: [],
    ...rest,
    servers,
  };
  const { total, servers: counts } = tally(setup);
  const [limit, tokens] = [setup.window / 10, figureOf(total, setup.figure)];
  return {
    ...setup,
    total,
    budget: { limit, tokens, client: null, exceeded: tokens > limit },
    servers: servers
      .map((row) => ({
        ...row,
        tokens: counts.get(row.id)?.tokens ?? row.tokens,
        upFront: counts.get(row.id)?.upFront ?? row.upFront,
      }))
      .sort((a, b) => (b.tokens ?? -1) - (a.tokens ?? -1)),
  };
}

const VERBS = ['get', 'list', 'create', 'update', 'delete', 'search', 'export'];
const NOUNS = ['issue', 'page', 'branch', 'invoice', 'dashboard', 'ticket', 'cluster', 'comment', 'file'];

/** Distinct tools of long-tailed sizes, dealt evenly to `server-0`, `server-1` and so on. */
export function largeReport(toolCount: number, serverCount = 25): Report {
  const tools = Array.from({ length: toolCount }, (_, index) => {
    const name = `${VERBS[index % VERBS.length]}_${NOUNS[index % NOUNS.length]}_${index}`;
    return tool(name, 60 + Math.round(2_400 * (((index * 7_919) % 1_009) / 1_009) ** 6));
  });
  const toolsOf = (number: number) => tools.filter((_, index) => index % serverCount === number);
  return report(
    Array.from({ length: serverCount }, (_, number) => server(`server-${number}`, toolsOf(number))),
  );
}
