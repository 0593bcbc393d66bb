import { InputError } from '../core/base/input-error';
import { isFolder } from '../core/files/paths';
import { readSnapshots } from '../core/snapshots/read-snapshots';
import type { NamedSnapshot } from '../model/snapshot';
import { tell } from './output';

/**
 * The snapshots to compare the servers `ids` with. They are matched by file name, but one file is taken to be
 * the one server whatever it is called. `isLone` says that one server was named, and not a whole setup: the
 * rest of a folder has then neither come nor gone.
 */
export async function readBaseline(path: string, ids: string[], isLone: boolean): Promise<NamedSnapshot[]> {
  const snapshots = await readAndTell(path);
  const [id, ...others] = ids;
  const isPair = id !== undefined && others.length === 0 && (isLone || !isFolder(path));
  return isPair ? [counterpart(id, snapshots, path)] : snapshots;
}

/** Both sides of `diff`. */
export async function readSides(
  older: string,
  newer: string,
): Promise<Record<'before' | 'after', NamedSnapshot[]>> {
  const after = await readAndTell(newer);
  const before = await readBaseline(
    older,
    after.map(({ id }) => id),
    !isFolder(newer),
  );
  return { before, after: isFolder(older) ? after : before.map(({ id }) => counterpart(id, after, newer)) };
}

function counterpart(id: string, snapshots: NamedSnapshot[], path: string): NamedSnapshot {
  const match = snapshots.length === 1 ? snapshots[0] : snapshots.find((named) => named.id === id);
  if (match) return { ...match, id };
  throw new InputError(`${path} has no snapshot named ${id}. Give the path of the one to compare with.`);
}

/** No row shows the oddities of a side of a comparison. */
async function readAndTell(path: string): Promise<NamedSnapshot[]> {
  const snapshots = await readSnapshots([path]);
  for (const { id, notes = [] } of snapshots) for (const note of notes) tell(`${id}, in ${path}: ${note}`);
  return snapshots;
}
