// Every field here is promised to users, so each is copied by name: the report can change, and this cannot.
import type { CountBasis } from '../../model/basis';
import { isOn, type ToolCost } from '../../model/cost';
import type { ParameterCost } from '../../model/detail';
import type { Diff, ParameterDiff, ServerDiff } from '../../model/diff';
import type { Finding } from '../../model/finding';
import { priceOf } from '../../model/money';
import type { Band, ClientTotal, Report, ServerRow, Total } from '../../model/report';
import { figureOf, isUnknown, type ServerTally, tally } from '../../model/totals';
import { jsonText } from './json-text';
import type { Renderer } from './render';
import { isSumOfClients } from './sections/clients';
import type { RenderOptions } from './sections/outline';

export const renderer: Renderer = {
  report: (report, options) => jsonText(projectReport(report, options), 2) + '\n',
  diff: (diff) => jsonText(projectDiff(diff), 2) + '\n',
};

/** These say only how much of the window is taken. A budget has no part in them. */
const VERDICTS: Record<Band, string> = {
  light: 'healthy',
  moderate: 'watch',
  heavy: 'over_budget',
  'very-heavy': 'critical',
};

/** What would run, and from where. */
export function renderListJson(report: Report): string {
  const servers = report.servers.map((row) => ({
    ...projectIdentity(row),
    launch: row.launch && {
      target: row.launch.target,
      cwd: row.launch.cwd,
      inEmptyFolder: row.launch.inEmptyFolder,
      envNames: row.launch.envNames,
      headerNames: row.launch.headerNames,
      cautions: row.launch.cautions,
    },
  }));
  return (
    jsonText({ version: 1, servers, leftOut: report.leftOut, problems: projectProblems(report) }, 2) + '\n'
  );
}

function projectReport(report: Report, options: RenderOptions): object {
  const { diff } = options;
  const tallies = tally(report).servers;
  return {
    version: 1,
    client: report.client,
    method: report.method,
    encoding: report.encoding,
    model: projectModel(report),
    window: report.window,
    figure: report.figure,
    provenance: report.clientInfo?.provenance ?? null,
    budget: report.budget && { limit: report.budget.limit, exceeded: report.budget.exceeded },
    leftOut: report.leftOut,
    total: projectTotal(report.total),
    cost: projectPrice(report),
    servers: report.servers
      .filter((row) => row.inView)
      .map((row) => projectServer(row, tallies.get(row.id), options)),
    clients: report.clients.map((client) => ({
      id: client.id,
      ...projectTotal(client),
      provenance: client.provenance,
      model: projectOwnTotal(report.ownTotals.find(({ id }) => id === client.id)),
    })),
    findings: report.findings.map(projectFinding),
    combinedSaving: report.combinedSaving,
    problems: projectProblems(report),
    ...(diff && { diff: projectDiff(diff) }),
  };
}

export function projectFinding({ rule, server, tools, message, saving, actor }: Finding): object {
  return { rule, server, tools, message, saving, actor };
}

export function projectModel({ model }: Pick<CountBasis, 'model'>): object | null {
  return model && { id: model.id, source: model.source, estimated: true };
}

/** No client sends the sum of several, so the heaviest one is priced. */
function projectPrice(report: Report): object | null {
  const { model, figure, total, clients } = report;
  const priced = (isSumOfClients(report) ? clients[0] : undefined) ?? { ...total, model, figure };
  return isUnknown(priced) ? null : priceOf(priced, figureOf(priced, priced.figure));
}

function projectOwnTotal(own: ClientTotal | undefined): object | null {
  if (!own?.model) return null;
  const [tokens, upFront, verdict] = isUnknown(own)
    ? [null, null, null]
    : [own.tokens, own.upFront, VERDICTS[own.band]];
  return { id: own.model.id, tokens, upFront, window: own.window, figure: own.figure, verdict };
}

function projectDiff(diff: Diff): object {
  const { client, method, encoding, figure, before, after, delta, servers } = diff;
  return {
    version: 1,
    client,
    method,
    encoding,
    model: projectModel(diff),
    figure,
    before,
    after,
    delta,
    servers: servers.map(projectChange),
  };
}

function projectChange(server: ServerDiff): object {
  const { id, name, change, before, after, delta, instructionsDelta, comparable, reason } = server;
  const tools = server.tools.map(({ name, change, delta, descriptionDelta, schemaDelta, parameters }) => ({
    name,
    change,
    delta,
    descriptionDelta,
    schemaDelta,
    parameters: parameters?.map(projectParameterChange) ?? [],
  }));
  return { id, name, change, before, after, delta, instructionsDelta, comparable, reason, tools };
}

function projectParameterChange({ name, change, before, after, delta, children }: ParameterDiff): object {
  return { name, change, before, after, delta, children: children.map(projectParameterChange) };
}

function projectTotal(total: Total): object {
  const known = <T>(value: T): T | null => (isUnknown(total) ? null : value);
  return {
    tokens: known(total.tokens),
    overheadTokens: known(total.overheadTokens),
    upFront: known(total.upFront),
    withToolSearch: known(total.withToolSearch),
    tools: known(total.tools),
    share: known(total.share),
    verdict: known(VERDICTS[total.band]),
    complete: total.complete,
    approximate: total.approximate,
  };
}

function projectIdentity(row: ServerRow): object {
  return {
    id: row.id,
    name: row.name,
    transport: row.transport,
    status: row.status,
    problem: row.problem && { code: row.problem.code, message: row.problem.message },
    sources: row.sources.map(({ client, scope, file, line, name, status }) => ({
      client,
      scope,
      file,
      line,
      name,
      status,
    })),
  };
}

function projectServer(row: ServerRow, counts: ServerTally | undefined, options: RenderOptions): object {
  return {
    ...projectIdentity(row),
    tokens: counts?.tokens ?? null,
    upFront: counts?.upFront ?? null,
    instructionsTokens: counts?.instructionsTokens ?? null,
    overheadTokens: counts?.overheadTokens ?? null,
    approximate: row.cost?.approximate ?? false,
    inEmptyFolder: row.launch?.inEmptyFolder ?? false,
    origin: row.origin,
    // Only a stored listing has a date here, so that two runs with the same figures print the same text.
    weighedAt:
      row.origin === 'sign-in' && row.weighedAt !== null ? new Date(row.weighedAt).toISOString() : null,
    notes: row.notes,
    tools: row.cost?.tools.map((tool) => projectTool(tool, options)) ?? [],
  };
}

function projectTool(tool: ToolCost, { schemaOf, params: isNested }: RenderOptions): object {
  const { name, tokens, descriptionTokens, schemaTokens, params } = tool;
  const schema = schemaOf?.(tool, isNested ? 'nested' : 'top');
  return {
    name,
    tokens,
    descriptionTokens,
    schemaTokens,
    params,
    sent: isOn(tool),
    parameters: schema?.parameters.map(isNested ? projectTree : projectParameter) ?? null,
    definitionsTokens: schema?.definitionsTokens ?? null,
    ...(isNested && { definitions: schema?.definitions.map(projectTree) ?? null }),
  };
}

function projectParameter({ name, type, required, tokens }: ParameterCost): object {
  return { name, type, required, tokens };
}

function projectTree(parameter: ParameterCost): object {
  const { reference, isCut, children } = parameter;
  return { ...projectParameter(parameter), reference, children: isCut ? null : children.map(projectTree) };
}

function projectProblems(report: Report): object[] {
  return report.problems.map(({ file, line, message, severity }) => ({ file, line, message, severity }));
}
