import type { ClientId } from '../../model/basis';
import { ENTER_AGAIN, hasFailedWithAnswer, stepOf } from '../../model/next-step';
import type { ServerRow, Source } from '../../model/report';
import { isActive } from '../../model/totals';
import { settingOf } from '../../model/wording';
import { literalMarkdown } from './literal';

/** The extension's commands, after `mcpTare.`, with their arguments. One that lacks its argument asks. */
export interface Commands {
  showPanel: [server?: string];
  showChanges: [server?: string];
  showUsage: [];
  forgetUsage: [];
  showLog: [];
  reweigh: [];
  reweighServer: [server?: string];
  cancel: [server?: string];
  approve: [server?: string];
  answerInputs: [server?: string];
  signIn: [server?: string];
  forgetInputs: [];
  chooseClient: [client?: ClientId];
  chooseModel: [];
  chooseWindow: [];
  export: [format?: string];
  cutUnused: [client?: ClientId];
  fitToBudget: [client?: ClientId];
  tryOptions: [client?: ClientId, server?: string];
  createProjectFile: [];
  restoreAll: [client?: ClientId];
  acknowledgeGrowth: [server?: string];
  manageTrust: [];
  useCustomAgent: [];
  useDefaultAgent: [];
  openSetting: [name?: string];
  // These serve quick fixes and notifications, and are not in the palette.
  finishSignIn: [];
  dropTools: [client: ClientId, server: string, ...tools: string[]];
  disableRule: [rule: string, server?: string];
}

export type CommandName = keyof Commands;

/** Something to click. It has the shape of the editor's `Command`, and its title is still raw text. */
export interface Action {
  title: string;
  command: `mcpTare.${CommandName}`;
  arguments: (string | undefined)[];
}

export function action<Name extends CommandName>(title: string, name: Name, ...args: Commands[Name]): Action {
  return { title, command: `mcpTare.${name}`, arguments: args };
}

/** The only commands that a link in a hover or a tooltip may run. None of them starts anything unapproved. */
export const LINKED_COMMANDS: readonly Action['command'][] = [
  'mcpTare.showPanel',
  'mcpTare.showLog',
  'mcpTare.showChanges',
  'mcpTare.reweigh',
  'mcpTare.reweighServer',
  'mcpTare.cancel',
  'mcpTare.approve',
  'mcpTare.answerInputs',
  'mcpTare.signIn',
  'mcpTare.chooseClient',
  'mcpTare.chooseModel',
  'mcpTare.manageTrust',
  'mcpTare.useCustomAgent',
  'mcpTare.useDefaultAgent',
  'mcpTare.openSetting',
];

export function markdownLink({ title, command, arguments: args }: Action): string {
  // The editor decodes a command link twice, and a bracket would end it.
  const json = JSON.stringify(args).replaceAll('%', '\\u0025');
  const query = encodeURIComponent(json).replaceAll('(', '%28').replaceAll(')', '%29');
  return `[${literalMarkdown(title)}](command:${command}?${query})`;
}

/** A row's next step as a command, which is to cancel while it is being weighed. */
export function nextStep(row: ServerRow): Action | null {
  if (row.weighing) return action('Cancel', 'cancel', row.id);
  const step = stepOf(row);
  if (!step) return null;
  return step.kind === 'manageTrust' ? action(step.title, step.kind) : action(step.title, step.kind, row.id);
}

/** The rows for which `command` is the next step. */
export function rowsAwaiting(rows: readonly ServerRow[], command: Action['command']): ServerRow[] {
  return rows.filter((row) => nextStep(row)?.command === command);
}

/** Every step that may get a server weighed, the likeliest first. */
export function stepsFor(row: ServerRow, { status, problem }: Pick<Source, 'status' | 'problem'>): Action[] {
  const setting = problem && settingOf(problem);
  return [
    isActive(status) ? nextStep(row) : null,
    hasFailedWithAnswer(row) ? action(ENTER_AGAIN, 'answerInputs', row.id) : null,
    setting ? action(`Open ${setting}`, 'openSetting', setting) : null,
  ].filter((step) => step !== null);
}
