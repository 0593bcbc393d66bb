import * as vscode from 'vscode';
import { Plans } from './actions/plans';
import { Runs } from './actions/runs';
import { SignIn } from './actions/sign-in';
import { registerAgentServer } from './agent-server';
import { annotateConfigFiles } from './config-files/annotate';
import { Panel } from './panel/panel';
import { registerCommands } from './register-commands';
import { showStatus } from './status/status-bar';
import { ReadOnlyDocuments } from './ui/read-only-documents';
import { reloadOnChanges } from './weighing/reload-on-changes';
import { TranscriptScans } from './weighing/transcript-scans';
import { Weigher } from './weighing/weigher';
import { Answers } from './window/answers';
import { Choices } from './window/choices';
import { EditorLenses } from './window/editor-lenses';
import { EditorTools } from './window/editor-tools';
import { SetupReader } from './window/setup-reader';

/** Wires the views to one report, and returns without waiting for it. */
export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('MCP Tare', { log: true });
  const answers = new Answers(context);
  const tools = new EditorTools();
  const lenses = new EditorLenses();
  const choices = new Choices(context.workspaceState, context.globalState);
  const setup = new SetupReader(context, answers, choices, tools, lenses, log);
  const weigher = new Weigher(context, setup, log);
  const scans = new TranscriptScans(weigher, log);
  const documents = new ReadOnlyDocuments();
  const services = {
    weigher,
    runs: new Runs(weigher),
    signIn: new SignIn(weigher, log, context.extension.id),
    scans,
    documents,
    plans: new Plans(weigher, documents),
    answers,
    choices,
    log,
    ticks: { areUnapplied: false },
  };
  const panel = new Panel(context.extensionUri, services);

  context.subscriptions.push(
    weigher,
    scans,
    tools,
    lenses,
    panel,
    documents,
    showStatus(weigher),
    annotateConfigFiles(weigher, () => {
      tools.check();
      void lenses.check();
    }),
    registerCommands(services, panel),
    reloadOnChanges(weigher, setup, choices, [tools.onDidChange, lenses.onDidChange]),
    registerAgentServer(context),
    log,
  );
  void weigher.start().then(() => scans.catchUp());
}
