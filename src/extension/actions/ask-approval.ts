import { homedir } from 'node:os';
import { sep } from 'node:path';
import * as vscode from 'vscode';
import type { ServerRow } from '../../model/report';
import { literal } from '../ui/literal';

interface Item extends vscode.QuickPickItem {
  row: ServerRow;
}

/** One list of what would run, all ticked. Resolves with the rows that are ticked and on show. */
export function askApproval(rows: readonly ServerRow[]): Promise<ServerRow[]> {
  const picker = vscode.window.createQuickPick<Item>();
  picker.title = 'Start these servers to weigh them?';
  picker.placeholder = 'This also allows re-weighing in the background';
  picker.canSelectMany = true;
  picker.ignoreFocusOut = true;
  picker.matchOnDetail = true;
  const all = rows.map(itemOf);
  picker.selectedItems = picker.items = all;
  // The editor does not tell which rows its own filter hides, and leaves them ticked. So the filter is ours.
  const unticked = new Set<Item>();
  picker.onDidChangeValue((typed) => {
    for (const item of picker.items) {
      if (picker.selectedItems.includes(item)) unticked.delete(item);
      else unticked.add(item);
    }
    picker.items = matching(all, typed);
    picker.selectedItems = picker.items.filter((item) => !unticked.has(item));
  });
  return new Promise((resolve) => {
    picker.onDidTriggerItemButton(({ item }) => showInFull(item.row));
    picker.onDidAccept(() => {
      resolve(picker.selectedItems.filter((item) => picker.items.includes(item)).map(({ row }) => row));
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve([]);
      picker.dispose();
    });
    picker.show();
  });
}

/** By name, or else by command line, as many commands share a folder that is called like one of the servers. */
function matching(items: readonly Item[], typed: string): Item[] {
  const holds = (text = ''): boolean => text.toLowerCase().includes(typed.trim().toLowerCase());
  const named = items.filter(({ label }) => holds(label));
  return named.length > 0 ? named : items.filter(({ detail }) => holds(detail));
}

function itemOf(row: ServerRow): Item {
  const { cautions = [], target = '', envNames = [], headerNames = [] } = row.launch ?? {};
  const supplied = [...envNames, ...headerNames];
  const facts = [
    ...new Set(row.sources.map(({ file }) => vscode.workspace.asRelativePath(file))),
    ...(startsInWorkspace(row) ? ['starts in this project'] : []),
    ...(supplied.length > 0 ? [`with ${supplied.join(', ')}`] : []),
  ];
  // The line may end before the second caution begins.
  const warning =
    cautions.length === 0 ? '' : `$(warning) ${cautions.length > 1 ? `${cautions.length} cautions: ` : ''}`;
  return {
    row,
    alwaysShow: true,
    label: literal(row.id),
    description: warning + literal(shorten([...cautions, ...facts].join(' · '))),
    detail: literal(shorten(target)),
    buttons: [{ iconPath: new vscode.ThemeIcon('eye'), tooltip: 'Show in Full' }],
  };
}

function startsInWorkspace({ launch }: ServerRow): boolean {
  const folder = launch?.cwd && vscode.workspace.getWorkspaceFolder(vscode.Uri.file(launch.cwd));
  return vscode.workspace.isTrusted && Boolean(folder);
}

/** A row has room for about 90 characters, which full paths would use up. */
function shorten(text: string): string {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const inFolder =
    folders.length === 1 ? text.replaceAll(`${folders[0]?.uri.fsPath ?? ''}${sep}`, `.${sep}`) : text;
  return inFolder.replaceAll(`${homedir()}${sep}`, `~${sep}`);
}

async function showInFull({ id, launch, sources, transport }: ServerRow): Promise<void> {
  if (!launch) return;
  const lines = [
    `${transport === 'stdio' ? 'Runs' : 'Contacts'}: ${launch.target}`,
    launch.cwd !== null &&
      `In: ${launch.inEmptyFolder && !vscode.workspace.isTrusted ? 'an empty folder' : launch.cwd}`,
    launch.envNames.length > 0 && `Variables: ${launch.envNames.join(', ')}`,
    launch.headerNames.length > 0 && `Headers: ${launch.headerNames.join(', ')}`,
    ...launch.cautions,
    ...sources.map(({ clientName, file, line }) => `From ${clientName}: ${file}:${line}`),
  ];
  const detail = lines.flatMap((line) => (line ? literal(line) : [])).join('\n\n');
  await vscode.window.showInformationMessage(literal(id), { modal: true, detail });
}
