import { basename } from 'node:path';
import { describeBasis } from '../../model/describe-basis';
import { formatCompact, formatCount, formatShare, plural, tokenFormat } from '../../model/format';
import type { PanelState } from '../../model/panel-protocol';
import type { ClientTotal, Report, ServerRow } from '../../model/report';
import { describeSignIn } from '../../model/sign-in';
import { activeRows, figureOf, isUnknown, mayMissServers, sum } from '../../model/totals';
import { judgeReport } from '../../model/verdict';
import { describeGrowth, FIGURE_LABELS, STATUS_LABELS } from '../../model/wording';
import { action, markdownLink, rowsAwaiting } from '../ui/commands';
import { COLUMN_GAP, literalMarkdown } from '../ui/literal';
import { isWithoutServers } from './label';

const MOST_SERVERS = 10;

/** The status item's tooltip, as Markdown. */
export function statusTooltip({ report, failure, remote }: PanelState): string {
  const sections = [
    failure !== null && `$(warning) ${literalMarkdown(failure)}`,
    ...(report
      ? [headline(report), ranking(report), brokenFiles(report), basis(report, remote), clientSwitch(report)]
      : []),
    '---',
    actions(report?.servers ?? []),
  ];
  return sections.filter(Boolean).join('\n\n');
}

function headline(report: Report): string {
  const { total, figure, budget } = report;
  if (isUnknown(total) && mayMissServers(report)) return '';
  if (isUnknown(total) || report.servers.length === 0) return '**No MCP server has been weighed yet**';
  if (isWithoutServers(report)) return '**This client has no MCP server that is switched on**';
  const tokens = figureOf(total, figure);
  const other = figure === 'loaded' ? 'up-front' : 'loaded';
  const differ = total.tokens !== total.upFront;
  const format = tokenFormat(report);
  const agent = report.clientInfo?.agent;
  const fault = report.clients.find(({ id }) => id === report.client)?.fault;
  const share = `${formatShare(total.share)} of the ${formatCompact(report.window)} window`;
  const lines = [
    `**${total.complete ? '' : 'At least '}${format.words(tokens, total.approximate)}${differ ? ` ${FIGURE_LABELS[figure]}` : ''}** · ` +
      `${literalMarkdown(share)} · ${judgeReport(report).label}`,
    budget?.exceeded &&
      `${format.marked(tokens - budget.limit)} over ${markdownLink(action('your budget', 'openSetting', 'mcpTare.budget'))} of ${formatCount(budget.limit)}`,
    fault && `$(warning) ${literalMarkdown(fault)}`,
    differ && `${format.marked(figureOf(total, other))} ${FIGURE_LABELS[other]}`,
    total.withToolSearch !== null &&
      `${format.marked(total.withToolSearch)} up front if the model has tool search`,
    agent &&
      (agent.isChosen
        ? `With the agent “${agent.name}” · ${markdownLink(action('Use the Default Agent', 'useDefaultAgent'))}`
        : `${format.marked(figureOf(agent.total, figure))} with the agent “${agent.name}” · ${markdownLink(action('Use It', 'useCustomAgent'))}`),
  ];
  return lines.filter(Boolean).join('  \n');
}

function ranking(report: Report): string {
  const rows = activeRows(report).sort(
    (a, b) => (figureOf(b, report.figure) ?? -1) - (figureOf(a, report.figure) ?? -1),
  );
  if (rows.length === 0) return '';
  // What is missing from the total, or has grown, is worth a line however light it is.
  const shown = rows
    .filter((row, rank) => rank < MOST_SERVERS || row.tokens === null || row.growth?.unacknowledged)
    .slice(0, 2 * MOST_SERVERS);
  const rest = rows.filter((row) => !shown.includes(row));
  const tokensOf = (some: ServerRow[]): number => sum(some, (row) => figureOf(row, report.figure) ?? 0);
  const added = figureOf(report.total, report.figure) - tokensOf(rows);
  return [
    `| Server | ${COLUMN_GAP}Tokens | ${COLUMN_GAP}Share | |`,
    '|:--|--:|--:|:--|',
    ...shown.map((row) =>
      line(literalMarkdown(row.label), figureOf(row, report.figure), report, remark(row)),
    ),
    ...(rest.length > 0 ? [line(`_and ${formatCount(rest.length)} more_`, tokensOf(rest), report)] : []),
    ...(added === 0 ? [] : [line('_added by the client_', added, report)]),
  ].join('\n');
}

function line(name: string, tokens: number | null, report: Report, remark = ''): string {
  const figures =
    tokens === null ? ['–', '–'] : [tokenFormat(report).count(tokens), formatShare(tokens / report.window)];
  const cells = [
    name,
    ...figures.map((figure) => `${COLUMN_GAP}${literalMarkdown(figure)}`),
    `${COLUMN_GAP}${remark}`,
  ];
  return `| ${cells.join(' | ')} |`;
}

function remark(row: ServerRow): string {
  if (row.weighing) return 'Weighing…';
  if (row.status !== 'ok') return STATUS_LABELS[row.status];
  const dated = describeSignIn(row);
  if (dated && !row.growth?.unacknowledged) return markdownLink(action(dated, 'showPanel', row.id));
  if (row.growth) return markdownLink(action(describeGrowth(row.growth), 'showChanges', row.id));
  if (row.origin === 'snapshot') return 'From the project’s snapshot';
  return row.origin === 'editor' ? 'From the editor’s list' : '';
}

/** The selected client's own errors are spelled out, and the others only counted. */
function brokenFiles({ problems, client }: Report): string {
  const errors = problems.filter(({ severity }) => severity === 'error');
  const own = errors.find(({ clients }) => client === null || clients.includes(client));
  const others = new Set(errors.map(({ file }) => file).filter((file) => file !== own?.file));
  const lines = [
    own && `$(error) ${literalMarkdown(`${basename(own.file)}, line ${own.line}: ${own.message}`)}`,
    others.size > 0 &&
      `$(warning) There are errors in ${plural(others.size, own ? 'other config file' : 'config file')}`,
  ];
  return lines.filter(Boolean).join('  \n');
}

function basis(report: Report, remote: string | null): string {
  const change = markdownLink(action(report.model ? 'Change Model' : 'Choose Your Model', 'chooseModel'));
  const machine = remote === null ? '' : `  \nConfigs are read on ${remote}`;
  const unseen = report.clientInfo?.unseen
    ? '  \nTools that you unticked in the tool picker count as on'
    : '';
  return `${literalMarkdown(describeBasis(report))} · ${change}${machine}${unseen}`;
}

function clientSwitch({ clients, client: selected }: Report): string {
  const others = clients.filter(({ id }) => id !== selected);
  return others.length > 0 ? `Switch to ${others.map(clientLink).join(' · ')}` : '';
}

function clientLink(client: ClientTotal): string {
  const link = markdownLink(action(client.name, 'chooseClient', client.id));
  if (isUnknown(client)) return link;
  const figure = `${client.model ? '≈' : ''}${formatCompact(figureOf(client, client.figure))}${client.complete ? '' : '+'}`;
  return `${link} (${figure}${client.figure === 'up-front' ? ` ${FIGURE_LABELS[client.figure]}` : ''})`;
}

function actions(rows: readonly ServerRow[]): string {
  const waiting = rowsAwaiting(rows, 'mcpTare.approve').length;
  const links = [
    action('Show Context Budget', 'showPanel'),
    waiting > 0 && action(`Approve ${plural(waiting, 'Server')}…`, 'approve'),
    rowsAwaiting(rows, 'mcpTare.manageTrust').length > 0 && action('Manage Workspace Trust', 'manageTrust'),
    rows.some((row) => row.weighing) ? action('Cancel', 'cancel') : action('Re-weigh', 'reweigh'),
    action('Log', 'showLog'),
  ];
  return links.flatMap((link) => (link ? markdownLink(link) : [])).join(' · ');
}
