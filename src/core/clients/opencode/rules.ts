import { isObject, type Json, type KeyPath, valueAt } from '../../../model/json';
import { matchesWildcard } from '../../base/wildcard';
import type { ConfigFile } from '../../config/entry';

export const TABLES = ['tools', 'permission'];

/** One key of a `tools` or a `permission` table. */
export interface Rule {
  file: ConfigFile;
  path: KeyPath;
  pattern: string;
  value: Json | undefined;
  denies: boolean;
}

/** Finds the rules that match a tool's id, in OpenCode's order: the last one decides. */
export function matchingRules(files: readonly ConfigFile[]): (id: string) => Rule[] {
  const chosen = files
    .map(({ value }) => valueAt(value, ['default_agent']))
    .filter((name) => typeof name === 'string');
  const agent = chosen.at(-1) ?? 'build';
  // `tools` is folded into `permission` after the files are merged; in an agent, before. `mode` is its old name.
  const shared = TABLES.flatMap((table) => files.map((file) => ({ file, path: [table] })));
  const own = ['agent', 'mode'].flatMap((section) =>
    files.flatMap((file) => TABLES.map((table) => ({ file, path: [section, agent, table] }))),
  );
  const rules = [shared, own].flatMap(rulesIn).map((rule, rank) => ({ ...rule, rank }));

  const globs = rules.filter(({ pattern }) => /[*?]/.test(pattern));
  const exact = new Map<string, typeof rules>();
  for (const rule of rules) exact.set(rule.pattern, [...(exact.get(rule.pattern) ?? []), rule]);
  return (id) =>
    [...globs.filter(({ pattern }) => matchesWildcard(pattern, id, '?')), ...(exact.get(id) ?? [])].sort(
      (a, b) => a.rank - b.rank,
    );
}

/** Tables merge key by key, the later over the earlier. A key keeps the place where it was first seen. */
function rulesIn(tables: readonly Pick<Rule, 'file' | 'path'>[]): Rule[] {
  const merged = new Map<string, Rule>();
  for (const { file, path } of tables) {
    const written = valueAt(file.value, path);
    const table = typeof written === 'string' && path.at(-1) === 'permission' ? { '*': written } : written;
    for (const [pattern, value] of Object.entries(isObject(table) ? table : {})) {
      merged.set(pattern, { file, path, pattern, value, denies: isDenial(value) });
    }
  }
  return [...merged.values()];
}

/** A table of actions by argument removes the tool only if it ends by denying every argument. */
function isDenial(value: Json | undefined): boolean {
  if (!isObject(value)) return value === false || value === 'deny';
  const [pattern, action] = Object.entries(value).at(-1) ?? [];
  return pattern === '*' && action === 'deny';
}
