import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Engine } from '../../core/engine';
import type { ClientId } from '../../model/basis';
import { tokenFormat } from '../../model/format';
import type { ClientInfo } from '../../model/report';
import type { Selection } from '../../model/selection';
import type { FilterRule, TrimPlan } from '../../model/trim';
import { keptOpen, showBesidePanel } from '../ui/focus';
import { literal } from '../ui/literal';
import { showsFile } from '../window/file-key';
import { useCustomAgent, useDefaultAgent } from './agent';
import { switchToClient } from './choose-client';
import { openToolPicker } from './editor-commands';
import { checklistText, planText } from './plan-text';
import { attempt, type Services } from './services';

/** Shows the edits that would make `selection` so in a client, and makes them if the user agrees. */
export async function applyTrim(
  services: Services,
  id: ClientId,
  selection: Selection,
  onApplied?: () => void,
): Promise<void> {
  const { weigher, documents } = services;
  const { clientInfo: client } = await switchToClient(services, id);
  if (!client) throw new Error('There is no MCP server to trim.');
  const route = client.trim === 'agent' && !client.agent?.isChosen ? await askRoute(client) : 'file';
  if (route === undefined) return;
  if (route === 'picker') {
    showChecklist(client, selection);
    return openToolPicker();
  }

  const plan = await planWithGuards(services, id, selection);
  if (!plan) return;
  // The agent can have just these tools already, and then only has to be chosen.
  const isInAgent = client.agent?.isChosen === false && plan.manual.length === 0;
  if (plan.edits.length === 0 && !isInAgent) {
    await documents.show('Tools to switch.txt', planText(client.name, plan));
    return;
  }
  if (plan.edits.length > 0) {
    const closeDiff = await documents.show('Trim.diff', planText(client.name, plan));
    try {
      if (!(await confirm(plan))) return;
      await writeTrim(services, client, plan);
    } finally {
      await closeDiff();
    }
  }
  onApplied?.();
  if (client.trim === 'agent') await switchToClient(services, id);
  else await weigher.reload();
  if (plan.edits.length > 0) offerUndo(services, client, plan);
  if (client.trim === 'agent') await useCustomAgent(services);
}

let checklist: vscode.OutputChannel | undefined;

/** The tool picker opens over the top of the editors, so the list goes below them. */
function showChecklist(client: ClientInfo, selection: Selection): void {
  checklist ??= vscode.window.createOutputChannel('MCP Tare: Tools to Switch');
  checklist.replace(checklistText(client, selection));
  checklist.show(true);
}

async function askRoute({ name, unseen, agent }: ClientInfo): Promise<'file' | 'picker' | undefined> {
  const items = [
    {
      route: 'file',
      label: agent ? 'Add to the Custom Agent' : 'Write a Custom Agent',
      detail: agent
        ? `The agent “${agent.name}” keeps its earlier cuts, and is then chosen in Chat.`
        : 'A file in .github/agents with only the kept tools, which is then chosen in Chat.',
    },
    {
      route: 'picker',
      label: 'Open the Tool Picker',
      detail: `With a list of what to untick.${unseen === null ? '' : ' The figure here will not follow it.'}`,
    },
  ] as const;
  const options = { title: 'Trim Tools', placeHolder: `${name} keeps no tool filter in mcp.json` };
  return (await vscode.window.showQuickPick(items, keptOpen(options)))?.route;
}

/** A deny rule that someone else wrote may be there for safety, so each gets a question of its own. */
async function planWithGuards(
  { weigher }: Services,
  client: ClientId,
  selection: Selection,
): Promise<TrimPlan | null> {
  const plan = await weigher.ask((worker) => worker.planTrim(client, selection));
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
  return confirmedGuards.length > 0
    ? weigher.ask((worker) => worker.planTrim(client, selection, confirmedGuards))
    : plan;
}

/** A quick pick, unlike a dialog, lets the user scroll through the diff before answering. */
async function confirm(plan: TrimPlan): Promise<boolean> {
  const apply = { label: 'Apply', description: describeEdits(plan, 'Write', 'Delete') };
  const choice = await vscode.window.showQuickPick([apply], {
    placeHolder: `Trim from ${tokenFormat(plan).marked(plan.before)} to ${tokenFormat(plan).marked(plan.after)} tokens? Escape cancels`,
    ignoreFocusOut: true,
  });

  return choice === apply;
}

function offerUndo(services: Services, client: ClientInfo, plan: TrimPlan): void {
  const when = client.trim === 'agent' ? 'With that agent' : 'From its next session';
  const message = `${describeEdits(plan, 'Wrote', 'Deleted')}. ${when}, ${client.name} sends ${tokenFormat(plan).marked(plan.after)} tokens.`;
  const undo = async (): Promise<void> => {
    const edits = plan.edits.map(({ file, before, after }) => ({ file, before: after, after: before }));
    const { claimed, released } = plan.claims;
    await writeTrim(services, client, { edits, claims: { claimed: released, released: claimed } });
    if (client.trim === 'agent' && !client.agent?.isChosen) await useDefaultAgent(services);
    else await services.weigher.reload();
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
async function writeTrim(
  { weigher }: Services,
  { trim }: ClientInfo,
  { edits, claims }: Parameters<Engine['writeTrim']>[0],
): Promise<void> {
  const unsaved = edits.find(({ file }) =>
    vscode.workspace.textDocuments.some((open) => open.isDirty && showsFile(open, file)),
  );
  if (unsaved)
    throw new Error(`${unsaved.file} has unsaved changes, so nothing was written. Save it, and try again.`);

  // The editor would mark every tool in an agent's file that it has not loaded yet.
  const kept = edits.filter(({ after }) => after !== null && trim !== 'agent');
  const open = ({ file }: { file: string }): Thenable<vscode.TextDocument> =>
    vscode.workspace.openTextDocument(vscode.Uri.file(file));
  await Promise.all(kept.filter(({ before }) => before !== null).map(open));
  await weigher.ask((worker) => worker.writeTrim({ edits, claims }));
  // A file is read again when it is shown. If it were shown first, its new watcher could miss the write.
  for (const edit of kept) await showBesidePanel(await open(edit));
}
