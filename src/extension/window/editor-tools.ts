import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { EditorTool } from '../../core/clients/kit/client';
import type { Json } from '../../model/json';

/** The editor fills its list from its own cache a moment after start-up. */
const START_UP_CHECK_MS = 5_000;
/** No event tells of a click in the editor's list of servers. */
const WHILE_ACTIVE_MS = 2_000;

/**
 * The editor's own list of tools. It has no change event, so it is compared whenever the user does
 * something that may have followed a change. Once it has held an MCP tool, it is also compared at intervals for as
 * long as the user is active in the window. An unchanged list costs one shallow pass.
 */
export class EditorTools implements vscode.Disposable {
  private known: EditorTool[] | null = null;
  private readonly changed = new vscode.EventEmitter<void>();
  private hasHeldMcpTool = false;
  private nextCheck = setTimeout(() => this.check(), START_UP_CHECK_MS);
  private readonly subscriptions = [
    vscode.window.onDidChangeWindowState,
    vscode.window.onDidChangeActiveTextEditor,
    vscode.window.onDidChangeTextEditorSelection,
    vscode.window.tabGroups.onDidChangeTabs,
    vscode.extensions.onDidChange,
  ].map((event) => event(() => this.check()));

  readonly onDidChange = this.changed.event;

  read(): EditorTool[] {
    this.known = listed();
    this.hasHeldMcpTool ||= this.known.some(({ tags }) => tags.includes('mcp'));
    if (this.hasHeldMcpTool && vscode.window.state.active) {
      clearTimeout(this.nextCheck);
      this.nextCheck = setTimeout(() => this.check(), WHILE_ACTIVE_MS);
    }
    return this.known;
  }

  check(): void {
    const { known } = this;
    if (known && !isDeepStrictEqual(known, this.read())) this.changed.fire();
  }

  dispose(): void {
    clearTimeout(this.nextCheck);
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
