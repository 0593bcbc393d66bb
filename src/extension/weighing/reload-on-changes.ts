import * as vscode from 'vscode';
import { currentMachine } from '../../core/base/machine';
import { lastAdditionTo, storeFolder } from '../../core/store/store-folder';
import type { PanelState } from '../../model/panel-protocol';
import { fileKey } from '../window/file-key';
import type { Weigher } from './weigher';
import { ConfigWatcher } from '../window/config-watcher';
import type { EditorTools } from '../window/editor-tools';
import type { SetupReader } from '../window/setup-reader';

/** A window that was left alone for this long catches up with what has fallen due. */
const STALE_MS = 3_600_000;

/** Keeps the report in step with everything that it is made from. Nothing here polls. */
export function reloadOnChanges(weigher: Weigher, setup: SetupReader, tools: EditorTools): vscode.Disposable {
  const reload = (): void => void weigher.reload();
  const watcher = new ConfigWatcher(async () => {
    const before = outlineOf(weigher.state);
    await weigher.reload();
    return outlineOf(weigher.state) !== before;
  });
  let watched = new Set<string>();
  let loadedAt = Date.now();

  return vscode.Disposable.from(
    watcher,
    weigher.onDidLoad(({ paths, readAt }) => {
      loadedAt = readAt;
      watched = new Set(paths.files.map(fileKey));
      void watcher.watch(paths, readAt);
    }),
    tools.onDidChange(reload),
    vscode.workspace.onDidGrantWorkspaceTrust(reload),
    vscode.workspace.onDidChangeWorkspaceFolders(reload),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (setup.isAffectedBy(event)) reload();
    }),
    // The user's own save shows at once, even where the watcher holds back or cannot see.
    vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      if (watched.has(fileKey(uri.fsPath))) reload();
    }),
    vscode.window.onDidChangeWindowState(async ({ focused }) => {
      if (!focused) return;
      // Another window, or the CLI, may have approved or weighed a server meanwhile.
      const addedAt = await lastAdditionTo(storeFolder(currentMachine()));
      if (Date.now() - loadedAt > STALE_MS || (loadedAt < addedAt && addedAt <= Date.now())) reload();
    }),
  );
}

/** What an edit to a config shows in, and a client's own bookkeeping does not. */
function outlineOf({ report }: PanelState): string {
  const rows = report?.servers.map(({ id, status, tokens, launch }) => [id, status, tokens, launch]);
  return JSON.stringify([rows, report?.problems.map(({ message }) => message)]);
}
