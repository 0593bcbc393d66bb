import * as vscode from 'vscode';
import { currentMachine } from '../../core/base/machine';
import type { AskEditor } from '../../core/inventory/ask-editor';
import type { ClientId } from '../../model/basis';
import { messageOf } from '../../model/format';
import type { JsonObject } from '../../model/json';
import type { WindowSetup } from '../../worker/window-engine';
import { literal } from '../ui/literal';
import type { Answers } from './answers';
import type { Choices } from './choices';
import { configuration, openSettings } from './configuration';
import type { EditorLenses } from './editor-lenses';
import type { EditorTools } from './editor-tools';
import { editorVariable } from './editor-variables';
import { type Declarations, type ParsedSettings, parseSettings } from './parse-settings';
import { readProxySettings } from './proxy-settings';

const CHAT_SETTINGS = ['mcp', 'plugins', 'pluginLocations'];

/** Gathers all that the worker needs to know about this window. */
export class SetupReader {
  private complaints: string[] = [];
  private variables: string[] = [];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly answers: Answers,
    private readonly choices: Choices,
    private readonly tools: EditorTools,
    private readonly lenses: EditorLenses,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  async read(lastClient: ClientId | null): Promise<{ setup: WindowSetup; refreshAfterHours: number }> {
    const inputs = await this.readInputs();
    const { settings, refreshAfterHours } = this.readSettings();
    const folders = (vscode.workspace.workspaceFolders ?? [])
      .filter(({ uri }) => uri.scheme === 'file')
      .map(({ name, uri }) => ({ name, path: uri.fsPath }));
    const context = { machine: currentMachine(), folders, inputs };
    const setup = {
      context,
      editor: this.readEditor(),
      settings: {
        ...settings,
        client: this.choices.client ?? settings.client,
        pickedModels: this.choices.models,
      },
      overProject: this.choices.client ? ['client' as const] : [],
      followsAgent: this.choices.followsAgent,
      lastClient,
      trusted: vscode.workspace.isTrusted,
      editorTools: this.tools.read(),
    };
    return { setup, refreshAfterHours };
  }

  /** What the worker asks once it has read the configs. */
  readonly answer: AskEditor = async ({ variables, files }) => {
    this.variables = variables;
    return {
      variables: Object.fromEntries(variables.map((name) => [name, editorVariable(name)])),
      lenses: await this.lenses.read(files),
      tools: this.tools.read(),
    };
  };

  isAffectedBy(event: vscode.ConfigurationChangeEvent): boolean {
    const referred = this.variables.flatMap((name) => /^config:(.+)/.exec(name)?.[1] ?? []);
    return ['mcpTare', 'http', ...CHAT_SETTINGS.map((name) => `chat.${name}`), ...referred].some((name) =>
      event.affectsConfiguration(name),
    );
  }

  private readEditor(): WindowSetup['editor'] {
    const { workspaceFile, workspaceFolders } = vscode.workspace;
    const chat = vscode.workspace.getConfiguration('chat');
    const settings = { chat: Object.fromEntries(CHAT_SETTINGS.map((name) => [name, chat.get(name)])) };
    return {
      product: `${vscode.env.appName} ${vscode.env.uriScheme}`,
      version: vscode.version,
      folders: {
        globalStorage: this.context.globalStorageUri.fsPath,
        workspaceStorage: this.context.storageUri?.fsPath ?? null,
        workspaceUri: (workspaceFile ?? workspaceFolders?.[0]?.uri)?.toString() ?? null,
      },
      workspaceFile: workspaceFile?.scheme === 'file' ? workspaceFile.fsPath : null,
      // The editor hands out proxies, which cannot be sent to another process.
      settings: JSON.parse(JSON.stringify(settings)) as JsonObject,
      proxySettings: readProxySettings(),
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
        .then((choice) => choice && openSettings(`mcpTare.${name}`));
    }
    this.complaints = parsed.complaints.map(({ message }) => message);
    return parsed;
  }
}
