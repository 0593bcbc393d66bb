// These replies land in a model's context, so they are plain lines, and every list has an end.
import { clientFact, eachEntryOnce } from '../core/formats/sections/clients';
import { findingItem } from '../core/formats/sections/findings';
import { clip, LONGEST_MESSAGE } from '../core/formats/sections/outline';
import { describePlace } from '../core/formats/sections/place';
import { OWN_BASIS, summaryFacts } from '../core/formats/sections/summary';
import { isOn, type ToolCost } from '../model/cost';
import { describeBasis } from '../model/describe-basis';
import { describeHistory, describeServerUse } from '../model/describe-usage';
import {
  formatCompact,
  formatCount,
  formatShare,
  plainLine,
  plural,
  shellQuote,
  tokenFormat,
  type TokenFormat,
} from '../model/format';
import { hasFailedApart } from '../model/next-step';
import type { Report, ServerRow } from '../model/report';
import { nameOf } from '../model/selection';
import { describeSignIn, wantsSignIn } from '../model/sign-in';
import { describeSmall, foldFindings } from '../model/small-findings';
import { activeRows, figureOf } from '../model/totals';
import { leadsWithClients, worstFirst } from '../model/verdict';
import { statusLabel } from '../model/wording';

const MOST = { servers: 50, tools: 30, heaviestTools: 3, findings: 8, problems: 5 };
const LONGEST = { name: 80, sentence: 300 };

export function auditReply(whole: Report, showTools: boolean): string {
  const report = eachEntryOnce(whole);
  const format = tokenFormat(report);
  const facts = summaryFacts(whole);
  const others = leadsWithClients(whole)
    ? worstFirst(whole)
        .filter((own) => own.measuredServers > 0)
        .map(clientFact)
    : [];
  const { shown, small } = foldFindings(report.findings, whole);
  const findings = bounded(shown, MOST.findings, (finding) => {
    const { title, aside = '' } = findingItem(finding, format);
    return `- ${clip(title, LONGEST.sentence)} (${aside}). ${clip(finding.message, LONGEST_MESSAGE)}`;
  });
  return textOf([
    ...new Set([...facts, ...others].map(({ label, text }) => `${label}: ${clip(text, LONGEST.sentence)}`)),
    `Basis: ${describeBasis(report)}${report.model ? ', estimated' : ''}`,
    ...bounded(
      activeRows(report),
      MOST.servers,
      (row) => serverLine(report, row) + toolList(row, format, showTools),
    ),
    ...useLine(report),
    ...closingLines(report),
    ...(findings.length > 0 ? ['Findings, in fix order:', ...findings] : []),
    ...(small.length > 0 ? [`Not listed: ${describeSmall(small)}. See mcp-tare --all-findings.`] : []),
    ...trimLine(whole),
  ]);
}

export function rankReply(whole: Report): string {
  const report = eachEntryOnce(whole);
  const lines = [
    ...bounded(activeRows(report), MOST.servers, (row) => serverLine(report, row)),
    ...closingLines(report),
  ];
  return lines.length > 0 ? textOf(lines) : 'No enabled MCP server was found.';
}

function serverLine(report: Report, row: ServerRow): string {
  const {
    id,
    tokens,
    upFront,
    cost,
    status,
    problem,
    sources: [source],
  } = row;
  const name = clip(id, LONGEST.name);
  const place = source ? ` (${clip(describePlace(source), LONGEST.sentence)})` : '';
  if (status === 'needs_approval') return `${name}: not started, needs approval${place}`;
  if (tokens === null || upFront === null || cost === null) {
    const where = hasFailedApart(row) ? ' away from the project, where it needs approval' : '';
    return `${name}: ${statusLabel(row).toLowerCase()}${where}${place}. ${clip(problem?.message ?? '', LONGEST.sentence)}`;
  }
  const { figure, window } = report;
  const format = tokenFormat(report);
  const leading = figureOf({ tokens, upFront }, figure);
  const both = leading === tokens ? '' : ` up front (${format.count(tokens)} loaded)`;
  const tools = plural(cost.tools.filter(isOn).length, 'tool');
  const dated = row.origin === 'snapshot' ? 'from its committed snapshot' : describeSignIn(row);
  return `${name}: ${format.words(leading)}${both}, ${formatShare(leading / window)} of ${formatCompact(window)}, ${tools}${dated ? `, ${dated}` : ''}${place}`;
}

function useLine(report: Report): string[] {
  const { usage } = report.clientInfo ?? {};
  if (!usage) return [];
  if (!usage.history) return ['Use: unknown. The user can have it counted with mcp-tare usage.'];
  const uses = activeRows(report).flatMap(({ id, use }) => (use ? { id, use } : []));
  const servers = bounded(
    uses,
    MOST.findings,
    ({ id, use }) => `${clip(id, LONGEST.name)}: ${describeServerUse(use)}`,
  );
  return [['Use:', describeHistory(usage), ...usage.troubles, `${servers.join('; ')}.`].join(' ')];
}

function toolList(row: ServerRow, format: TokenFormat, showAll: boolean): string {
  const tools = heaviestFirst(row);
  const most = showAll ? MOST.tools : MOST.heaviestTools;
  const listed = bounded(
    tools,
    most,
    ({ name, tokens }) => `${clip(name, LONGEST.name)} ${format.count(tokens)}`,
  );
  return tools.length > 0 ? `: ${listed.join(', ')}` : '';
}

function heaviestFirst({ cost }: ServerRow): ToolCost[] {
  return cost?.tools.filter(isOn).sort((a, b) => b.tokens - a.tokens) ?? [];
}

/** A command that only shows its edit. It names the first tool that a finding would cut, or else the heaviest. */
function trimLine(report: Report): string[] {
  const rows = activeRows(report);
  const finding = report.findings.find(({ drop }) => drop.length > 0);
  const row = rows.find(({ id }) => id === finding?.server) ?? rows[0];
  const tool = row && (finding?.drop[0] ?? heaviestFirst(row)[0]?.name);
  const [source] = row?.sources ?? [];
  if (!row || !tool || !source) return [];
  const config = source.scope === 'named' ? ` -c ${shellQuote(source.file)}` : '';
  const name = nameOf({ server: report.client ? row.id : source.name, tool });
  const drop = name.length > 2 * LONGEST.name ? 'SERVER/TOOL' : name;
  return [
    `To switch off a tool that the user does not need: mcp-tare trim --client ${source.client}${config} ${OWN_BASIS} --drop ${shellQuote(drop)} shows the edit, and --write makes it.`,
  ];
}

function closingLines({ problems, servers }: Report): string[] {
  const errors = problems.filter(({ severity }) => severity === 'error');
  const isWaiting = servers.some((row) => row.status === 'needs_approval' || hasFailedApart(row));
  return [
    ...bounded(
      errors,
      MOST.problems,
      (error) => `${describePlace(error)}: ${clip(error.message, LONGEST.sentence)}`,
    ),
    ...(isWaiting
      ? ['Only the user can approve a server, in the editor or by running mcp-tare in a terminal.']
      : []),
    ...(servers.some((row) => row.inView && wantsSignIn(row))
      ? [
          'Only the user can sign in to a server, or sign in again, in the editor or with mcp-tare login SERVER.',
        ]
      : []),
  ];
}

function bounded<T>(items: readonly T[], most: number, describe: (item: T) => string): string[] {
  const rest = items.length > most ? [`${formatCount(items.length - most)} more`] : [];
  return [...items.slice(0, most).map(describe), ...rest];
}

function textOf(lines: string[]): string {
  return lines.map(plainLine).join('\n');
}
