import type { ServerOptions } from '../../model/server-options';
import catalogue from './catalogue.json';

/** A server whose options are known. An entry is recognised by what it starts or contacts, never by its name. */
export interface Product extends Omit<ServerOptions, 'options'> {
  packages?: string[];
  commands?: string[];
  images?: string[];
  /** The host and the beginning of the path. */
  urls?: string[];
  options: KnownOption[];
}

export interface KnownOption {
  id: string;
  description: string;
  /** Its spellings among the arguments. The first is the one that is added. */
  flags: [string, ...string[]];
  /**
   * How the flag takes groups, when not as `--flag=a,b`: `--flag a b`, `--flag a --flag b`, or with a flag for each
   * group, in which the group's name stands for `*`.
   */
  syntax?: 'words' | 'repeated' | 'flag-each';
  variable?: string;
  header?: string;
  query?: string;
  /** Flags, and parts of the URL's path, that choose the tools instead. The option is not offered beside one. */
  rivals?: string[];
  /** Absent for a plain option. */
  groups?: string[];
  /** The groups in force when it is not set, if not all. */
  defaults?: string[];
  /** Other names that stand for groups, apart from `all`. */
  aliases?: Record<string, string[]>;
}

export const CATALOGUE = catalogue as Product[];

export function defaultsOf({ defaults, groups = [] }: KnownOption): string[] {
  return defaults ?? groups;
}

/** The known groups that some written names stand for, in the catalogue's order, and the names that are not known. */
export function sortNames(
  option: KnownOption,
  names: readonly string[],
): { known: string[]; unknown: string[] } {
  const { groups = [], aliases = {} } = option;
  const meanings = new Map([['all', groups], ...Object.entries(aliases)]);
  const meant = new Set(names.flatMap((name) => meanings.get(name) ?? name));
  return {
    known: groups.filter((group) => meant.has(group)),
    unknown: [...meant].filter((name) => !groups.includes(name)),
  };
}
