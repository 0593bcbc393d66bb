import * as vscode from 'vscode';
import type { Finding } from '../../model/finding';
import { type Json, stringsOf } from '../../model/json';
import { ruleName } from '../../model/rule-names';
import { literal } from '../ui/literal';
import { configuration, updateSetting } from '../window/configuration';
import { attempt, type Services } from './services';

const CONFIRMATION_MS = 4_000;

/** Hides a kind of finding for one server, or everywhere, and offers to show it again. */
export async function disableRule(services: Services, rule: string, server?: string): Promise<void> {
  await changeRules((rules) => [...new Set([...rules, keyOf(rule, server)])]);
  const message = `“${ruleName(rule)}” is now hidden ${server === undefined ? 'everywhere' : `for ${server}`}.`;
  void vscode.window
    .showInformationMessage(literal(message), 'Undo')
    .then((choice) => choice && attempt(services, () => enableRule(rule, server)));
}

export function enableRule(rule: string, server?: string): Promise<void> {
  return changeRules((rules) => rules.filter((own) => own !== keyOf(rule, server)));
}

/** For a report to the server's author. */
export async function copyFinding(finding: Finding | undefined): Promise<void> {
  if (!finding) return;
  await vscode.env.clipboard.writeText(`${finding.title}\n\n${finding.message}\n`);
  vscode.window.setStatusBarMessage('Copied the finding.', CONFIRMATION_MS);
}

function keyOf(rule: string, server: string | undefined): string {
  return server === undefined ? rule : `${rule}:${server}`;
}

async function changeRules(change: (rules: string[]) => string[]): Promise<void> {
  const rules = change(stringsOf(configuration().get<Json>('disabledRules')));
  const { globalValue, workspaceValue } = configuration().inspect('disabledRules') ?? {};
  // An empty list in a workspace has a meaning while it hides the user's own.
  const isNeedless = rules.length === 0 && (workspaceValue === undefined || globalValue === undefined);
  await updateSetting('disabledRules', isNeedless ? undefined : rules);
}
