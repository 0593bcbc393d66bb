import { isDeepStrictEqual } from 'node:util';
import { type KeyPath, stringsOf, valueAt } from '../../../model/json';
import type { Layer } from '../../config/entry';
import { homeLayer } from '../../filters/list-filter';
import { omissionAt, replacementOf } from '../../filters/owned-rules';
import type { KeyChange, Target, ToolFilter, TrimJob, ToolChanges } from '../../filters/tool-filter';

const KEY = 'tools';
const ALL = '*';

/** Copilot CLI has only an allow list, so the first cut spells out the tools that stay. */
export const filter: ToolFilter = {
  allows(entry) {
    const listed = listedIn(homeLayer(entry));
    return (tool) => !listed || listed.has(ALL) || listed.has(tool);
  },

  changes(wanted, job) {
    const layer = homeLayer(wanted.entry);
    if (!layer || !job.mayEdit(layer.file)) return [];
    const listed = listedIn(layer);
    const places = new Map([...(listed ?? [])].map((tool, index) => [tool, index]));
    // From the last to the first, so that each index holds when they are put back in the opposite order.
    for (const tool of wanted.drop.toSorted((a, b) => (places.get(b) ?? 0) - (places.get(a) ?? 0)))
      job.claims.add({ ...omissionAt(layer.file, [...layer.keyPath, KEY], tool), index: places.get(tool) });
    return !listed || listed.has(ALL) ? spellOut(wanted, layer, job) : amend(wanted, layer, listed, job);
  },

  takeBack(entry, claims) {
    const layer = homeLayer(entry);
    const listed = listedIn(layer);
    if (!layer || !listed) return [];
    const [file, path] = [layer.file, [...layer.keyPath, KEY]];
    const own = claims.filter((claim) => claim.file === file.path && isDeepStrictEqual(claim.path, path));
    const replaced = own.find((claim) => claim.kind === 'replaced');
    if (replaced?.value === null)
      return [{ claims: own, changes: [{ kind: 'unset', file, path: layer.keyPath, keys: [KEY] }] }];
    if (replaced) return [{ claims: own, changes: allowAll(file, path, [...listed]) }];
    const omissions = own.flatMap((claim) =>
      claim.kind === 'omission' && !listed.has(claim.name) ? claim : [],
    );
    return omissions.reverse().map((claim, done) => {
      const start = Math.min(claim.index ?? Infinity, listed.size + done);
      return {
        claims: [claim],
        changes: [{ kind: 'splice', file, path, start, count: 0, items: [claim.name] }],
      };
    });
  },
};

function spellOut({ entry, tools, drop }: ToolChanges, layer: Layer, job: TrimJob): KeyChange[] {
  const { file, keyPath } = layer;
  const path = [...keyPath, KEY];
  const dropped = new Set(drop);
  const kept = tools.filter((tool) => !dropped.has(tool) && tool !== ALL);
  job.note(
    `The list names the tools that stay, so a tool that ${entry.name} gains later is off until it is restored.`,
  );
  if (!listedIn(layer)) {
    job.claims.add(replacementOf(file, path, null));
    return [{ kind: 'set', file, path: keyPath, members: [[KEY, kept]] }];
  }
  job.claims.add(replacementOf(file, path, ALL));
  return [
    { kind: 'add', file, path, items: kept },
    { kind: 'remove', file, path, items: [ALL, ...drop] },
  ];
}

function amend(
  { tools, drop, restore }: ToolChanges,
  { file, keyPath }: Layer,
  listed: Set<string>,
  job: TrimJob,
): KeyChange[] {
  const path = [...keyPath, KEY];
  const restored = new Set(restore.filter((tool) => job.mayLift([omissionAt(file, path, tool)])));
  const isWhole = drop.length === 0 && tools.every((tool) => listed.has(tool) || restored.has(tool));
  const wasAll = replacementOf(file, path, ALL);
  if (isWhole && job.claims.has(wasAll)) {
    job.claims.release(wasAll);
    return allowAll(file, path, tools);
  }
  // Not a creation, which would go once it is empty: without its list, a server sends every tool.
  const wasAbsent = replacementOf(file, path, null);
  if (isWhole && job.claims.has(wasAbsent)) {
    job.claims.release(wasAbsent);
    return [{ kind: 'unset', file, path: keyPath, keys: [KEY] }];
  }
  return [
    { kind: 'add', file, path, items: [...restored] },
    { kind: 'remove', file, path, items: drop },
  ];
}

function allowAll(file: Target, path: KeyPath, names: string[]): KeyChange[] {
  return [
    { kind: 'add', file, path, items: [ALL] },
    { kind: 'remove', file, path, items: names.filter((name) => name !== ALL) },
  ];
}

/** Null when there is no list, which allows every tool. */
function listedIn(layer: Layer | undefined): Set<string> | null {
  const value = layer && valueAt(layer.file.value, [...layer.keyPath, KEY]);
  return Array.isArray(value) ? new Set(stringsOf(value)) : null;
}
