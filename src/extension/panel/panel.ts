import { type BirpcReturn, createBirpc } from 'birpc';
import * as vscode from 'vscode';
import { messageOf } from '../../model/format';
import { isObject } from '../../model/json';
import type { PanelHost, PanelPage, PanelTab } from '../../model/panel-protocol';
import { NO_PARTS, type ReportParts, updateFrom } from '../../model/report-parts';
import type { Review } from '../../model/review';
import type { Services } from '../actions/services';
import { panelCalls } from './calls';
import { loadPage } from './page';

type Page = BirpcReturn<PanelPage, PanelHost>;

const VIEW_TYPE = 'mcpTare.panel';

/** The one Context Budget tab. Its page is destroyed while hidden, and says `ready` each time it is back. */
export class Panel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | null = null;
  private page: Page | null = null;
  /** The parts of the report that the page has. Null while there is no page to tell. */
  private sent: ReportParts | null = null;
  /** What the page has yet to be told. The state is not among it, as only the latest matters. */
  private unsent: ((page: Page) => Promise<void>)[] = [];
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
    if (target) this.tell((page) => page.reveal(target.tab, target.server));
  }

  /** Null is a review that the user has called off. */
  review(review: Review | null): void {
    if (!review) return;
    this.show(null);
    this.tell((page) => page.review(review));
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
    const subscriptions = [
      weigher.keepWorker(),
      // Reading a large report and passing it on each take a while, so they do not share a task.
      weigher.onDidChange(() => setImmediate(() => this.sendState())),
      panel.onDidChangeViewState(() => (this.sent = panel.visible ? this.sent : null)),
    ];
    this.page = this.connect(panel.webview, subscriptions);
    panel.onDidDispose(() => {
      vscode.Disposable.from(...subscriptions).dispose();
      this.services.ticks.areUnapplied = false;
      void this.services.plans.end();
      [this.panel, this.page, this.sent, this.unsent] = [null, null, null, []];
    });
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media', 'icon.png');
    loadPage(panel.webview, this.extensionUri);
  }

  private connect(webview: vscode.Webview, subscriptions: vscode.Disposable[]): Page {
    const calls: PanelHost = {
      ...panelCalls(this.services, {
        review: (review) => this.review(review),
        focus: () => this.panel?.active && this.panel.reveal(),
        trimApplied: (client) => this.tell((page) => page.trimApplied(client)),
      }),
      ready: () => {
        this.sent = NO_PARTS;
        void this.page?.recall(this.services.choices.preferences);
        this.sendState();
        this.services.scans.catchUp();
        for (const news of this.unsent.splice(0)) this.tell(news);
      },
    };
    return createBirpc<PanelPage, PanelHost>(calls, {
      eventNames: ['showState', 'reveal', 'recall', 'review', 'trimApplied'],
      on: (receive) =>
        webview.onDidReceiveMessage((data) => isObject(data) && receive(data), null, subscriptions),
      post: (message) => this.panel?.webview === webview && webview.postMessage(message),
      // An error does not survive as JSON, so its message stands for it.
      serialize: (message: { e?: unknown }) =>
        message.e ? { ...message, e: messageOf(message.e) } : message,
      resolver:
        (name, call) =>
        async (...args: unknown[]) => {
          // The schemas are built on first use, which keeps them out of start-up.
          const checked = (await import('./check-arguments')).checkArguments(name, args);
          if (checked && Object.hasOwn(calls, name)) return call(...checked);
          this.services.log.warn('The panel sent a message that is not in its protocol. It was ignored.');
          throw new Error('The extension does not know this call.');
        },
    });
  }

  private sendState(): void {
    if (!this.sent) return;
    const {
      parts,
      state: { trusted, remote, failure },
    } = this.services.weigher;
    void this.page?.showState({ trusted, remote, failure }, parts && updateFrom(this.sent, parts));
    this.sent = parts ?? NO_PARTS;
  }

  private tell(news: (page: Page) => Promise<void>): void {
    if (this.page) {
      if (this.sent) void news(this.page);
      else this.unsent.push(news);
    }
  }
}
