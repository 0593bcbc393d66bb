import * as vscode from 'vscode';
import { registerCommands } from './register-commands';
import { Runs } from './actions/runs';
import { registerAgentServer } from './agent-server';
import { annotateConfigFiles } from './config-files/annotate';
import { Panel } from './panel/panel';
import { ReadOnlyDocuments } from './ui/read-only-documents';
import { showStatus } from './status/status-bar';
import { Weigher } from './weighing/weigher';
import { Answers } from './window/answers';
import { EditorTools } from './window/editor-tools';
import { reloadOnChanges } from './weighing/reload-on-changes';
import { SetupReader } from './window/setup-reader';

/** Wires the views to one report, and returns without waiting for it. */
export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('MCP Tare', { log: true });
  const answers = new Answers(context);
  const tools = new EditorTools();
  const setup = new SetupReader(context, answers, tools, log);
  const weigher = new Weigher(context, setup, log);
  const documents = new ReadOnlyDocuments();
  const services = { weigher, runs: new Runs(weigher), documents, answers, log };
  const panel = new Panel(context.extensionUri, services);

  context.subscriptions.push(
    weigher,
    tools,
    panel,
    documents,
    showStatus(weigher),
    annotateConfigFiles(weigher, () => tools.check()),
    registerCommands(services, panel),
    reloadOnChanges(weigher, setup, tools),
    registerAgentServer(context),
    log,
  );
  void weigher.start();
}
