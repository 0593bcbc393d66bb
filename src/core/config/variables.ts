import { basename, sep } from 'node:path';
import type { VariableRef } from './expansion';

/** The variables that one client expands. */
export interface VariableSyntax {
  rules: readonly VariableRule[];
  /** How this client writes what another's variable means, for quick fixes. */
  spelling?: { env?: (name: string) => string; folder?: string; home?: string };
  /** What to do about a variable that has no spelling here, where the client has a way of its own. */
  advice?: (field: string) => string | undefined;
}

export interface VariableRule {
  /** Matches one whole variable. Its groups are the arguments of `resolve`. */
  pattern: RegExp;
  /** The fields that it is expanded in, when not all. */
  fields?: readonly string[];
  /** Its value is a folder or a separator, which is shown where any other value is not. */
  isPlace?: true;
  resolve(use: VariableRef, name: string, fallback: string | undefined): string;
}

/** What a client puts in place of a variable that is not set. */
export type WhenUnset = 'empty' | 'text';

export const NO_VARIABLES: VariableSyntax = { rules: [] };

export const ENV_PREFIXED = /^\$\{env:(.+)\}$/;
export const BRACED = /^\$\{([A-Za-z_]\w*)(?::-(.*))?\}$/s;
export const BARE = /^\$([A-Za-z_]\w*)$/;

export function envRule(pattern: RegExp, whenUnset: WhenUnset, fields?: readonly string[]): VariableRule {
  return { pattern, fields, resolve: (use, name, fallback) => use.env(name, fallback ?? { whenUnset }) };
}

/** `${name}` for a value that is known beforehand. */
export function constantRule(name: string, value: string): VariableRule {
  return { pattern: new RegExp(`^\\$\\{${name}\\}$`), isPlace: true, resolve: () => value };
}

export function folderRule(name: string): VariableRule {
  return { pattern: new RegExp(`^\\$\\{${name}\\}$`), isPlace: true, resolve: (use) => use.folder() };
}

export const SEPARATOR_RULE = constantRule('(?:pathSeparator|/)', sep);

/** What VS Code and its forks all know. */
export const EDITOR_RULES: readonly VariableRule[] = [
  envRule(ENV_PREFIXED, 'empty'),
  folderRule('workspaceFolder'),
  { pattern: /^\$\{workspaceFolderBasename\}$/, isPlace: true, resolve: (use) => basename(use.folder()) },
  { pattern: /^\$\{userHome\}$/, isPlace: true, resolve: (use) => use.search.machine.home },
  SEPARATOR_RULE,
];

export const prefixedSpelling = (name: string): string => `\${env:${name}}`;
export const bracedSpelling = (name: string): string => `\${${name}}`;

export const EDITOR_SPELLING = { env: prefixedSpelling, folder: '${workspaceFolder}', home: '${userHome}' };
