import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Edit } from '../../core/trim/write-edits';
import { formatCount } from '../../model/format';
import type { ClientInfo } from '../../model/report';
import type { FilterRule, Selection, TrimPlan } from '../../model/trim';
import { showsFile } from '../config-files/locate';
import { keptOpen, showBesidePanel } from '../ui/focus';
import { literal } from '../ui/literal';
import { openToolPicker } from './editor-commands';
import { checklistText, planText } from './plan-text';
import { attempt, type Services } from './services';

/** Shows the edits that would make `selection` so for the client on view, and makes them if the user agrees. */
export async function applyTrim(
  services: Services,
  selection: Selection,
  onApplied?: () => void,
): Promise<void> {
  const { weigher, documents } = services;
  const { view } = await weigher.currentReport();
  if (!view) throw new Error('There is no MCP server to trim.');
  const route = view.trim === 'agent' ? await askRoute(view) : 'file';
  if (route === undefined) return;
  if (route === 'picker') {
    showChecklist(view.name, selection);
    return openToolPicker();
  }

  const plan = await planWithGuards(services, selection);
  if (!plan) return;
  if (plan.edits.length === 0) {
    await documents.show('Tools to switch.txt', planText(view.name, plan));
    return;
  }
  const closeDiff = await documents.show('Trim.diff', planText(view.name, plan));
  try {
    if (!(await confirm(plan))) return;
    await editFiles(plan.edits);
  } finally {
    await closeDiff();
  }
  onApplied?.();
  await weigher.call('recordClaims', plan.claims);
  await weigher.reload();
  offerUndo(services, view, plan);
}

let checklist: vscode.OutputChannel | undefined;

/** The tool picker opens over the top of the editors, so the list goes below them. */
function showChecklist(clientName: string, selection: Selection): void {
  checklist ??= vscode.window.createOutputChannel('MCP Tare: Tools to Switch');
  checklist.replace(checklistText(clientName, selection));
  checklist.show(true);
}

async function askRoute({ name }: ClientInfo): Promise<'file' | 'picker' | undefined> {
  const items = [
    {
      route: 'file',
      label: 'Write a Custom Agent',
      detail: 'A file in .github/agents with only the kept tools. Choose that agent in chat.',
    },
    {
      route: 'picker',
      label: 'Open the Tool Picker',
      detail: 'With a list of what to untick. Its state cannot be seen, so the figure here stays.',
    },
  ] as const;
  const options = { title: 'Trim Tools', placeHolder: `${name} keeps no tool filter in mcp.json` };
  return (await vscode.window.showQuickPick(items, keptOpen(options)))?.route;
}

/** A deny rule that someone else wrote may be there for safety, so each gets a question of its own. */
async function planWithGuards({ weigher }: Services, selection: Selection): Promise<TrimPlan | null> {
  const plan = await weigher.call('planTrim', { selection, confirmedGuards: [] });
  const confirmedGuards: FilterRule[] = [];
  for (const guard of plan.guards) {
    const detail = literal(
      `MCP Tare did not write this rule in ${guard.file}. It may be there to keep the agent from using the tool.`,
    );
    const choice = await vscode.window.showWarningMessage(
      literal(`Remove the deny rule ${guard.rule}?`),
      { modal: true, detail },
      'Keep Rule',
      'Remove Rule',
    );
    if (choice === undefined) return null;
    if (choice === 'Remove Rule') confirmedGuards.push(guard);
  }
  return confirmedGuards.length > 0 ? weigher.call('planTrim', { selection, confirmedGuards }) : plan;
}

/** A quick pick, unlike a dialog, lets the user scroll through the diff before answering. */
async function confirm(plan: TrimPlan): Promise<boolean> {
  const apply = { label: 'Apply', description: describeEdits(plan, 'Write', 'Delete') };
  const choice = await vscode.window.showQuickPick([apply], {
    placeHolder: `Trim from ${formatCount(plan.before)} to ${formatCount(plan.after)} tokens? Escape cancels`,
    ignoreFocusOut: true,
  });

  return choice === apply;
}

function offerUndo(services: Services, view: ClientInfo, plan: TrimPlan): void {
  const when = view.trim === 'agent' ? 'With that agent chosen in chat' : 'From its next session';
  const message = `${describeEdits(plan, 'Wrote', 'Deleted')}. ${when}, ${view.name} sends ${formatCount(plan.after)} tokens.`;
  const undo = async (): Promise<void> => {
    await editFiles(plan.edits.map(({ file, before, after }) => ({ file, before: after, after: before })));
    const { claimed, released } = plan.claims;
    await services.weigher.call('recordClaims', { claimed: released, released: claimed });
    await services.weigher.reload();
  };
  void vscode.window
    .showInformationMessage(message, 'Undo')
    .then((choice) => choice && attempt(services, undo));
}

function describeEdits({ edits }: TrimPlan, write: string, remove: string): string {
  const sentences = edits.map(({ file, after }) => `${after === null ? remove : write} ${basename(file)}`);
  return literal(sentences.join('. '));
}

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
