import { basename } from 'node:path';
import * as vscode from 'vscode';
import { groupBy } from '../../core/base/group-by';
import type { ClientId } from '../../model/basis';
import { formatList, plainLine, tokenFormat } from '../../model/format';
import type { ClientInfo } from '../../model/report';
import { nameOf } from '../../model/selection';
import { toolsOf, type TrimPlan, type TrimWrite } from '../../model/trim';
import { FIGURE_LABELS } from '../../model/wording';
import { literal } from '../ui/literal';
import { showsFile } from '../window/file-key';
import { useCustomAgent, useDefaultAgent } from './agent';
import { switchToClient } from './choose-client';
import { openToolPicker } from './editor-commands';
import { attempt, type Services } from './services';

/** Writes the very plan that the user has reviewed. */
export async function applyTrim(
  services: Services,
  id: string,
  onApplied: (client: ClientId) => void,
): Promise<void> {
  const { weigher, plans } = services;
  const { client, goal, plan } = plans.get(id);
  // Without its plans, a second click has nothing to write.
  const ended = plans.end();
  const info = weigher.state.report?.clientInfo;
  try {
    await writeTrim(services, plan);
    onApplied(client);
  } finally {
    // After a failure too, as a new report makes the review plan again.
    await Promise.all([ended, weigher.reload()]);
  }
  if (info?.id !== client) return;
  if (plan.edits.length > 0) offerUndo(services, info, plan);
  if (info.trim !== 'agent' || goal.kind === 'options') return;
  const { clientInfo } = await switchToClient(services, client);
  if (goal.kind === 'cut') await useCustomAgent(services);
  else if (!clientInfo?.agent && info.agent?.isChosen) await useDefaultAgent(services);
}

let checklist: vscode.OutputChannel | undefined;

/** The tool picker opens over the top of the editors, so the list of what to do in it goes below them. */
export async function useToolPicker({ plans, weigher }: Services, id: string): Promise<void> {
  const { servers, manual } = plans.get(id).plan;
  const list = (heading: string, names: string[]): string[] =>
    names.length > 0 ? [heading, ...[...new Set(names)].map((name) => `  ${plainLine(name)}`), ''] : [];
  const lines = [
    ...list('Untick these in the tool picker:', [...toolsOf(servers, 'cut'), ...manual].map(nameOf)),
    ...list('Tick these:', toolsOf(servers, 'restored').map(nameOf)),
    weigher.state.report?.clientInfo?.unseen ?? '',
  ];
  checklist ??= vscode.window.createOutputChannel('MCP Tare: Tools to Switch');
  checklist.replace(lines.join('\n'));
  checklist.show(true);
  await openToolPicker();
}

function offerUndo(services: Services, client: ClientInfo, plan: TrimPlan): void {
  const { edits, claims, after, figure, loaded } = plan;
  const isInAgent = edits.some(({ file, after: text }) => text !== null && file.endsWith('.agent.md'));
  const done = [...groupBy(edits, ({ after: text }) => (text === null ? 'Deleted' : 'Wrote'))].map(
    ([verb, files]) => `${verb} ${formatList(files.map(({ file }) => basename(file)))}.`,
  );
  const sent = `${tokenFormat(plan).words(after)}${after === loaded.after ? '' : ` ${FIGURE_LABELS[figure]}`}`;
  const message = `${done.join(' ')} ${isInAgent ? 'With that agent' : 'From its next session'}, ${client.name} sends ${sent}.`;
  const undo = async (): Promise<void> => {
    await writeTrim(services, {
      edits: edits.map((edit) => ({ file: edit.file, before: edit.after, after: edit.before })),
      claims: { claimed: claims.released, released: claims.claimed },
      approvals: [],
    });
    await services.weigher.reload();
    const wasChosen = client.agent?.isChosen ?? false;
    if (client.trim === 'agent' && wasChosen !== services.choices.followsAgent)
      await (wasChosen ? useCustomAgent : useDefaultAgent)(services);
  };
  void vscode.window
    .showInformationMessage(literal(message), 'Undo')
    .then((choice) => choice && attempt(services, undo));
}

/**
 * Makes all of the edits or none, on the disk. The editor's own save is not used, as it cuts a file when the disk
 * is full, and evens out its line ends.
 */
async function writeTrim({ weigher }: Services, { edits, claims, approvals }: TrimWrite): Promise<void> {
  const unsaved = edits.find(({ file }) =>
    vscode.workspace.textDocuments.some((open) => open.isDirty && showsFile(open, file)),
  );
  if (unsaved)
    throw new Error(`${unsaved.file} has unsaved changes, so nothing was written. Save it, and try again.`);
  await weigher.ask((worker) => worker.writeTrim({ edits, claims, approvals }));
}
