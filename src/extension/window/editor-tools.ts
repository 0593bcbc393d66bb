import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { EditorTool } from '../../core/clients/kit/client';
import type { Json } from '../../model/json';

/** The editor fills its list from its own cache a moment after start-up. */
const START_UP_CHECK_MS = 5_000;

/**
 * The editor's own list of tools. It has no change event, so it is compared whenever the user does
 * something that may have followed a change. An unchanged list costs one shallow pass.
 */
export class EditorTools implements vscode.Disposable {
  private known: EditorTool[] | null = null;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly startUpCheck = setTimeout(() => this.check(), START_UP_CHECK_MS);
  private readonly subscriptions = [
    vscode.window.onDidChangeWindowState,
    vscode.window.onDidChangeActiveTextEditor,
    vscode.window.onDidChangeTextEditorSelection,
    vscode.window.tabGroups.onDidChangeTabs,
    vscode.extensions.onDidChange,
  ].map((event) => event(() => this.check()));

  readonly onDidChange = this.changed.event;

  read(): EditorTool[] {
    return (this.known = listed());
  }

  check(): void {
    const { known } = this;
    if (!known) return;
    this.known = listed();
    if (!isDeepStrictEqual(known, this.known)) this.changed.fire();
  }

  dispose(): void {
    clearTimeout(this.startUpCheck);
    vscode.Disposable.from(this.changed, ...this.subscriptions).dispose();
  }
}

/** Copies, as the editor may change a tool in place. */
function listed(): EditorTool[] {
  // Some forks of VS Code leave this API out.
  const lm: Partial<typeof vscode.lm> = vscode.lm;
  return (lm.tools ?? []).map((tool) => ({
    name: tool.name,
    description: tool.description,
    inputSchema: (tool.inputSchema ?? null) as Json,
    tags: [...tool.tags],
    reference:
      'fullReferenceName' in tool && typeof tool.fullReferenceName === 'string'
        ? tool.fullReferenceName
        : null,
  }));
}
