import * as vscode from 'vscode';
import type { Edit } from '../../core/trim/write-edits';
import { showsFile } from '../config-files/locate';
import { showBesidePanel } from '../show-beside-panel';

/**
 * Makes all of the edits or none, on the disk. The editor's own save is not used, as it cuts a file when the disk
 * is full, and evens out its line ends. An open file follows the disk in one step that Undo takes back.
 */
export async function editFiles(edits: readonly Edit[]): Promise<void> {
  const unsaved = edits.find(({ file }) =>
    vscode.workspace.textDocuments.some((open) => open.isDirty && showsFile(open, file)),
  );
  if (unsaved)
    throw new Error(`${unsaved.file} has unsaved changes, so nothing was written. Save it, and try again.`);

  const { writeEdits } = await import('../../core/trim/write-edits');
  const kept = edits.filter(({ after }) => after !== null);
  for (const { file } of kept.filter(({ before }) => before !== null)) await show(file);
  await writeEdits(edits);
  for (const { file } of kept.filter(({ before }) => before === null)) await show(file);
}

async function show(file: string): Promise<void> {
  await showBesidePanel(await vscode.workspace.openTextDocument(vscode.Uri.file(file)));
}
