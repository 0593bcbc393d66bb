import * as vscode from 'vscode';
import { formatList } from '../../model/format';
import type { ServerRow } from '../../model/report';
import { literal } from '../ui/literal';
import { rowsAwaiting } from '../ui/commands';
import { askApproval } from './ask-approval';
import { addServer, manageTrust } from './editor-commands';
import { askInputs } from './inputs';
import { rowById } from './pick-server';
import type { Services } from './services';

/** Shows what would run for one server or for all that wait, then weighs those that the user approves. */
export async function approve(services: Services, id?: string): Promise<void> {
  const { servers } = await services.weigher.currentReport();
  const rows = id === undefined ? servers : [rowById(servers, id)];
  const blocked = rowsAwaiting(rows, 'mcpTare.approve');
  // A server that works away from the project may still list other tools inside it.
  const apart = vscode.workspace.isTrusted ? rows.filter(({ launch }) => launch?.isApart) : [];
  const waiting = blocked.length > 0 ? blocked : apart;
  if (waiting.length === 0) explainWhyNone(rows);
  else await approveRows(services, waiting);
}

export async function approveRows(services: Services, waiting: readonly ServerRow[]): Promise<void> {
  const { weigher } = services;
  const chosen = await askApproval(waiting);
  if (chosen.length === 0) return;
  // An entry can be edited while the question is open, and the answer then no longer holds for it.
  await weigher.reload();
  const keys = chosen.flatMap((row) => row.launch?.approvalKey ?? []);
  const approved = await weigher.ask((worker) => worker.approve(keys));
  const lapsed = chosen.map((row) => row.id).filter((chosenId) => !approved.includes(chosenId));
  if (lapsed.length > 0) {
    void vscode.window.showWarningMessage(
      literal(`Not approved, as the entry changed meanwhile: ${formatList(lapsed)}.`),
    );
  }
  await askInputs(
    services,
    chosen.filter((row) => approved.includes(row.id)),
  );
  if (approved.length > 0) await services.runs.weigh(approved);
}

function explainWhyNone(rows: readonly ServerRow[]): void {
  const { showInformationMessage: inform } = vscode.window;
  if (rowsAwaiting(rows, 'mcpTare.manageTrust').length > 0) {
    const message = 'Servers that depend on this workspace are not started until you trust it.';
    void inform(message, 'Manage Workspace Trust').then((choice) => choice && manageTrust());
  } else if (rows.length === 0) {
    void inform('No MCP server was found in any client’s config.', 'Add Server…').then(
      (choice) => choice && addServer(),
    );
  } else {
    void inform('No MCP server is waiting for approval.');
  }
}
