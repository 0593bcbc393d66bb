import * as vscode from 'vscode';
import type { ClientId } from '../../model/basis';
import type { ToolCost } from '../../model/cost';
import { plural } from '../../model/format';
import type { ServerRow } from '../../model/report';
import type { Review } from '../../model/review';
import {
  describeChoices,
  type OptionChoices,
  type ServerOption,
  type ServerOptions,
} from '../../model/server-options';
import { activeRows, sum } from '../../model/totals';
import { keptOpen } from '../ui/focus';
import { literal } from '../ui/literal';
import { switchToClient } from './choose-client';
import { pickServer } from './pick-server';
import type { Services } from './services';

const TITLE = 'Try a Server’s Options';

/** Asks which of a server's own options to set, and weighs it with them once the user agrees. Null if they do not. */
export async function tryOptions(services: Services, wanted?: ClientId, id?: string): Promise<Review | null> {
  const report = await switchToClient(services, wanted);
  const rows = activeRows(report).filter(({ options, cost }) => options && cost);
  const row =
    rows.find((own) => own.id === id) ??
    (await pickServer(rows, TITLE, 'MCP Tare knows no options for the servers that it has weighed.'));
  const { client } = report;
  if (!row?.options || client === null) return null;
  const choices = await askChoices(row, row.options);
  if (!choices || !(await approveTrial(row, row.options, choices))) return null;

  const goal = { kind: 'options', server: row.id, choices } as const;
  const progress = {
    location: vscode.ProgressLocation.Notification,
    title: literal(`Trying ${row.label}`),
    cancellable: true,
  };
  return vscode.window.withProgress(progress, async (_, token) => {
    token.onCancellationRequested(() => services.weigher.cancel().catch(() => null));
    await services.weigher
      .ask((worker) => worker.tryTrim(client, goal))
      .catch((error: unknown) => {
        if (!token.isCancellationRequested) throw error;
      });
    return token.isCancellationRequested ? null : { client, goal, fits: false };
  });
}

type Item = vscode.QuickPickItem & { option?: ServerOption; group?: string };

/** Only the options that would change. Null when there is none. */
async function askChoices(
  { label, cost }: ServerRow,
  { options }: ServerOptions,
): Promise<OptionChoices | null> {
  const items = options.flatMap((option): Item[] => {
    const { written, description, groups, chosen, isSet } = option;
    const separator = { label: written, kind: vscode.QuickPickItemKind.Separator };
    if (!groups)
      return [
        { ...separator, label: '' },
        { label: written, detail: description, picked: isSet, option },
      ];
    return [
      separator,
      ...groups.map((group) => ({
        label: group,
        description: describeCalls(group, cost?.tools ?? []),
        picked: chosen?.includes(group),
        option,
        group,
      })),
    ];
  });
  const picked = await vscode.window.showQuickPick(
    items,
    keptOpen({
      title: literal(`Options of ${label}`),
      placeHolder: 'Tick the groups of tools to keep, and untick the others',
      canPickMany: true as const,
    }),
  );
  if (!picked) return null;
  const changes = options.flatMap((option): [string, string[] | null][] => {
    const own = items.filter((item) => item.option === option);
    if (own.every((item) => picked.includes(item) === Boolean(item.picked))) return [];
    const ticked = own.filter((item) => picked.includes(item));
    const groups = ticked.flatMap(({ group }) => group ?? []);
    const { defaults } = option;
    if (groups.length === 0 && defaults.length > 0)
      throw new Error(`${label} needs at least one group. To drop it, untick the server in the panel.`);
    const isUsual = option.groups ? String(groups) === String(defaults) : ticked.length === 0;
    return [[option.id, isUsual ? null : groups]];
  });
  return changes.length > 0 ? Object.fromEntries(changes) : null;
}

/** The catalogue does not say which tools a group has, so only those that are named after it are counted. */
function describeCalls(group: string, tools: readonly ToolCost[]): string {
  const own = tools.filter(({ name }) => name === group || name.startsWith(`${group}_`));
  const calls = sum(own, ({ use }) => use?.callsAnywhere ?? 0);
  return calls > 0 ? plural(calls, 'call') : '';
}

async function approveTrial(
  { label, launch }: ServerRow,
  options: ServerOptions,
  choices: OptionChoices,
): Promise<boolean> {
  const detail = [
    `MCP Tare weighs it once ${describeChoices(options, choices)}, and shows which tools would go. No file changes until you apply that.`,
    `Without that change, it starts with: ${launch?.target ?? ''}`,
    ...(options.checked.version === null
      ? ['These options come from its documentation, and have not been checked against the server.']
      : []),
  ];
  const question = literal(`Start ${label} for a trial?`);
  const dialog = { modal: true, detail: detail.map(literal).join('\n\n') };
  return (await vscode.window.showInformationMessage(question, dialog, 'Start the Trial')) !== undefined;
}
