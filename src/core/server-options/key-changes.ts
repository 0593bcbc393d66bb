import { diffArrays } from 'diff';
import { type Json, type KeyPath, valueAt } from '../../model/json';
import type { Entry, Layer } from '../config/entry';
import type { KeyChange } from '../filters/tool-filter';
import type { Start } from './start';

interface LayerChange {
  layer: Layer;
  change: KeyChange;
}

/** The changes that turn one start into the other, each in the layer that holds what it changes. */
export function keyChanges(entry: Entry, before: Start, after: Start): LayerChange[] {
  const { paths } = before;
  return [
    ...listChanges(entry, paths.args, before.args, after.args),
    ...(after.url === before.url ? [] : memberChanges(entry, paths.url, after.url)),
    ...(['env', 'headers'] as const).flatMap((table) =>
      Object.keys({ ...before[table], ...after[table] })
        .filter((key) => before[table][key] !== after[table][key])
        .flatMap((key) => memberChanges(entry, [...paths[table], key], after[table][key])),
    ),
  ];
}

function listChanges(entry: Entry, path: KeyPath, before: string[], after: string[]): LayerChange[] {
  const layer = holderOf(entry, path);
  if (!layer) return [];
  const list = { file: layer.file, path: [...layer.keyPath, ...path] };
  const splices: Extract<KeyChange, { kind: 'splice' }>[] = [];
  let start = 0;
  for (const { value, added, removed } of diffArrays(before, after)) {
    const last = splices.at(-1);
    // Words that take the place of others are one splice, so that they keep those words' lines.
    if (added && last?.start === start && last.items.length === 0) last.items = value;
    else if (added) splices.push({ ...list, kind: 'splice', start, count: 0, items: value });
    else if (removed) splices.push({ ...list, kind: 'splice', start, count: value.length, items: [] });
    if (!removed) start += value.length;
  }
  if (splices.length === 0) return [];
  // A splice neither creates its list nor takes away one that a trim created. These two do.
  const changes: KeyChange[] = [
    ...(before.length === 0 ? [{ ...list, kind: 'add' as const, items: [] }] : []),
    ...splices,
    ...(after.length === 0 ? [{ ...list, kind: 'remove' as const, items: [] }] : []),
  ];
  return changes.map((change) => ({ layer, change }));
}

function memberChanges(entry: Entry, path: KeyPath, value: Json | undefined): LayerChange[] {
  const layer = holderOf(entry, path);
  if (!layer) return [];
  const [table, key] = [
    { file: layer.file, path: [...layer.keyPath, ...path.slice(0, -1)] },
    String(path.at(-1)),
  ];
  const change: KeyChange =
    value === undefined
      ? { ...table, kind: 'unset', keys: [key] }
      : { ...table, kind: 'set', members: [[key, value]] };
  return [{ layer, change }];
}

/** The strongest layer that has the value, or else its table, or else the one that says how the server starts. */
function holderOf(entry: Entry, path: KeyPath): Layer | undefined {
  const { layers, place } = entry;
  if (path.length === 0) return layers.findLast(({ file }) => file.path === place.file) ?? layers.at(-1);
  const holder = layers.findLast(
    ({ file, keyPath }) => valueAt(file.value, [...keyPath, ...path]) !== undefined,
  );
  return holder ?? holderOf(entry, path.slice(0, -1));
}
