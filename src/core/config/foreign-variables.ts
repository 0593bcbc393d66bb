import { stringsOf, valueAt } from '../../model/json';
import type { ConfigProblem } from '../../model/report';
import { findProgram, isBatchFile } from '../files/windows-programs';
import { variableOf } from '../base/environment';
import type { VariableRef } from './expansion';
import { issuedKeysIn, isVariableName, looksRandom } from '../secrets/recognize';
import { BARE, BRACED } from './variables';

/** What a variable stands for, in whichever client's syntax it is written. */
export type Meaning = { kind: 'env'; name: string } | { kind: 'folder' | 'home' | 'other' };

const SHELLS = /(^|[\\/])(sh|bash|zsh|dash|fish|cmd|pwsh|powershell|wsl)(\.exe)?$/i;
const PERCENT = /^%(\w+)%$/;

const HOME_VARIABLE = /^(HOME|USERPROFILE)$/;
/** How other programs and languages write a variable of the environment. The group is its name. */
const FOREIGN = [
  /^\$?[{<]\{?\s*(?:env|localEnv|process\.env|secrets)[:.]([a-z_]\w*)\s*\}?[}>]$/i,
  /^\$?\{\{?\s*([A-Z][A-Z\d_]*)\s*\}?\}$/,
  /^(?:\$env:|process\.env\.|os\.environ\/)(\w+)$/i,
];
/** A shell's ways to give a default or an error. What follows the name may be a secret. */
const WITH_DEFAULT = /^\$\{(?:env:)?([A-Za-z_]\w*(?=:-)|[A-Z][A-Z\d_]+(?=[-:?=])).*\}$/s;
/** Those that no client would even take for a variable. Inside a word, they may be part of a password. */
const STRAY =
  /(?<=^|[\s=/\\])(?:\$env:\w+|\{\{ ?(?:env\.\w+|[A-Z][A-Z\d]*_[A-Z\d_]+) ?\}\}(?!\w))|(?<=^(?:Bearer )?)(?:process\.env\.|os\.environ\/)\w+$/g;

export function strayVariablesIn(text: string): string[] {
  return text.match(STRAY) ?? [];
}

export function meaningOf(token: string): Meaning | null {
  const body = /^\$?[{<](.*)[}>]$/s.exec(token)?.[1] ?? '';
  if (body === 'workspaceFolder' || body === 'workspaceRoot') return { kind: 'folder' };
  if (body === 'userHome') return { kind: 'home' };
  const name = [...FOREIGN, BRACED, BARE, PERCENT, WITH_DEFAULT]
    .map((pattern) => pattern.exec(token)?.[1])
    .find(Boolean);
  if (name !== undefined) return { kind: 'env', name };
  return /^(workspaceFolderBasename|(input|config|workspaceFolder):[\w.-]+)$/.test(body)
    ? { kind: 'other' }
    : null;
}

/** A `$` or `%` in a password looks like a variable, and a key may be pasted in a name's place. Naming either would give it away. */
export function isSurelyVariable(use: VariableRef, name: string): boolean {
  if (variableOf(use.search.machine, name) !== undefined) return true;
  if (BARE.test(use.token) || PERCENT.test(use.token)) return /^[A-Z].*_/.test(name) && isVariableName(name);
  return isVariableName(name) || !(looksRandom(name) || issuedKeysIn(name).length > 0);
}

/** Warns of a variable that this client passes on as it stands, and returns the warning. */
export function warnOfText(use: VariableRef): string | undefined {
  const meaning = meaningOf(use.token);
  if (!meaning || (meaning.kind === 'env' && !isMeantForClient(use, meaning.name))) return undefined;
  const shown = meaning.kind === 'env' && hasDefault(use) ? `\${${meaning.name}} with a default` : use.token;
  const warning = `${use.search.clientName} does not expand ${shown} here, so the server gets it as text. ${adviceOf(use, meaning)}`;
  use.warn(warning, fixOf(use, meaning));
  return warning;
}

/** Many servers expand `~` themselves, so this is no warning, and is told only when the server fails. */
export function explainTilde(use: VariableRef): string | undefined {
  if (SHELLS.test(programOf(use)) && use.field === 'args') return undefined;
  const name = use.search.machine.platform === 'win32' ? 'USERPROFILE' : 'HOME';
  const { spelling } = use.definition.dialect.variables;
  const home = [spelling?.home, spelling?.env?.(name)].find((token) => token && use.ruleFor(token));
  return `No shell starts the server, so the ~ in "${use.field}" is not expanded. Write ${home ?? 'the full path'} instead.`;
}

export function fixOf(use: VariableRef, meaning: Meaning): ConfigProblem['fix'] {
  // A default may be a secret, and no other syntax could keep it.
  const replace = hasDefault(use) ? undefined : spellingOf(use, meaning);
  return replace === undefined ? null : { title: `Change to ${replace}`, find: use.token, replace };
}

/** Never to write the value: it may be a key, and the file is often shared. */
export function adviceOf(use: VariableRef, meaning: Meaning): string {
  const replace = spellingOf(use, meaning);
  if (replace !== undefined)
    return `Write ${replace} instead${isInput(use.token) && !isInput(replace) ? ', and set that variable' : ''}.`;
  return (
    use.definition.dialect.variables.advice?.(use.field) ??
    'Take it out, or start the server from a script that reads the value from your environment.'
  );
}

function hasDefault({ token }: VariableRef): boolean {
  return WITH_DEFAULT.test(token) && !FOREIGN.some((pattern) => pattern.test(token));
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
      return (
        ifExpanded(spelling?.env?.(meaning.name)) ??
        (HOME_VARIABLE.test(meaning.name) ? literalPath(use.search.machine.home) : undefined)
      );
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
  if (use.field !== 'args' && use.field !== 'command') return true;
  const { value } = use.definition;
  // So does a script that is written into the arguments.
  if (use.token.includes('process.env'))
    return !stringsOf(valueAt(value, [use.field])).some((word) => /^(-e|--eval)$/.test(word));
  if (!isShellVariable(use.token)) return true;
  const program = programOf(use);
  return (
    !SHELLS.test(program) && !goesThroughCmd(use, program) && valueAt(value, ['env', name]) === undefined
  );
}

function programOf({ definition: { value } }: VariableRef): string {
  const program = valueAt(value, ['command', 0]) ?? valueAt(value, ['command']);
  return typeof program === 'string' ? program : '';
}

function goesThroughCmd({ token, definition, search: { machine } }: VariableRef, program: string): boolean {
  if (machine.platform !== 'win32' || !definition.dialect.batchExpands || !PERCENT.test(token)) return false;
  return isBatchFile(findProgram(program, definition.folder ?? machine.home, machine.env));
}

function isShellVariable(token: string): boolean {
  return [BRACED, BARE, PERCENT, WITH_DEFAULT, /^\$env:/].some((pattern) => pattern.test(token));
}
