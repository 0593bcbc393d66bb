import * as vscode from 'vscode';
import { messageOf } from '../../model/format';
import { hasFailedWithAnswer } from '../../model/next-step';
import type { InputRequest, ServerRow } from '../../model/report';
import { rowsAwaiting } from '../ui/commands';
import { keptOpen } from '../ui/focus';
import { literal } from '../ui/literal';
import { pickServer, rowById } from './pick-server';
import { type Services, showFailure } from './services';

export async function answerInputs(services: Services, id?: string): Promise<void> {
  const { servers } = await services.weigher.currentReport();
  const waiting = rowsAwaiting(servers, 'mcpTare.answerInputs');
  const row =
    id === undefined
      ? await pickServer(waiting, 'Answer Inputs', 'No approved server is waiting for an input.')
      : rowById(servers, id);
  if (!row) return;
  const inputs = waiting.includes(row) ? row.inputs : hasFailedWithAnswer(row) ? row.answered : [];
  if (inputs.length === 0) await vscode.commands.executeCommand('mcpTare.reweighServer', row.id);
  else if (await askInputs(services, [{ ...row, inputs }])) await services.runs.weigh([row.id]);
}

/** Asks each open question of these rows once, until the user declines one. True when all were answered. */
export async function askInputs(services: Services, rows: readonly ServerRow[]): Promise<boolean> {
  const questions = new Map(
    rows.flatMap((row) => row.inputs.map((input) => [input.key, { input, row }] as const)),
  );
  let answered = 0;
  for (const { input, row } of questions.values()) {
    try {
      const answer = await ask(input, literal(`${row.label} needs “${input.id}”`));
      if (answer === undefined) break;
      await services.answers.save(input, answer);
      answered++;
    } catch (error) {
      // A command that fails, or a locked keychain, costs only the servers that need this answer.
      showFailure(services, `${row.label} has no value for “${input.id}”: ${messageOf(error)}`);
    }
  }
  if (answered > 0) await services.weigher.reload();
  return answered === questions.size;
}

export async function forgetInputs({ answers, weigher }: Services): Promise<void> {
  const items = answers.questions.map(({ key, id, description, file }) => ({
    key,
    label: literal(id),
    description: literal(description ?? ''),
    detail: literal(vscode.workspace.asRelativePath(file)),
    picked: true,
  }));
  if (items.length === 0) {
    void vscode.window.showInformationMessage('No answers are saved for this workspace.');
    return;
  }
  const chosen = await vscode.window.showQuickPick(
    items,
    keptOpen({
      title: 'Forget Saved Inputs',
      canPickMany: true,
    }),
  );
  if (!chosen) return;
  await answers.forget(chosen.map(({ key }) => key));
  await weigher.reload();
}

async function ask(input: InputRequest, title: string): Promise<string | undefined> {
  const prompt = literal(input.description ?? input.id);
  switch (input.type) {
    case 'promptString':
      return vscode.window.showInputBox({
        title,
        prompt,
        value: input.default ?? '',
        password: input.password,
        ignoreFocusOut: true,
      });
    case 'pickString': {
      // The first item is the one that Enter takes.
      const rank = ({ value }: { value: string }): number => (value === input.default ? 0 : 1);
      const items = [...input.options]
        .sort((a, b) => rank(a) - rank(b))
        .map(({ label, value }) => ({
          value,
          label: literal(label),
          description: value === input.default ? 'Default' : '',
        }));
      return (await vscode.window.showQuickPick(items, { title, placeHolder: prompt, ignoreFocusOut: true }))
        ?.value;
    }
    case 'command':
      return askCommand(input, title);
  }
}

/** The approval showed the server's command line, not this, so it is asked for separately. */
async function askCommand(
  { command, args }: Extract<InputRequest, { type: 'command' }>,
  title: string,
): Promise<string | undefined> {
  const given = args === undefined || args === null ? [] : [args];
  const detail = literal(
    `Its value comes from the editor command ${[command, ...given.map((arg) => JSON.stringify(arg))].join(' ')}`,
  );
  if (!(await vscode.window.showWarningMessage(title, { modal: true, detail }, 'Run Command')))
    return undefined;
  const result: unknown = await vscode.commands.executeCommand(command, ...given);
  if (result === undefined || result === null) return undefined;
  if (typeof result !== 'string') throw new Error(`The command ${command} did not return text.`);
  return result;
}
