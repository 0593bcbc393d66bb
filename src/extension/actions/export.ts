import { homedir } from 'node:os';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { explainFileError } from '../../core/files/file-error';
import { writeWhole } from '../../core/files/write-whole';
import { keptOpen } from '../ui/focus';
import { literal } from '../ui/literal';
import type { Services } from './services';

const FORMATS = [
  { format: 'html', ending: 'html', label: 'HTML', description: 'One file with the treemap, to pass around' },
  { format: 'markdown', ending: 'md', label: 'Markdown', description: 'For a pull request or an issue' },
  { format: 'json', ending: 'json', label: 'JSON', description: 'The same as mcp-tare --json' },
] as const;

export async function exportReport({ weigher, ticks }: Services, format?: string): Promise<void> {
  const chosen =
    FORMATS.find((known) => known.format === format) ??
    (await vscode.window.showQuickPick(
      FORMATS,
      keptOpen({ title: 'Export Report', placeHolder: 'Choose a format' }),
    ));
  if (!chosen) return;
  const project = vscode.workspace.workspaceFolders?.[0]?.uri;
  const folder = project ?? vscode.Uri.file(homedir());
  const target = await vscode.window.showSaveDialog({
    title: 'Export Report',
    defaultUri: vscode.Uri.joinPath(folder, `mcp-context-budget.${chosen.ending}`),
    filters: { [chosen.label]: [chosen.ending] },
  });
  if (!target) return;
  await save(
    target,
    await weigher.ask((worker) => worker.render(chosen.format, project?.fsPath, ticks.areUnapplied)),
  );

  // A browser cannot reach a file on a remote machine.
  const isForBrowser = chosen.format === 'html' && vscode.env.remoteName === undefined;
  void vscode.window
    .showInformationMessage(
      literal(
        `Exported ${basename(target.path)}${ticks.areUnapplied ? ', without the ticks that are not applied' : ''}.`,
      ),
      'Open',
    )
    .then(async (choice) => {
      if (choice)
        await (isForBrowser ? vscode.env.openExternal(target) : vscode.window.showTextDocument(target));
    });
}

async function save(target: vscode.Uri, text: string): Promise<void> {
  if (target.scheme !== 'file') return vscode.workspace.fs.writeFile(target, Buffer.from(text));
  await writeWhole(target.fsPath, text).catch((error: unknown) => {
    throw new Error(`${target.fsPath} cannot be written. ${explainFileError(error)}`);
  });
}
