import * as vscode from 'vscode';
import { amountInTokens, parseAmount } from '../../model/amount';
import type { ClientId } from '../../model/basis';
import { isOn } from '../../model/cost';
import { formatCount, tokenFormat } from '../../model/format';
import type { Report } from '../../model/report';
import { figureAfter, NO_CHANGE, type ToolRef } from '../../model/selection';
import { activeRows, figureOf } from '../../model/totals';
import { keptOpen } from '../ui/focus';
import { literal } from '../ui/literal';
import { applyTrim } from './apply-trim';
import { switchToClient } from './choose-client';
import type { Services } from './services';

const TITLE = 'Fit to Budget';

/** Asks for a target and for the tools to keep, then offers the fewest cuts among the rest. */
export async function fitToBudget(services: Services, client?: ClientId): Promise<void> {
  const report = await switchToClient(services, client);
  const id = report.client;
  if (id === null || report.total.measuredServers === 0)
    throw new Error('Nothing has been weighed yet. Re-weigh the servers first.');
  const now = figureOf(report.total, report.figure);
  const target = await askTarget(report, now);
  if (target === undefined) return;
  if (now <= target) {
    void vscode.window.showInformationMessage(
      `At ${tokenFormat(report).words(now)}, the servers fit ${formatCount(target)} already.`,
    );
    return;
  }
  const keep = await askKeep(report);
  if (!keep) return;

  const { selection, reached } = await services.weigher.ask((worker) =>
    worker.fit(id, { target, keep, from: NO_CHANGE }),
  );
  if (reached) return applyTrim(services, id, selection);
  const least = figureAfter(report, selection);
  void vscode.window.showWarningMessage(
    `${formatCount(target)} cannot be reached: what stays takes ${tokenFormat(report).words(least)}. Keep fewer tools, or raise the target.`,
  );
}

async function askTarget(report: Report, now: number): Promise<number | undefined> {
  const { budget, window } = report;
  const text = await vscode.window.showInputBox(
    keptOpen({
      title: `${TITLE} (1/2)`,
      prompt: `The servers take ${tokenFormat(report).words(now)} now. How many may they take?`,
      value: budget ? formatCount(budget.limit) : '10%',
      validateInput: (value: string) =>
        parseAmount(value) ? null : 'Enter tokens such as 15k, or a share of the window such as 10%.',
    }),
  );
  const amount = parseAmount(text ?? '');
  return amount ? amountInTokens(amount, window) : undefined;
}

async function askKeep(report: Report): Promise<ToolRef[] | undefined> {
  const items = activeRows(report)
    .flatMap(({ id, label, cost }) =>
      (cost?.tools ?? []).filter(isOn).map((tool) => ({ server: id, label, tool })),
    )
    .sort((a, b) => b.tool.tokens - a.tool.tokens)
    .map(({ server, label, tool }) => ({
      ref: { server, tool: tool.name },
      label: literal(tool.name),
      description: `${literal(label)} · ${tokenFormat(report).words(tool.tokens)}`,
    }));
  const kept = await vscode.window.showQuickPick(items, {
    title: `${TITLE} (2/2)`,
    placeHolder: 'Tick the tools to keep. The rest are cut by size alone',
    canPickMany: true,
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  return kept?.map(({ ref }) => ref);
}
