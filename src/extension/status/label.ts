import { formatCompact, formatCount, formatShare, plural } from '../../model/format';
import type { PanelState } from '../../model/panel-protocol';
import type { Report } from '../../model/report';
import { activeRows, figureOf, isUnknown } from '../../model/totals';
import { rowsAwaiting } from '../ui/commands';

export interface StatusLabel {
  text: string;
  /** For screen readers, which would make nothing of the marks. */
  spoken: string;
  isOverBudget: boolean;
}

/** `MCP 38.7k · 19%`, or null when there is nothing to say. */
export function statusLabel({ report, failure }: PanelState): StatusLabel | null {
  if (!report?.servers.length) {
    if (failure !== null) return note('warning', 'not weighed');
    return report?.problems.some(({ severity }) => severity === 'error')
      ? note('warning', 'config error')
      : null;
  }
  const isWeighing = report.servers.some((row) => row.weighing);
  if (isUnknown(report.total)) return isWeighing ? note('loading~spin', 'weighing') : whyUnknown(report);

  if (isWithoutServers(report)) return note('circle-slash', `none in ${report.clientInfo?.name ?? 'use'}`);

  const { total } = report;
  const tokens = figureOf(total, report.figure);
  const icon = isWeighing ? '$(loading~spin) ' : failure === null ? '' : '$(warning) ';
  const figure = `${total.approximate ? '~' : ''}${formatCompact(tokens)}${total.complete ? '' : '+'}`;
  const isOverBudget = report.budget?.exceeded ?? false;
  const spoken = [
    `MCP servers take ${total.complete ? '' : 'at least '}${formatCount(tokens)} tokens`,
    `${formatShare(total.share)} of the context window`,
    isOverBudget && 'over the budget',
    isWeighing && 'weighing',
  ];
  return {
    text: `${icon}MCP ${figure} · ${formatShare(total.share)}`,
    spoken: spoken.filter(Boolean).join(', '),
    isOverBudget,
  };
}

/** The selected client has no server, or has them all switched off. A bare 0 would look like a measurement. */
export function isWithoutServers(report: Report): boolean {
  return report.total.complete && activeRows(report).length === 0;
}

function whyUnknown({ servers }: Report): StatusLabel {
  const waiting = rowsAwaiting(servers, 'mcpTare.approve').length;
  if (waiting > 0) return note('shield', `${plural(waiting, 'server')} to approve`);
  if (rowsAwaiting(servers, 'mcpTare.manageTrust').length > 0) return note('shield', 'workspace not trusted');
  return note('warning', 'not weighed');
}

function note(icon: string, words: string): StatusLabel {
  return { text: `$(${icon}) MCP: ${words}`, spoken: `MCP: ${words}`, isOverBudget: false };
}
