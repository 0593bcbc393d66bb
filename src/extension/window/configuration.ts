import * as vscode from 'vscode';
import type { SettingName } from './parse-settings';

export function configuration(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('mcpTare');
}

/** Changes the user's setting, unless the workspace has its own, which would hide the change. */
export async function updateSetting(name: SettingName, value: unknown): Promise<void> {
  const isInWorkspace = configuration().inspect(name)?.workspaceValue !== undefined;
  const { Workspace, Global } = vscode.ConfigurationTarget;
  await configuration().update(name, value, isInWorkspace ? Workspace : Global);
}

/** By a setting's full name. */
export async function openSettings(name = 'mcpTare.'): Promise<void> {
  await vscode.commands.executeCommand('workbench.action.openSettings', name);
}
