import * as vscode from 'vscode';
import { literal } from '../ui/literal';
import { collapse } from '../window/collapse';
import { showsFile } from '../window/file-key';
import { locatorOf } from './locate';
import type { Remark } from './remarks';

const TYPING_PAUSE_MS = 200;
const SEVERITIES: Record<Remark['severity'], vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  information: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

/** Shows remarks as diagnostics that follow edits, and offers their quick fixes. */
export class Diagnostics implements vscode.CodeActionProvider, vscode.Disposable {
  private remarks: Remark[] = [];
  private typingTimer: NodeJS.Timeout | undefined;
  private readonly collection = vscode.languages.createDiagnosticCollection('mcpTare');
  private readonly redraw = collapse(() => this.draw());
  private readonly subscriptions = [
    vscode.workspace.onDidOpenTextDocument((document) => this.follow(document, 0)),
    vscode.workspace.onDidCloseTextDocument((document) => this.follow(document, 0)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => this.follow(document, TYPING_PAUSE_MS)),
  ];

  show(remarks: Remark[]): void {
    this.remarks = remarks;
    void this.redraw();
  }

  async provideCodeActions(
    document: vscode.TextDocument,
    selection: vscode.Range,
  ): Promise<vscode.CodeAction[]> {
    const located = await locateRemarks(document, this.remarks);
    const fixes = located
      .filter(({ range }) => range.start.line <= selection.end.line && selection.start.line <= range.end.line)
      .flatMap(({ remark, range }) => quickFixes(document, remark, range));
    // Two findings on one server can offer the same step.
    return [...new Map(fixes.map((fix) => [fix.command ? JSON.stringify(fix.command) : fix, fix])).values()];
  }

  dispose(): void {
    clearTimeout(this.typingTimer);
    vscode.Disposable.from(this.collection, ...this.subscriptions).dispose();
  }

  private follow(document: vscode.TextDocument, delayMs: number): void {
    if (!this.remarks.some(({ file }) => showsFile(document, file))) return;
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => void this.redraw(), delayMs);
  }

  private async draw(): Promise<void> {
    const { remarks } = this;
    const entries: [vscode.Uri, vscode.Diagnostic[]][] = [];
    for (const file of new Set(remarks.map((remark) => remark.file))) {
      // A file that is not open is not parsed: the line is enough for the Problems view.
      const document = vscode.workspace.textDocuments.find((open) => showsFile(open, file));
      const located = document
        ? await locateRemarks(document, remarks)
        : remarks
            .filter((remark) => remark.file === file)
            .map((remark) => ({ remark, range: lineStart(remark.line) }));
      entries.push([
        document?.uri ?? vscode.Uri.file(file),
        located.map(({ remark, range }) => toDiagnostic(remark, range)),
      ]);
    }
    const stale = [...this.collection].filter(
      ([uri]) => !entries.some(([kept]) => kept.toString() === uri.toString()),
    );
    for (const [uri] of stale) this.collection.delete(uri);
    for (const [uri, diagnostics] of entries) this.collection.set(uri, diagnostics);
  }
}

async function locateRemarks(
  document: vscode.TextDocument,
  all: readonly Remark[],
): Promise<{ remark: Remark; range: vscode.Range }[]> {
  const remarks = all.filter(({ file }) => showsFile(document, file));
  if (remarks.length === 0) return [];
  const locate = await locatorOf(document);
  return remarks.flatMap((remark) => {
    const range = locate(remark);
    return range ? [{ remark, range }] : [];
  });
}

function toDiagnostic(remark: Remark, range: vscode.Range): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(range, remark.message, SEVERITIES[remark.severity]);
  diagnostic.source = 'MCP Tare';
  diagnostic.code = remark.code;
  if (remark.shadowedBy) {
    const winner = new vscode.Location(
      vscode.Uri.file(remark.shadowedBy.file),
      lineStart(remark.shadowedBy.line),
    );
    diagnostic.tags = [vscode.DiagnosticTag.Unnecessary];
    diagnostic.relatedInformation = [
      new vscode.DiagnosticRelatedInformation(winner, 'The entry that is used'),
    ];
  }
  return diagnostic;
}

function quickFixes(document: vscode.TextDocument, remark: Remark, range: vscode.Range): vscode.CodeAction[] {
  const create = (title: string, fields: Partial<vscode.CodeAction>): vscode.CodeAction =>
    Object.assign(new vscode.CodeAction(literal(title), vscode.CodeActionKind.QuickFix), fields, {
      diagnostics: [toDiagnostic(remark, range)],
    });
  const fixes = remark.actions.map((command) => create(command.title, { command }));
  const { fix } = remark;
  // Once the text has been mended by hand, the range no longer holds what the fix replaces.
  if (fix?.find !== document.getText(range)) return fixes;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, range, fix.replace);
  return [create(fix.title, { edit, isPreferred: true }), ...fixes];
}

function lineStart(line: number): vscode.Range {
  const start = new vscode.Position(Math.max(0, line - 1), 0);
  return new vscode.Range(start, start);
}
