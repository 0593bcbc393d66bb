import * as vscode from 'vscode';
import { showBesidePanel } from './focus';

const SCHEME = 'mcp-tare';

/** Texts that the editor shows without a file behind them: diffs, definitions and lists. */
export class ReadOnlyDocuments implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly registration = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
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

  /** Opens the text, and returns what closes it again. */
  async show(name: string, text: string): Promise<() => Promise<void>> {
    const uri = this.add(name, text);
    await showBesidePanel(await vscode.workspace.openTextDocument(uri));
    return async () => {
      const { tabGroups } = vscode.window;
      const tabs = tabGroups.all.flatMap((group) => group.tabs);
      await tabGroups.close(
        tabs.filter(({ input }) => input instanceof vscode.TabInputText && input.uri.query === uri.query),
      );
    };
  }

  dispose(): void {
    this.registration.dispose();
  }
}
