import * as vscode from 'vscode';
import { tokenFormat } from '../../model/format';
import type { ServerRow } from '../../model/report';
import { STATUS_LABELS } from '../../model/wording';
import { keptOpen } from '../ui/focus';
import { literal } from '../ui/literal';

export function rowById(rows: readonly ServerRow[], id: string): ServerRow {
  const row = rows.find((candidate) => candidate.id === id);
  if (!row) throw new Error(`There is no server "${id}" in the config files now.`);
  return row;
}

/** Asks for one of `rows`, or says `whenNone` if there is none to choose. */
export async function pickServer(
  rows: readonly ServerRow[],
  title: string,
  whenNone: string,
): Promise<ServerRow | undefined> {
  if (rows.length === 0) {
    void vscode.window.showInformationMessage(whenNone);
    return undefined;
  }
  const items = rows.map((row) => ({
    row,
    label: literal(row.label),
    description: `${row.tokens === null ? STATUS_LABELS[row.status] : tokenFormat(row).words(row.tokens)} · ${clientsOf(row)}`,
  }));
  return (await vscode.window.showQuickPick(items, keptOpen({ title, placeHolder: 'Choose a server' })))?.row;
}

function clientsOf({ sources }: ServerRow): string {
  return [...new Set(sources.map(({ clientName }) => clientName))].join(', ') || 'From the editor’s list';
}
