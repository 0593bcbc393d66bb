import * as vscode from 'vscode';
import type { ServerRow } from '../../model/report';
import { STATUS_LABELS } from '../../model/wording';
import { literal } from '../ui/literal';
import { nextStep, rowsAwaiting } from '../ui/commands';
import { approve } from './approve';
import { answerInputs } from './inputs';
import { pickServer, rowById } from './pick-server';
import type { Services } from './services';

/** Weighs every approved server. When there is none, it takes the user to whatever stands in the way. */
export async function reweighAll(services: Services): Promise<void> {
  const { servers } = await services.weigher.currentReport();
  if (servers.some(isReady)) return services.runs.weigh(null);
  if (rowsAwaiting(servers, 'mcpTare.answerInputs').length > 0) return answerInputs(services);
  if (servers.length === 0 || servers.some((row) => nextStep(row) !== null)) return approve(services);
  void vscode.window.showInformationMessage(
    servers.some(({ origin }) => origin === 'editor')
      ? 'The editor’s list of tools was read again. There is no other MCP server to start.'
      : 'No MCP server can be started. “Show Context Budget” gives the cause for each.',
  );
}

export async function reweighServer(services: Services, id?: string): Promise<void> {
  const { servers } = await services.weigher.currentReport();
  const startable = servers.filter((row) => nextStep(row) !== null);
  const row =
    id === undefined
      ? await pickServer(startable, 'Re-weigh Server', 'There is no MCP server to start.')
      : rowById(servers, id);
  if (!row) return;
  if (isReady(row)) return services.runs.weigh([row.id]);
  const step = nextStep(row)?.command;
  if (step === 'mcpTare.answerInputs') return answerInputs(services, row.id);
  if (step) return approve(services, row.id);
  const cause =
    row.problem?.message ??
    (row.origin === 'editor' ? 'Only the editor can start it.' : STATUS_LABELS[row.status]);
  void vscode.window.showInformationMessage(literal(`${row.id} cannot be started. ${cause}`));
}

function isReady(row: ServerRow): boolean {
  return row.weighing || row.launch?.isApart === true || nextStep(row)?.command === 'mcpTare.reweighServer';
}
