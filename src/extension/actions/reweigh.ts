import * as vscode from 'vscode';
import type { ServerRow } from '../../model/report';
import { STATUS_LABELS } from '../../model/wording';
import { nextStep, rowsAwaiting } from '../ui/commands';
import { literal } from '../ui/literal';
import { approve, approveRows } from './approve';
import { answerInputs, askInputs } from './inputs';
import { pickServer, rowById } from './pick-server';
import type { Services } from './services';

/** Weighs every approved server, and meanwhile asks for what keeps the others from being weighed. */
export async function reweighAll(services: Services): Promise<void> {
  const { servers } = await services.weigher.currentReport();
  void services.scans.run();
  const ready = servers.filter((row) => isReady(row) && row.inputs.length === 0);
  const [unapproved = [], unanswered = []] = (['mcpTare.approve', 'mcpTare.answerInputs'] as const).map(
    (step) => rowsAwaiting(servers, step).filter((row) => !ready.includes(row)),
  );
  const weigh = async (rows: ServerRow[]): Promise<void> => {
    if (rows.length > 0) await services.runs.weigh(rows.map(({ id }) => id));
  };
  const ask = async (): Promise<void> => {
    const isAnswered = await askInputs(services, unanswered);
    await Promise.all([
      isAnswered && weigh(unanswered),
      unapproved.length > 0 && approveRows(services, unapproved),
    ]);
  };
  if (ready.length + unapproved.length + unanswered.length > 0) {
    await Promise.all([weigh(ready), ask()]);
    return;
  }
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
  const step = nextStep(row)?.command;
  // A re-weigh opens no browser. It only finds out whether the server still asks for a sign-in.
  const isStartable = step === 'mcpTare.reweighServer' || step === 'mcpTare.signIn';
  return row.weighing || row.launch?.isApart === true || isStartable;
}
