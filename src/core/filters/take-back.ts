// Works out from the claims alone how to take a trim's rules back, so that no server has to be weighed for it.
import { isObject, type Json, type KeyPath, valueAt } from '../../model/json';
import type { Claim } from '../../model/trim';
import { groupBy } from '../base/group-by';
import type { ClientConfig, ConfigFile } from '../config/entry';
import { creationOf, type Denial, type OwnedRules, replacementOf } from './owned-rules';
import type { ServerSwitch } from './server-switch';
import type { KeyChange, TakeBack, ToolFilter } from './tool-filter';

export interface ClientRules {
  config: ClientConfig;
  /** The open one. Its rules are taken back even when it has no server left. */
  project: string | undefined;
  filter: ToolFilter | undefined;
  /** Those of all its servers. */
  switches: readonly ServerSwitch[];
  claims: OwnedRules;
}

/** How to take back those of `wanted` that still keep something off in this client. */
export function takeBack(wanted: readonly Claim[], client: ClientRules): TakeBack[] {
  const { config, filter, switches } = client;
  const files = new Map(config.files.map((file) => [file.path, file]));
  const own = wanted.filter(({ file }) => files.has(file));
  const projects = new Set([undefined, client.project, ...switches.map(({ project }) => project)]);
  const rules = own.flatMap((claim) => (claim.kind === 'rule' && projects.has(claim.project) ? claim : []));
  const ofRules = [...groupBy(rules, placeOf).values()].flatMap((together) => {
    const [first] = together;
    const read = files.get(first.file);
    if (!read) return [];
    const file: ConfigFile = first.project === undefined ? read : { ...read, scope: 'local' };
    const holder = valueAt(file.value, first.path);
    return Array.isArray(holder)
      ? fromList(together, file, first.path, holder)
      : fromTable(together, file, first.path, client);
  });
  const others = own.filter(({ kind }) => kind === 'omission' || kind === 'replaced');
  const ofLists =
    others.length > 0 ? config.entries.flatMap((entry) => filter?.takeBack?.(entry, others) ?? []) : [];
  return [...ofRules, ...ofLists].filter(({ claims }) => claims.length > 0);
}

function placeOf({ file, path }: { file: string; path: KeyPath }): string {
  return JSON.stringify([file, path]);
}

function fromList(rules: readonly Denial[], file: ConfigFile, path: KeyPath, list: Json[]): TakeBack {
  const listed = new Set(list);
  const claims = rules.filter(({ name }) => listed.has(name));
  return { claims, changes: [{ kind: 'remove', file, path, items: claims.map(({ name }) => name) }] };
}

function fromTable(rules: readonly Denial[], file: ConfigFile, path: KeyPath, client: ClientRules): TakeBack {
  const table = valueAt(file.value, path);
  const place = placeOf({ file: file.path, path });
  const flag = client.switches.find((own) => placeOf({ file: own.file.path, path: own.path }) === place);
  const claims: Claim[] = [];
  const keys: string[] = [];
  const members: [string, Json][] = [];
  for (const rule of rules) {
    const { name } = rule;
    const value = isObject(table) ? table[name] : undefined;
    if (value !== 'deny' && value !== (flag?.offValue ?? false)) continue;
    const creation = creationOf(file, [...path, name]);
    const wasAllowed = replacementOf(file, [...path, name], 'allow');
    claims.push(rule, creation, wasAllowed);
    if (client.claims.has(creation)) keys.push(name);
    // A tool that comes back from a denial must not run unasked, unless it did before.
    else members.push([name, value === 'deny' ? (client.claims.has(wasAllowed) ? 'allow' : 'ask') : !value]);
  }
  const changes: KeyChange[] = [
    { kind: 'set', file, path, members },
    { kind: 'unset', file, path, keys, blank: client.filter?.blankAbove?.(path) },
  ];
  return { claims, changes };
}
