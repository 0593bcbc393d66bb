// A report for no one client. Each client has a context of its own, so it is they that are shown and judged.
import type { Basis } from '../../../model/basis';
import { describeClient } from '../../../model/describe-basis';
import { formatCompact, formatShare, tokenFormat } from '../../../model/format';
import type { ClientTotal, Report, Total } from '../../../model/report';
import { figureOf, isUnknown } from '../../../model/totals';
import {
  explainBudget,
  judgeBudget,
  judgeClient,
  leadsWithClients,
  worstFirst,
} from '../../../model/verdict';
import { FIGURE_LABELS } from '../../../model/wording';
import { groupBy } from '../../base/group-by';
import { type Fact, gridOf, type GridRow, type Section } from './outline';

/** True when no client sends the report's total, and no budget is held against it. */
export function isSumOfClients({ clientInfo, clients, budget }: Report): boolean {
  return !clientInfo && clients.length > 1 && budget?.client !== null;
}

/** An entry that several clients read, and start in different ways, has a row for each. This keeps the heaviest. */
export function eachEntryOnce(report: Report): Report {
  if (!isSumOfClients(report)) return report;
  const byPlace = groupBy(report.servers, ({ id, sources: [lead] }) =>
    lead ? JSON.stringify([lead.file, lead.line, lead.name]) : id,
  );
  const rows = [...byPlace.values()].map(([row]) => row);
  const namesakes = groupBy(rows, ({ name }) => name);
  const ids = new Map(rows.map(({ id, name }) => [id, namesakes.get(name)?.length === 1 ? name : id]));
  return {
    ...report,
    servers: rows.map((row) => ({ ...row, id: ids.get(row.id) ?? row.id })),
    // What breaks a client is found for that client's own row.
    findings: report.findings.filter(({ server, rule }) => ids.has(server) || rule === 'breaks_client'),
  };
}

export function clientSection(report: Report): Section {
  if (!leadsWithClients(report)) return { blocks: [] };
  const clients = worstFirst(report);
  const showsBoth = clients.some(({ tokens, upFront }) => tokens !== upFront);
  const rows = clients.map((client): GridRow => {
    const name = describeClient(client) + (client.model ? '' : ' · model unknown');
    if (isUnknown(client)) return { name, figures: 'Unknown', tone: 'caution' };
    const counts = showsBoth ? [client.tokens, client.upFront] : [client.tokens];
    const { label, tone } = judgeClient(client);
    const figures = [
      ...counts.map((count) => tokenFormat(client).marked(count, client.approximate)),
      `${formatShare(client.share)} of ${formatCompact(client.window)}`,
      label,
    ];
    return { name, figures, tone: tone === 'good' ? undefined : tone };
  });
  const headings = ['As sent by', ...(showsBoth ? ['Loaded', 'Up front'] : ['Tokens']), 'Window', 'Verdict'];
  return { title: 'What each client sends', blocks: gridOf(headings, rows) };
}

/** The verdicts on every client that is broken, or else on the one whose window is fullest, and on the budget. */
export function clientFacts(report: Report): Fact[] {
  const { budget, total, encoding } = report;
  const judged = worstFirst(report).filter(({ fault }, rank) => rank === 0 || fault !== null);
  const facts = judged.filter(({ measuredServers }) => measuredServers > 0).map(clientFact);
  if (!budget) return facts;
  const { label, tone } = judgeBudget(budget, total);
  const fact = { label, tone, text: explainBudget(budget, encoding) };
  return budget.exceeded || judged[0]?.fault === null ? [fact, ...facts] : [...facts, fact];
}

export function clientFact(client: ClientTotal): Fact {
  const { label, tone, reason } = judgeClient(client);
  return { label, tone, text: `${describeClient(client)}: ${describeFigure(client, client)} ${reason}` };
}

/** `At least 2,511 tokens up front (80,020 fully loaded), 0.6% of a 400k window.` */
export function describeFigure(basis: Pick<Basis, 'model' | 'figure' | 'window'>, total: Total): string {
  const { figure, window } = basis;
  const format = tokenFormat(basis);
  const other = figure === 'loaded' ? 'up-front' : 'loaded';
  const both = ` ${FIGURE_LABELS[figure]} (${format.count(figureOf(total, other))} ${FIGURE_LABELS[other]})`;
  const tokens = format.words(figureOf(total, figure), total.approximate);
  const count = `${total.complete ? '' : 'At least '}${tokens}${total.tokens === total.upFront ? '' : both}`;
  return `${count}, ${formatShare(total.share)} of a ${formatCompact(window)} window.`;
}
