import * as vscode from 'vscode';
import type { EditorContext } from '../../core/config/entry';
import { currentMachine } from '../../core/base/machine';
import { messageOf } from '../../model/format';
import type { JsonObject } from '../../model/json';
import type { WorkerSetup } from '../../worker/protocol';
import { literal } from '../ui/literal';
import type { Answers } from './answers';
import { configuration, openSettings } from './configuration';
import type { EditorTools } from './editor-tools';
import { editorVariable } from './editor-variables';
import { type Declarations, type ParsedSettings, parseSettings } from './parse-settings';
import { clientOfEditor, findUserFolders } from './which-editor';

const VARIABLES_KEY = 'editorVariables';
const CHAT_SETTINGS = [
  'access',
  'enabled',
  'allowedServers',
  'deniedServers',
  'collisionBehavior',
  'discovery.enabled',
].map((name) => `chat.mcp.${name}`);

/** Gathers all that the worker needs to know about this window. */
export class SetupReader {
  private complaints: string[] = [];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly answers: Answers,
    private readonly tools: EditorTools,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  async read(): Promise<{ setup: WorkerSetup; refreshAfterHours: number }> {
    const [editor, inputs] = await Promise.all([this.readEditor(), this.readInputs()]);
    const { settings, refreshAfterHours } = this.readSettings();
    const folders = (vscode.workspace.workspaceFolders ?? [])
      .filter(({ uri }) => uri.scheme === 'file')
      .map(({ name, uri }) => ({ name, path: uri.fsPath }));
    const context = { machine: currentMachine(), folders, inputs, editor };
    const setup = { context, settings, trusted: vscode.workspace.isTrusted, editorTools: this.tools.read() };
    return { setup, refreshAfterHours };
  }

  /** Remembers which variables the configs use. True when one of them was missing from the last setup. */
  async learnVariables(names: string[]): Promise<boolean> {
    const known = this.variables;
    const hasNew = names.some((name) => !known.includes(name));
    if (hasNew || names.length !== known.length)
      await this.context.workspaceState.update(VARIABLES_KEY, names);
    return hasNew;
  }

  isAffectedBy(event: vscode.ConfigurationChangeEvent): boolean {
    const referred = this.variables.flatMap((name) => /^config:(.+)/.exec(name)?.[1] ?? []);
    return ['mcpTare', ...CHAT_SETTINGS, ...referred].some((name) => event.affectsConfiguration(name));
  }

  private get variables(): string[] {
    return this.context.workspaceState.get(VARIABLES_KEY, []);
  }

  private async readEditor(): Promise<EditorContext> {
    const { workspaceFile, workspaceFolders } = vscode.workspace;
    const workspaceUri = (workspaceFile ?? workspaceFolders?.[0]?.uri)?.toString() ?? null;
    const all = vscode.workspace.getConfiguration();
    const settings = Object.fromEntries(CHAT_SETTINGS.map((name) => [name, all.get(name)]));
    return {
      ...(await findUserFolders(this.context.globalStorageUri.fsPath, workspaceUri)),
      client: clientOfEditor(vscode.env.appName, vscode.env.uriScheme),
      workspaceFile: workspaceFile?.scheme === 'file' ? workspaceFile.fsPath : null,
      variables: Object.fromEntries(this.variables.map((name) => [name, editorVariable(name)])),
      // The editor hands out proxies, which cannot be sent to another process.
      settings: JSON.parse(JSON.stringify(settings)) as JsonObject,
    };
  }

  private async readInputs(): Promise<Record<string, string>> {
    try {
      return await this.answers.read();
    } catch (error) {
      // A locked keychain costs only the servers that need an answer.
      this.log.warn(`The saved answers to inputs could not be read: ${messageOf(error)}`);
      return {};
    }
  }

  private readSettings(): ParsedSettings {
    const manifest = this.context.extension.packageJSON as {
      contributes: { configuration: { properties: Declarations } };
    };
    const parsed = parseSettings(
      (name) => configuration().get(name),
      manifest.contributes.configuration.properties,
    );
    for (const { name, message } of parsed.complaints) {
      if (this.complaints.includes(message)) continue;
      this.log.warn(message);
      void vscode.window
        .showWarningMessage(literal(message), 'Open Setting')
        .then((choice) => choice && openSettings(name));
    }
    this.complaints = parsed.complaints.map(({ message }) => message);
    return parsed;
  }
}
