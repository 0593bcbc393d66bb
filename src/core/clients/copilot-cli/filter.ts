import { stringsOf, valueAt } from '../../../model/json';
import type { Layer } from '../../config/entry';
import { homeLayer } from '../../filters/list-filter';
import { omissionAt, replacementOf } from '../../filters/owned-rules';
import type { KeyChange, ToolFilter, TrimJob, ToolChanges } from '../../filters/tool-filter';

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
    for (const tool of wanted.drop) job.claims.add(omissionAt(layer.file, [...layer.keyPath, KEY], tool));
    const listed = listedIn(layer);
    return !listed || listed.has(ALL) ? spellOut(wanted, layer, job) : amend(wanted, layer, listed, job);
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
    return [
      { kind: 'add', file, path, items: [ALL] },
      { kind: 'remove', file, path, items: tools },
    ];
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

/** Null when there is no list, which allows every tool. */
function listedIn(layer: Layer | undefined): Set<string> | null {
  const value = layer && valueAt(layer.file.value, [...layer.keyPath, KEY]);
  return Array.isArray(value) ? new Set(stringsOf(value)) : null;
}
