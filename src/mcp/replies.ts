// These replies land in a model's context, so they are plain lines, and every list has an end.
import { findingItem } from '../core/formats/sections/findings';
import { clip } from '../core/formats/sections/outline';
import { describePlace } from '../core/formats/sections/place';
import { summaryFacts } from '../core/formats/sections/summary';
import { isOn } from '../model/cost';
import { formatCompact, formatCount, formatShare, plainLine, plural } from '../model/format';
import { hasFailedApart } from '../model/next-step';
import type { Report, ServerRow } from '../model/report';
import { activeRows } from '../model/totals';
import { describeBasis, STATUS_LABELS } from '../model/wording';

const MOST = { servers: 50, tools: 30, heaviestTools: 3, findings: 8, problems: 5 };
const LONGEST = { name: 80, sentence: 300 };

export function auditReply(report: Report, showTools: boolean): string {
  const clients = report.clients.filter((client) => client.measuredServers > 0);
  const perClient = clients.map(({ name, tokens, upFront }) => {
    return `${name} ${formatCount(tokens)}${upFront === tokens ? '' : ` (${formatCount(upFront)} up front)`}`;
  });
  const findings = bounded(report.findings, MOST.findings, (finding) => {
    const { title, aside = '' } = findingItem(finding);
    return `- ${clip(title, LONGEST.sentence)} (${aside}). ${clip(finding.message, LONGEST.sentence)}`;
  });
  return textOf([
    ...summaryFacts(report).map(({ label, text }) => `${label}: ${clip(text, LONGEST.sentence)}`),
    `Basis: ${describeBasis(report)}`,
    ...(perClient.length > 0 ? [`As each client sends them: ${perClient.join(', ')}`] : []),
    ...bounded(activeRows(report), MOST.servers, (row) => serverLine(report, row) + toolList(row, showTools)),
    ...closingLines(report),
    ...(findings.length > 0 ? ['Findings, in fix order:', ...findings] : []),
  ]);
}

export function rankReply(report: Report): string {
  const lines = [
    ...bounded(activeRows(report), MOST.servers, (row) => serverLine(report, row)),
    ...closingLines(report),
  ];
  return lines.length > 0 ? textOf(lines) : 'No enabled MCP server was found.';
}

function serverLine({ window }: Report, row: ServerRow): string {
  const { id, tokens, cost, status, problem } = row;
  const name = clip(id, LONGEST.name);
  if (status === 'needs_approval') return `${name}: not started, needs approval`;
  if (tokens === null || cost === null) {
    const where = hasFailedApart(row) ? ' away from the project, where it needs approval' : '';
    return `${name}: ${STATUS_LABELS[status].toLowerCase()}${where}. ${clip(problem?.message ?? '', LONGEST.sentence)}`;
  }
  const tools = plural(cost.tools.filter(isOn).length, 'tool');
  return `${name}: ${plural(tokens, 'token')}, ${formatShare(tokens / window)} of ${formatCompact(window)}, ${tools}`;
}

function toolList({ cost }: ServerRow, showAll: boolean): string {
  const tools = cost?.tools.filter(isOn).sort((a, b) => b.tokens - a.tokens) ?? [];
  const most = showAll ? MOST.tools : MOST.heaviestTools;
  const listed = bounded(tools, most, ({ name, tokens }) => `${clip(name, LONGEST.name)} ${tokens}`);
  return tools.length > 0 ? `: ${listed.join(', ')}` : '';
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
  ];
}

function bounded<T>(items: readonly T[], most: number, describe: (item: T) => string): string[] {
  const rest = items.length > most ? [`${formatCount(items.length - most)} more`] : [];
  return [...items.slice(0, most).map(describe), ...rest];
}

function textOf(lines: string[]): string {
  return lines.map(plainLine).join('\n');
}
