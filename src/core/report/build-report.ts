import { amountInTokens } from '../../model/amount';
import { isRequestKnown } from '../../model/basis';
import type { ToolCost } from '../../model/cost';
import type { Finding } from '../../model/finding';
import type { Budget, ClientInfo, ClientTotal, Report } from '../../model/report';
import { AUTO_MODEL } from '../../model/settings';
import { figureOf } from '../../model/totals';
import type { Client } from '../clients/kit/client';
import { CLIENTS } from '../clients/registry';
import { isOnDemand } from '../config/entry';
import { secretsOfServer } from '../inventory/consent';
import { configOf, type Setup, withSettings } from '../inventory/inventory';
import { maskToolText } from '../secrets/mask';
import {
  activeServers,
  basisOf,
  type ClientCount,
  countClient,
  countClients,
  countEachClient,
  type Counts,
} from './client-count';
import { faultOf, reviewOf } from './review';
import { entryDetailsOf, rowsOf } from './rows';
import type { ReportInput } from './server-state';
import { clientUsageOf } from './use';

/** The third stage: a pure function of its input. */
export function buildReport(input: ReportInput, counts = countClients(input)): Report {
  const { setup } = input.inventory;
  const entries = setup.context.editor ? entryDetailsOf(input, counts) : [];
  return maskNames({ ...figuresOf(input, counts), entries, ...reviewOf(setup, counts) }, counts);
}

/** For a plan, which reads only the figures. Findings would take longer than the plan itself. */
export function buildReportWithoutFindings(input: ReportInput, counts: Counts): Report {
  return maskNames(figuresOf(input, counts), counts);
}

function figuresOf(input: ReportInput, counts: Counts): Report {
  const { setup, discovery, leftOut } = input.inventory;
  const { project } = setup;
  const { selected } = counts;
  const totals = totalsOf(setup, counts.clients);
  return {
    ...basisOf(selected),
    window: selected.counting.window,
    figure: selected.figure,
    request: selected.request.request,
    servers: rowsOf(input, counts),
    problems: discovery.problems,
    entries: [],
    clientInfo: selected.client && describeClient(input, selected.client, selected),
    editor: setup.context.editor?.client ?? null,
    budget: budgetOf(setup, counts),
    project: project ? { file: project.file, line: project.line, decides: project.decides } : null,
    leftOut,
    toolLimit: setup.settings.toolLimit,
    disabledRules: setup.settings.disabledRules,
    failOn: project?.keys.failOn ?? [],
    total: selected.total,
    clients: totals,
    ownTotals: ownTotalsOf(input) ?? totals,
    findings: [],
    combinedSaving: 0,
  };
}

/** The selected client's servers, with their names and filters, as each client with known rules would send them. */
export function compareClients(input: ReportInput): ClientTotal[] {
  const { selected } = countClients(input);
  const servers = [...selected.servers.values()].map(({ server }) => server);
  return CLIENTS.filter((client) => isRequestKnown(client.request?.provenance) || client === selected.client)
    .map((client) =>
      clientTotalOf(
        input.inventory.setup,
        client,
        countClient(input, servers, client, { configuredIn: selected.client }),
      ),
    )
    .sort((a, b) => b.tokens - a.tokens);
}

/** Each client has a context of its own, so where several were discovered, the one that stands worst is held to the budget. */
function budgetOf({ settings: { budget }, named }: Setup, { selected, clients }: Counts): Report['budget'] {
  if (!budget) return null;
  const gated = selected.client || named || clients.size === 0 ? [selected] : [...clients.values()];
  const budgets = gated.map((count): Budget => {
    const tokens = figureOf(count.total, count.figure);
    const limit = amountInTokens(budget, count.counting.window);
    const client = count === selected ? null : (count.client?.name ?? null);
    return {
      limit,
      tokens,
      client,
      exceeded: tokens > limit,
      figure: count.figure,
      model: count.counting.model,
    };
  });
  return budgets.reduce((worst, own) => (own.tokens - own.limit > worst.tokens - worst.limit ? own : worst));
}

/** A client that has servers only for an agent, say, has no total to show. */
function totalsOf(setup: Setup, clients: Counts['clients']): ClientTotal[] {
  return [...clients.values()]
    .filter(({ servers }) => [...servers.values()].some(({ entry }) => !entry || !isOnDemand(entry)))
    .map((count) => clientTotalOf(setup, count.client, count));
}

/** Null when the clients are counted in their own models and by their own figures already. */
function ownTotalsOf(input: ReportInput): ClientTotal[] | null {
  const { model, figure } = input.inventory.setup.settings;
  if (model !== null && figure !== null) return null;
  const inventory = withSettings(input.inventory, { model: model ?? AUTO_MODEL, figure: figure ?? 'auto' });
  return totalsOf(inventory.setup, countEachClient({ ...input, inventory }));
}

function describeClient(input: ReportInput, client: Client, count: ClientCount): ClientInfo {
  const { inventory } = input;
  const agent = inventory.agents.get(client.id);
  const isChosen = Boolean(agent && inventory.setup.followsAgent);
  const withAgent = {
    ...input,
    inventory: { ...inventory, setup: { ...inventory.setup, followsAgent: true } },
  };
  const servers = [...count.servers.values()].map(({ server }) => server);
  const usage = input.usage.get(client.id);
  return {
    id: client.id,
    name: client.name,
    provenance: client.request?.provenance ?? null,
    trim: client.filter ? 'filter' : client.agent ? 'agent' : 'manual',
    isTrimmed: Boolean(agent) || inventory.trims.trimmed.has(client.id),
    agent: agent
      ? { name: agent.name, file: agent.file, isChosen, total: countClient(withAgent, servers, client).total }
      : null,
    caveat: (count.counting.model && client.model?.caveat?.(count.counting.model)) ?? null,
    unseen: isChosen ? null : (configOf(inventory, client).switches?.unseen ?? null),
    offersUsage: inventory.setup.settings.offersUsage && client.transcripts !== undefined,
    usage: usage ? clientUsageOf(usage) : null,
  };
}

function clientTotalOf(setup: Setup, { id, name, request }: Client, count: ClientCount): ClientTotal {
  const { model, window } = count.counting;
  return {
    id,
    name,
    provenance: request?.provenance ?? null,
    model,
    window,
    figure: count.figure,
    servers: activeServers(count).length,
    fault: faultOf(setup, count),
    ...count.total,
  };
}

/** Masks the names and quotations in a report, for a server that put a secret into its tools. */
function maskNames(report: Report, { rows, clients }: Counts): Report {
  const all = [rows, ...[...clients.values()].map(({ servers }) => servers)].flatMap((own) => [
    ...own.values(),
  ]);
  const leaking = all.filter(({ state: { found } }) => found?.masked !== found?.snapshot);
  if (leaking.length === 0) return report;
  const secrets = [...new Set(leaking.map(({ server }) => server))].map(secretsOfServer);
  const mask = (text: string): string => secrets.reduce((masked, own) => maskToolText(masked, own), text);
  const maskTool = (tool: ToolCost): ToolCost => {
    const name = mask(tool.name);
    // A client may cut or respell the key in a name, so that it is no longer found there.
    return { ...tool, name, sentName: name === tool.name ? mask(tool.sentName) : name };
  };
  const maskFinding = (finding: Finding): Finding => ({
    ...finding,
    title: mask(finding.title),
    message: mask(finding.message),
    tools: finding.tools.map(mask),
    drop: finding.drop.map(mask),
  });
  return {
    ...report,
    servers: report.servers.map((row) => ({
      ...row,
      cost: row.cost && { ...row.cost, tools: row.cost.tools.map(maskTool) },
    })),
    findings: report.findings.map(maskFinding),
    entries: report.entries.map((entry) => ({
      ...entry,
      tools: { ...entry.tools, heaviest: entry.tools.heaviest.map(maskTool) },
      findings: entry.findings.map(maskFinding),
    })),
  };
}
