import * as vscode from 'vscode';

const SCHEME = 'mcp-tare';

/** Texts that the editor shows without a file behind them: the two sides of a diff. */
export class ReadOnlyDocuments implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly registration = vscode.Disposable.from(
    this.changed,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: (uri) =>
        this.texts.get(uri.query) ??
        'This text was not kept when the window closed. Open it again from MCP Tare.',
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      if (uri.scheme === SCHEME) this.texts.delete(uri.query);
    }),
  );

  /** The ending of `name` chooses the language. */
  add(name: string, text: string): vscode.Uri {
    const query = crypto.randomUUID();
    this.texts.set(query, text);
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query });
  }

  /** Changes a text that is still open. */
  update(uri: vscode.Uri, text: string): void {
    if (!this.texts.has(uri.query)) return;
    this.texts.set(uri.query, text);
    this.changed.fire(uri);
  }

  dispose(): void {
    this.registration.dispose();
  }
}
