import * as vscode from 'vscode';
import { currentMachine } from '../../core/base/machine';
import type { Discovery } from '../../core/config/entry';
import { readDatabase } from '../../core/files/read-database';
import { lastAdditionTo, storeFolder } from '../../core/store/store-folder';
import type { PanelState } from '../../model/panel-protocol';
import { type Choices, MODEL_SETTINGS } from '../window/choices';
import { ConfigWatcher } from '../window/config-watcher';
import { fileKey } from '../window/file-key';
import type { SetupReader } from '../window/setup-reader';
import type { Weigher } from './weigher';

/** A window that was left alone for this long catches up with what has fallen due. */
const STALE_MS = 3_600_000;

/** Keeps the report in step with everything that it is made from. */
export function reloadOnChanges(
  weigher: Weigher,
  setup: SetupReader,
  choices: Choices,
  editorEvents: vscode.Event<void>[],
): vscode.Disposable {
  const reload = (): void => void weigher.reload();
  const watcher = new ConfigWatcher(async () => {
    const before = outlineOf(weigher.state);
    await weigher.reload();
    return outlineOf(weigher.state) !== before;
  });
  // The editor writes to its databases all the time, so the worker hears only of a change to the switches.
  let databases: Discovery['watch']['databases'] = [];
  let switches = '';
  const haveSwitchesChanged = async (): Promise<boolean> => {
    const before = switches;
    switches = JSON.stringify(await Promise.all(databases.map(({ file, keys }) => readDatabase(file, keys))));
    return switches !== before;
  };
  const databaseWatcher = new ConfigWatcher(async () => {
    if (await haveSwitchesChanged()) reload();
    return true;
  });
  let watched = new Set<string>();
  let loadedAt = Date.now();

  return vscode.Disposable.from(
    watcher,
    databaseWatcher,
    weigher.onDidLoad(({ paths, readAt }) => {
      loadedAt = readAt;
      watched = new Set(paths.files.map(fileKey));
      void watcher.watch(paths, readAt);
      databases = paths.databases;
      void databaseWatcher.watch(
        { files: databases.flatMap(({ file }) => [file, `${file}-wal`]), folders: [] },
        readAt,
      );
      // An agent that is written again later has not been chosen in Chat.
      const client = weigher.state.report?.clientInfo;
      if (client?.trim === 'agent' && !client.agent && choices.followsAgent) void choices.followAgent(false);
    }),
    ...editorEvents.map((event) => event(reload)),
    vscode.workspace.onDidGrantWorkspaceTrust(reload),
    vscode.workspace.onDidChangeWorkspaceFolders(reload),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('mcpTare.client')) void choices.chooseClient(undefined);
      if (MODEL_SETTINGS.some((name) => event.affectsConfiguration(`mcpTare.${name}`)))
        void choices.forgetModels();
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
