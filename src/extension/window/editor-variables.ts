import { basename, dirname, extname, parse, relative } from 'node:path';
import * as vscode from 'vscode';
import type { ActiveFileVariable } from '../../core/clients/vscode/variables';

/** The value of a `${name}` that only a running editor knows, or null when it has none. */
export function editorVariable(name: string): string | null {
  const [, kind = name, argument = ''] = /^(\w+):(.*)$/s.exec(name) ?? [];
  switch (kind) {
    case 'config':
      return settingText(argument);
    case 'extensionInstallFolder':
      return vscode.extensions.getExtension(argument)?.extensionPath ?? null;
    case 'execPath':
      return process.execPath;
    case 'execInstallFolder':
      return dirname(process.execPath);
    default:
      return vscode.workspace.isTrusted ? (activeFileVariables().get(kind) ?? null) : null;
  }
}

function settingText(name: string): string | null {
  const settings = vscode.workspace.getConfiguration(undefined, vscode.workspace.workspaceFolders?.[0]);
  const scopes = settings.inspect(name);
  // An untrusted workspace has no say in what one of the user's own entries runs.
  const value: unknown = vscode.workspace.isTrusted
    ? settings.get(name)
    : (scopes?.globalValue ?? scopes?.defaultValue);
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : null;
}

function activeFileVariables(): Map<string, string | undefined> {
  // The panel is no text editor, so while it has the focus the file beside it counts.
  const editor = vscode.window.activeTextEditor ?? vscode.window.visibleTextEditors[0];
  if (editor?.document.uri.scheme !== 'file') return new Map();
  const { document, selection } = editor;
  const file = document.uri.fsPath;
  const folder = vscode.workspace.getWorkspaceFolder(document.uri)?.uri.fsPath;
  return new Map(
    Object.entries({
      file,
      fileBasename: basename(file),
      fileBasenameNoExtension: parse(file).name,
      fileDirname: dirname(file),
      fileDirnameBasename: basename(dirname(file)),
      fileExtname: extname(file),
      fileWorkspaceFolder: folder,
      fileWorkspaceFolderBasename: folder && basename(folder),
      relativeFile: folder ? relative(folder, file) : file,
      relativeFileDirname: folder ? relative(folder, dirname(file)) || '.' : dirname(file),
      lineNumber: String(selection.active.line + 1),
      columnNumber: String(selection.active.character + 1),
      selectedText: selection.isEmpty ? undefined : document.getText(selection),
    } satisfies Record<ActiveFileVariable, unknown>),
  );
}
