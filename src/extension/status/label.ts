import { formatCompact, formatShare, plural, tokenFormat } from '../../model/format';
import type { PanelState } from '../../model/panel-protocol';
import type { Report } from '../../model/report';
import { activeRows, figureOf, isUnknown, mayMissServers } from '../../model/totals';
import { FIGURE_LABELS } from '../../model/wording';
import { rowsAwaiting } from '../ui/commands';

export interface StatusLabel {
  text: string;
  /** For screen readers, which would make nothing of the marks. */
  spoken: string;
  isOverBudget: boolean;
}

/** `MCP 38.7k · 19%`, or null when there is nothing to say. */
export function statusLabel({ report, failure }: PanelState): StatusLabel | null {
  if (!report) return failure === null ? null : note('warning', 'not weighed');
  // The bar stands for the editor that it is in, unless it says otherwise.
  const client = report.client === report.editor ? null : report.clientInfo?.name;
  const isWeighing = report.servers.some((row) => row.weighing);
  const isBroken = mayMissServers(report);
  if (isUnknown(report.total) && isBroken) return note('error', 'config error', client);
  if (report.servers.length === 0) {
    if (failure !== null) return note('warning', 'not weighed');
    return mayMissServers({ problems: report.problems }) ? note('warning', 'config error') : null;
  }
  if (isUnknown(report.total))
    return isWeighing ? note('loading~spin', 'weighing', client) : whyUnknown(report, client);
  if (isWithoutServers(report)) return note('circle-slash', `none in ${report.clientInfo?.name ?? 'use'}`);

  const { total } = report;
  const tokens = figureOf(total, report.figure);
  const fault = report.clients.find(({ id }) => id === report.client)?.fault;
  const icon = isWeighing
    ? '$(loading~spin) '
    : isBroken
      ? '$(error) '
      : failure === null && !fault
        ? ''
        : '$(warning) ';
  const upFront =
    total.upFront === total.tokens || report.figure === 'loaded' ? '' : ` ${FIGURE_LABELS['up-front']}`;
  const hasGrown = activeRows(report).some(({ growth }) => growth?.unacknowledged);
  const agent = report.clientInfo?.agent;
  const figure = `${total.approximate || report.model ? '~' : ''}${formatCompact(tokens)}${total.complete ? '' : '+'}`;
  const isOverBudget = report.budget?.exceeded ?? false;
  const spoken = [
    `MCP servers take ${total.complete ? '' : 'at least '}${report.model ? 'about ' : ''}${tokenFormat(report).count(tokens)} tokens${upFront}`,
    `${formatShare(total.share)} of the context window`,
    client && `in ${client}`,
    agent?.isChosen && `with the agent ${agent.name}`,
    isOverBudget && 'over the budget',
    fault,
    isBroken && 'a config file has an error',
    hasGrown && 'a server has grown',
    isWeighing && 'weighing',
  ];
  const parts = [`MCP ${figure}${upFront}`, formatShare(total.share), client, agent?.isChosen && agent.name];
  return {
    text: `${icon}${parts.filter(Boolean).join(' · ')}${hasGrown ? ' $(arrow-up)' : ''}`,
    spoken: spoken.filter(Boolean).join(', '),
    isOverBudget,
  };
}

/** The selected client has no server, or has them all switched off. A bare 0 would look like a measurement. */
export function isWithoutServers(report: Report): boolean {
  return report.total.complete && activeRows(report).length === 0;
}

function whyUnknown({ servers }: Report, client?: string | null): StatusLabel {
  const waiting = rowsAwaiting(servers, 'mcpTare.approve').length;
  if (waiting > 0) return note('shield', `${plural(waiting, 'server')} to approve`);
  if (rowsAwaiting(servers, 'mcpTare.manageTrust').length > 0) return note('shield', 'workspace not trusted');
  return note('warning', 'not weighed', client);
}

function note(icon: string, words: string, client?: string | null): StatusLabel {
  const spoken = `MCP: ${words}${client ? ` in ${client}` : ''}`;
  return { text: `$(${icon}) ${spoken}`, spoken, isOverBudget: false };
}
