import * as vscode from 'vscode';

/**
 * Options for a quick pick or an input box. A webview takes the focus back a moment after the palette has closed,
 * which would dismiss the question that the command has just asked.
 */
export function keptOpen<Options extends object>(options: Options): Options & { ignoreFocusOut: boolean } {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return { ...options, ignoreFocusOut: input instanceof vscode.TabInputWebview };
}

/** Shows a document where it is already, and never over the panel. Its tab stays until it is closed. */
export async function showBesidePanel(
  document: vscode.TextDocument,
  selection?: vscode.Range,
): Promise<void> {
  const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
  const isInPanel = vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview;
  const viewColumn = shown?.viewColumn ?? (isInPanel ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
  await vscode.window.showTextDocument(document, { viewColumn, selection, preview: false });
}
