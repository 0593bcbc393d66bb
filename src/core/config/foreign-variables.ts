import { valueAt } from '../../model/json';
import type { ConfigProblem } from '../../model/report';
import { findProgram, isBatchFile } from '../files/windows-programs';
import { variableOf } from '../base/environment';
import type { VariableRef } from './expansion';
import { BARE, BRACED } from './variables';

/** What a variable stands for, in whichever client's syntax it is written. */
export type Meaning = { kind: 'env'; name: string } | { kind: 'folder' | 'home' | 'other' };

const SHELLS = /(^|[\\/])(sh|bash|zsh|dash|fish|cmd|pwsh|powershell|wsl)(\.exe)?$/i;
const PERCENT = /^%(\w+)%$/;

export function meaningOf(token: string): Meaning | null {
  const body = /^\$?[{<](.*)[}>]$/s.exec(token)?.[1] ?? '';
  if (body === 'workspaceFolder' || body === 'workspaceRoot') return { kind: 'folder' };
  if (body === 'userHome') return { kind: 'home' };
  const name = (/^env:(\w+)$/.exec(body) ??
    /^\{\s*secrets\.(\w+)\s*\}$/.exec(body) ??
    shellVariable(token))?.[1];
  if (name !== undefined) return { kind: 'env', name };
  return /^(workspaceFolderBasename|(input|config|workspaceFolder):[\w.-]+)$/.test(body)
    ? { kind: 'other' }
    : null;
}

/** A `$` or `%` in a password looks like a variable, and naming it would give part of the password away. */
export function isSurelyVariable(use: VariableRef, name: string): boolean {
  if (use.token.includes('{') || use.token.includes('<')) return true;
  return variableOf(use.search.machine, name) !== undefined || /^[A-Z]{2,}(_[A-Z\d]+)+$/.test(name);
}

/** Warns of a variable that this client passes on as it stands. */
export function warnOfText(use: VariableRef): void {
  const meaning = meaningOf(use.token);
  if (!meaning || (meaning.kind === 'env' && !isMeantForClient(use, meaning.name))) return;
  const fix = fixOf(use, meaning);
  const shown = use.token.replace(/:-.*/s, '}');
  use.warn(
    `${use.search.clientName} does not expand ${shown} here, so the server gets it as text. ${adviceOf(use, fix)}`,
    fix,
  );
}

export function fixOf(use: VariableRef, meaning: Meaning): ConfigProblem['fix'] {
  // A default may be a secret, and no other syntax could keep it.
  const replace = use.token.includes(':-') ? undefined : spellingOf(use, meaning);
  return replace === undefined ? null : { title: `Change to ${replace}`, find: use.token, replace };
}

/** Never to write the value: it may be a key, and the file is often shared. */
export function adviceOf({ definition }: VariableRef, fix: ConfigProblem['fix']): string {
  if (fix)
    return `Write ${fix.replace} instead${isInput(fix.find) && !isInput(fix.replace) ? ', and set that variable' : ''}.`;
  return (
    definition.dialect.variables.advice ??
    'Take it out, or start the server from a script that reads the value from your environment.'
  );
}

function isInput(token: string): boolean {
  return /^\$?[{<]input:/.test(token);
}

function spellingOf(use: VariableRef, meaning: Meaning): string | undefined {
  const { spelling } = use.definition.dialect.variables;
  const ifExpanded = (token: string | undefined): string | undefined =>
    token !== undefined && use.ruleFor(token) ? token : undefined;
  switch (meaning.kind) {
    case 'env':
      return ifExpanded(spelling?.env?.(meaning.name));
    case 'folder':
      return spelling?.folder ?? literalPath(use.definition.folder);
    case 'home':
      return ifExpanded(spelling?.home) ?? literalPath(use.search.machine.home);
    case 'other': {
      // A client that cannot ask for an input can still take it from the environment.
      const input = /^\$?[{<]input:(.*)[}>]$/.exec(use.token)?.[1];
      const name = input
        ?.replace(/([a-z])([A-Z])/g, '$1_$2')
        .replace(/\W/g, '_')
        .toUpperCase();
      return (
        ifExpanded(use.token.replace(/^\$?[{<](.*)[}>]$/, '$${$1}')) ??
        ifExpanded(name && spelling?.env?.(name))
      );
    }
  }
}

/** Forward slashes need no escape in any format, and Windows takes them. */
function literalPath(path: string | null): string | undefined {
  return path === null || /["']/.test(path) ? undefined : path.replaceAll('\\', '/');
}

/** A shell expands its own arguments, and so do bridges that are handed a variable of the entry's. */
function isMeantForClient(use: VariableRef, name: string): boolean {
  if (!isSurelyVariable(use, name)) return false;
  if (!shellVariable(use.token) || (use.field !== 'args' && use.field !== 'command')) return true;
  const { value } = use.definition;
  const program = valueAt(value, ['command', 0]) ?? valueAt(value, ['command']);
  const isShell = typeof program === 'string' && (SHELLS.test(program) || goesThroughCmd(use, program));
  return !isShell && valueAt(value, ['env', name]) === undefined;
}

function goesThroughCmd({ token, definition, search: { machine } }: VariableRef, program: string): boolean {
  if (machine.platform !== 'win32' || !definition.dialect.batchExpands || !PERCENT.test(token)) return false;
  return isBatchFile(findProgram(program, definition.folder ?? machine.home, machine.env));
}

function shellVariable(token: string): RegExpExecArray | null {
  return BRACED.exec(token) ?? BARE.exec(token) ?? PERCENT.exec(token);
}
