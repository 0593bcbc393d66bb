import * as vscode from 'vscode';
import type { Report } from '../../model/report';
import { literal } from '../ui/literal';
import { markdownWithLinks } from '../ui/markdown';
import type { Weigher } from '../weighing/weigher';
import { CONFIG_FILES, showsFile } from '../window/file-key';
import { Diagnostics } from './diagnostics';
import { hoverText } from './hover-text';
import { lensesOf } from './lenses';
import { locatorOf } from './locate';
import { remarksOf } from './remarks';
import { type ServerPlace, serverPlaces } from './server-places';

/**
 * CodeLens, hover and diagnostics in every client's config file. The editor asks for lenses again
 * when one of its own servers starts or stops, which `onLensRequest` passes on.
 */
export function annotateConfigFiles(weigher: Weigher, onLensRequest: () => void): vscode.Disposable {
  const diagnostics = new Diagnostics();
  const lensesChanged = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    diagnostics,
    lensesChanged,
    weigher.onDidChange(({ report }) => {
      diagnostics.show(report ? remarksOf(report) : []);
      lensesChanged.fire();
    }),
    vscode.languages.registerCodeActionsProvider(CONFIG_FILES, diagnostics, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    vscode.languages.registerCodeLensProvider(CONFIG_FILES, {
      onDidChangeCodeLenses: lensesChanged.event,
      provideCodeLenses: (document) => {
        onLensRequest();
        const { report } = weigher.state;
        return report && lensesIn(document, report);
      },
    }),
    vscode.languages.registerHoverProvider(CONFIG_FILES, {
      provideHover: (document, position) => {
        const { report } = weigher.state;
        return report && hoverAt(document, position, report);
      },
    }),
  );
}

async function lensesIn(document: vscode.TextDocument, report: Report): Promise<vscode.CodeLens[]> {
  return (await serversIn(document, report)).flatMap(({ place, range }) =>
    lensesOf(place, report).map(
      (lens) => new vscode.CodeLens(range, { ...lens, title: literal(lens.title) }),
    ),
  );
}

async function hoverAt(
  document: vscode.TextDocument,
  position: vscode.Position,
  report: Report,
): Promise<vscode.Hover | null> {
  const found = (await serversIn(document, report)).find(({ range }) => range.contains(position));
  return found
    ? new vscode.Hover(markdownWithLinks(hoverText(found.place, report, Date.now())), found.range)
    : null;
}

async function serversIn(
  document: vscode.TextDocument,
  report: Report,
): Promise<{ place: ServerPlace; range: vscode.Range }[]> {
  const places = serverPlaces(report).filter(({ source }) => showsFile(document, source.file));
  if (places.length === 0) return [];
  const locate = await locatorOf(document);
  return places.flatMap((place) => {
    const range = locate(place.source);
    return range ? [{ place, range }] : [];
  });
}
