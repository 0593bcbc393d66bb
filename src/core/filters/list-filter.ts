import { stringsOf, valueAt, type KeyPath } from '../../model/json';
import type { ConfigFile, Entry, Layer } from '../config/entry';
import { omissionAt, ruleAt } from './owned-rules';
import type { KeyChange, ToolFilter, TrimJob, ToolChanges } from './tool-filter';

/** A client that keeps lists of exact tool names in the server's own entry. */
export interface ListDialect {
  denyKey: string;
  allowKey?: string;
  /** The tools that one item of the allow list stands for, where that can be more than itself. */
  allowedBy?: (item: string) => string[];
  /** Whether the lists of all of an entry's definitions count. Otherwise the highest replaces the others. */
  stacks?: true;
}

interface NameList {
  file: ConfigFile;
  path: KeyPath;
  names: Set<string>;
}

export function listFilter(dialect: ListDialect): ToolFilter {
  return {
    allows(entry) {
      const { deny, allow } = listsOf(entry, dialect);
      return (tool) =>
        !deny.some(({ names }) => names.has(tool)) && allow.every(({ names }) => names.has(tool));
    },
    changes: (wanted, job) => [...restore(wanted, job, dialect), ...drop(wanted, job, dialect)],
  };
}

/** The definition that says how the server starts. A list put there holds wherever the server does. */
export function homeLayer({ layers, place }: Entry): Layer | undefined {
  return layers.filter(({ file }) => file.path === place.file).at(-1) ?? layers.at(-1);
}

function drop({ entry, drop: tools }: ToolChanges, job: TrimJob, dialect: ListDialect): KeyChange[] {
  const home = dialect.stacks ? entry.layers.at(-1) : homeLayer(entry);
  const existing = dialect.stacks ? undefined : listsOf(entry, dialect).deny[0];
  const list = existing ?? (home && { file: home.file, path: [...home.keyPath, dialect.denyKey] });
  if (tools.length === 0 || !list || !job.mayEdit(list.file)) return [];
  for (const tool of tools) job.claims.add(ruleAt(list.file, list.path, tool));
  return [{ kind: 'add', file: list.file, path: list.path, items: tools }];
}

function restore({ entry, restore: wanted }: ToolChanges, job: TrimJob, dialect: ListDialect): KeyChange[] {
  const { deny, allow } = listsOf(entry, dialect);
  const tools = wanted.filter((tool) => {
    const denying = deny.filter(({ names }) => names.has(tool));
    const omitting = allow.filter(({ names }) => !names.has(tool));
    return (
      [...denying, ...omitting].every(({ file }) => job.mayEdit(file)) &&
      job.mayLift([
        ...denying.map(({ file, path }) => ruleAt(file, path, tool)),
        ...omitting.map(({ file, path }) => omissionAt(file, path, tool)),
      ])
    );
  });
  return [
    ...deny.map(({ file, path, names }): KeyChange => ({
      kind: 'remove',
      file,
      path,
      items: tools.filter((tool) => names.has(tool)),
    })),
    ...allow.map(({ file, path, names }): KeyChange => ({
      kind: 'add',
      file,
      path,
      items: tools.filter((tool) => !names.has(tool)),
    })),
  ];
}

function listsOf(entry: Entry, dialect: ListDialect): { deny: NameList[]; allow: NameList[] } {
  const read = (key: string, namesOf = (item: string): string[] => [item]): NameList[] => {
    const lists = entry.layers.flatMap(({ file, keyPath }) => {
      const path = [...keyPath, key];
      const value = valueAt(file.value, path);
      return Array.isArray(value) ? [{ file, path, names: new Set(stringsOf(value).flatMap(namesOf)) }] : [];
    });
    return dialect.stacks ? lists : lists.slice(-1);
  };
  const { denyKey, allowKey, allowedBy } = dialect;
  return { deny: read(denyKey), allow: allowKey === undefined ? [] : read(allowKey, allowedBy) };
}
