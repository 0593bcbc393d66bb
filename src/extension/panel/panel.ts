import * as vscode from 'vscode';
import type { PanelTab, ToPanel } from '../../model/panel-protocol';
import { attempt, type Services } from '../actions/services';
import { loadPage } from './page';
import { respond } from './calls';

const VIEW_TYPE = 'mcpTare.panel';

/** The one Context Budget tab. Its page is destroyed while hidden, and says `ready` each time it is back. */
export class Panel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | null = null;
  private isReady = false;
  /** What the page has yet to be told. The state is not among it, as only the latest matters. */
  private unsent: ToPanel[] = [];
  private readonly serializer = vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
    deserializeWebviewPanel: (panel) => {
      this.adopt(panel);
      return Promise.resolve();
    },
  });

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly services: Services,
  ) {}

  show(target: { tab: PanelTab; server: string | null } | null): void {
    if (this.panel) this.panel.reveal();
    else
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'MCP Context Budget', vscode.ViewColumn.Active));
    if (target) this.send({ type: 'reveal', ...target });
  }

  /** The tab is left open, so that the editor restores it with the window. */
  dispose(): void {
    this.serializer.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    // A restored tab is handed over only once it is shown, by when another may have been opened.
    this.panel?.dispose();
    this.panel = panel;
    const { weigher } = this.services;
    const subscriptions = vscode.Disposable.from(
      weigher.keepWorker(),
      // Reading a large report and passing it on each take a while, so they do not share a task.
      weigher.onDidChange(() => setImmediate(() => this.sendState())),
      panel.webview.onDidReceiveMessage((data: unknown) => attempt(this.services, () => this.receive(data))),
      panel.onDidChangeViewState(() => (this.isReady &&= panel.visible)),
    );
    panel.onDidDispose(() => {
      subscriptions.dispose();
      this.panel = null;
      this.isReady = false;
      this.unsent = [];
    });
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media', 'icon.png');
    loadPage(panel.webview, this.extensionUri);
  }

  private async receive(data: unknown): Promise<void> {
    // The schemas are built on first use, which keeps them out of start-up.
    const message = (await import('./parse-message')).parseMessage(data);
    if (!message) {
      this.services.log.warn('The panel sent a message that is not in its protocol. It was ignored.');
    } else if (message.type === 'ready') {
      this.isReady = true;
      this.sendState();
      for (const unsent of this.unsent.splice(0)) this.send(unsent);
    } else {
      await respond(this.services, message, (reply) => this.send(reply));
    }
  }

  private sendState(): void {
    if (this.isReady) this.send({ type: 'state', state: this.services.weigher.state });
  }

  private send(message: ToPanel): void {
    if (this.isReady) void this.panel?.webview.postMessage(message);
    // A new page numbers its queries afresh, so an old answer must not reach it.
    else if (this.panel && !('id' in message)) this.unsent.push(message);
  }
}
