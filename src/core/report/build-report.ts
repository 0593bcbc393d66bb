import { amountInTokens } from '../../model/amount';
import type { ToolCost } from '../../model/cost';
import type { Finding } from '../../model/finding';
import type { ClientInfo, ClientTotal, Report } from '../../model/report';
import { figureOf } from '../../model/totals';
import type { Client } from '../clients/kit/client';
import { CLIENTS } from '../clients/registry';
import { secretsOfServer } from '../inventory/consent';
import { configOf, type Setup } from '../inventory/inventory';
import { maskToolText } from '../secrets/mask';
import {
  activeServers,
  basisOf,
  type ClientCount,
  countClient,
  countClients,
  type Counts,
} from './client-count';
import { reviewOf } from './review';
import { entryDetailsOf, rowsOf } from './rows';
import type { ReportInput } from './server-state';

/** The third stage: a pure function of its input. */
export function buildReport(input: ReportInput, counts = countClients(input)): Report {
  const { setup, discovery } = input.inventory;
  const { selected, clients } = counts;
  const report: Report = {
    ...basisOf(selected),
    window: setup.settings.window,
    figure: selected.figure,
    request: selected.request.request,
    servers: rowsOf(input, counts),
    problems: discovery.problems,
    entries: setup.context.editor ? entryDetailsOf(input, counts) : [],
    clientInfo: selected.client && describeClient(input, selected.client, selected),
    editor: setup.context.editor?.client ?? null,
    budget: budgetOf(setup, counts),
    toolLimit: setup.settings.toolLimit,
    total: selected.total,
    clients: [...clients.values()].map((count) => clientTotalOf(count.client, count)),
    ...reviewOf(setup, counts),
  };
  return maskNames(report, counts);
}

/** The selected client's servers, with their names and filters, as each client with known rules would send them. */
export function compareClients(input: ReportInput): ClientTotal[] {
  const { selected } = countClients(input);
  const servers = [...selected.servers.values()].map(({ server }) => server);
  return CLIENTS.filter((client) => client.request !== undefined || client === selected.client)
    .map((client) => clientTotalOf(client, countClient(input, servers, client, selected.client)))
    .sort((a, b) => b.tokens - a.tokens);
}

/** Each client has a context of its own, so where several were discovered the heaviest is the one held to the budget. */
function budgetOf({ settings, named }: Setup, { selected, clients }: Counts): Report['budget'] {
  if (!settings.budget) return null;
  const [heaviest = selected] = clients.values();
  const gated = selected.client || named ? selected : heaviest;
  const tokens = figureOf(gated.total, gated.figure);
  const limit = amountInTokens(settings.budget, settings.window);
  const client = gated === selected ? null : (gated.client?.name ?? null);
  return { limit, tokens, client, exceeded: tokens > limit };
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
  return {
    id: client.id,
    name: client.name,
    provenance: client.request?.provenance ?? null,
    trim: client.filter ? 'filter' : client.agent ? 'agent' : 'manual',
    agent: agent
      ? { name: agent.name, file: agent.file, isChosen, total: countClient(withAgent, servers, client).total }
      : null,
    unseen: isChosen ? null : (configOf(inventory, client).switches?.unseen ?? null),
  };
}

function clientTotalOf({ id, name, request }: Client, count: ClientCount): ClientTotal {
  const provenance = request?.provenance ?? null;
  return { id, name, provenance, figure: count.figure, servers: activeServers(count).length, ...count.total };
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
