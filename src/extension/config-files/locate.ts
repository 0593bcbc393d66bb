import * as vscode from 'vscode';
import type { ParsedDocument } from '../../core/syntax/document';
import type { ConfigProblem } from '../../model/report';
import { showBesidePanel } from '../ui/focus';

type Target = Pick<ConfigProblem, 'line' | 'keyPath'> & Partial<Pick<ConfigProblem, 'fix'>>;

/** Finds where a place of the saved file is in the text as it is now. Null when it has been deleted. */
export type Locator = (target: Target) => vscode.Range | null;

const parsedTexts = new WeakMap<vscode.TextDocument, { version: number; parsed: ParsedDocument }>();

export async function locatorOf(document: vscode.TextDocument): Promise<Locator> {
  // The TOML and YAML parsers are loaded only once a config file is open.
  const { parseDocument, syntaxOf } = await import('../../core/syntax/document');
  const text = document.getText();
  const known = parsedTexts.get(document);
  const parsed =
    known?.version === document.version ? known.parsed : parseDocument(text, syntaxOf(document.uri.fsPath));
  parsedTexts.set(document, { version: document.version, parsed });
  const between = (start: number, end: number): vscode.Range =>
    new vscode.Range(document.positionAt(start), document.positionAt(end));

  return ({ line, keyPath, fix }) => {
    const spans = keyPath && parsed.rangeOf(keyPath);
    if (!spans) return keyPath && document.isDirty ? null : wholeLine(document, line);
    if (fix) {
      for (const span of [spans.value, spans.key]) {
        const index = span ? text.slice(span.start, span.end).indexOf(fix.find) : -1;
        if (span && index >= 0) return between(span.start + index, span.start + index + fix.find.length);
      }
    }
    if (spans.key) return between(spans.key.start, spans.key.end);
    // An item of a list has no key, so its first line stands for it.
    const value = between(spans.value.start, spans.value.end);
    return value.isSingleLine ? value : value.with({ end: document.lineAt(value.start.line).range.end });
  };
}

function wholeLine(document: vscode.TextDocument, line: number): vscode.Range {
  const { range, firstNonWhitespaceCharacterIndex } = document.lineAt(
    Math.max(0, Math.min(line, document.lineCount) - 1),
  );
  return range.with({ start: range.start.with({ character: firstNonWhitespaceCharacterIndex }) });
}

/** Opens a config file with the cursor on the place. */
export async function openPlace(
  place: Pick<ConfigProblem, 'file' | 'line' | 'keyPath'> | undefined,
): Promise<void> {
  if (!place) throw new Error('That entry is no longer in the config files.');
  const document = await vscode.workspace.openTextDocument(vscode.Uri.file(place.file));
  const range = (await locatorOf(document))(place);
  await showBesidePanel(document, range?.with({ end: range.start }));
}
