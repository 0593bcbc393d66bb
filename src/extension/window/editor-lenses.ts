import { setTimeout as pause } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { within } from '../../core/base/wait';
import type { EditorLens } from '../../core/clients/kit/client';
import { statsOf } from '../../core/files/paths';
import { showsFile } from './file-key';

const ANSWER_MS = 2_000;
/** A server's tools reach the editor's list a moment after its lens has counted them. */
const LIST_DELAY_MS = 1_000;
/** For this long after its file has changed, a server may still be running as it was configured before. */
const STOP_MS = 5_000;

/** The editor's own CodeLenses in its config files. They are the only way to learn which servers it has running or disabled. */
export class EditorLenses implements vscode.Disposable {
  private files: string[] = [];
  private known: EditorLens[] = [];
  private asking = 0;
  private laterCheck: NodeJS.Timeout | undefined;
  private readonly changed = new vscode.EventEmitter<void>();

  readonly onDidChange = this.changed.event;

  async read(files: string[]): Promise<EditorLens[]> {
    const countsIn = (lenses: EditorLens[]): number => lenses.filter(({ command }) => command === '').length;
    const before = countsIn(this.known);
    this.files = files;
    const lenses = (this.known = await this.ask());
    if (countsIn(lenses) > before) await pause(LIST_DELAY_MS);
    return lenses;
  }

  /** Asking for lenses calls this extension's provider too, which must not lead to asking again. */
  async check(): Promise<void> {
    if (this.asking === 0 && !isDeepStrictEqual(statesOf(await this.ask()), statesOf(this.known)))
      this.changed.fire();
  }

  dispose(): void {
    clearTimeout(this.laterCheck);
    this.changed.dispose();
  }

  private async ask(): Promise<EditorLens[]> {
    this.asking++;
    // A file that cannot be opened, or an editor without these lenses, tells nothing.
    const lenses = await Promise.all(
      this.files.map((file) =>
        within(
          ANSWER_MS,
          lensesIn(file).catch(() => []),
        ),
      ),
    );
    this.asking--;
    const all = lenses.flatMap((own) => own ?? []);
    const isTooEarly = ({ file, title }: EditorLens): boolean =>
      title.startsWith('$(check)') && Math.abs(Date.now() - (statsOf(file)?.mtimeMs ?? 0)) < STOP_MS;
    clearTimeout(this.laterCheck);
    if (all.some(isTooEarly)) this.laterCheck = setTimeout(() => void this.check(), STOP_MS);
    return all.filter((lens) => !isTooEarly(lens));
  }
}

/** Without the lines, which move as the user types. */
function statesOf(lenses: readonly EditorLens[]): unknown[] {
  return lenses.map(({ title, argument }) => [title, argument]);
}

async function lensesIn(file: string): Promise<EditorLens[]> {
  const open = vscode.workspace.textDocuments.find((document) => showsFile(document, file));
  const { uri } = open ?? (await vscode.workspace.openTextDocument(vscode.Uri.file(file)));
  const lenses = await vscode.commands.executeCommand<vscode.CodeLens[] | undefined>(
    'vscode.executeCodeLensProvider',
    uri,
  );
  return (lenses ?? []).flatMap(({ range, command }) => {
    if (!command || !/^(workbench\.mcp\.|$)/.test(command.command)) return [];
    const argument: unknown = command.arguments?.[0];
    return {
      file,
      line: range.start.line,
      title: command.title,
      command: command.command,
      argument: typeof argument === 'string' ? argument : null,
    };
  });
}
