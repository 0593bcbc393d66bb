import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isObject } from '../../model/json';
import type { NamedSnapshot } from '../../model/snapshot';
import { InputError } from '../base/input-error';
import { explainFileError } from '../files/file-error';
import { readBytes } from '../files/read-bytes';
import { decodeText, MISREAD } from '../files/text-encoding';
import { idOfFile, isSnapshotName } from './file-names';
import { Allowance, LIMITS, sizeOf } from './limits';
import { parseSaved } from './parse-saved';
import { parseSnapshot } from './parse-snapshot';

/** Reads files, and the `.json` files of folders. One that cannot be used is an `InputError` that names it. */
export async function readSnapshots(paths: readonly string[]): Promise<NamedSnapshot[]> {
  const files = (await Promise.all(paths.map(filesAt))).flat();
  const allowance = new Allowance(LIMITS.files);
  const snapshots: NamedSnapshot[] = [];
  for (const file of new Set(files))
    snapshots.push(await readSnapshot(file, paths.includes(file), allowance).catch(refusal(file)));
  return snapshots;
}

async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path).catch(refusal(path))).isDirectory()) return [path];
  const entries = await readdir(path, { withFileTypes: true }).catch(refusal(path));
  const names = entries
    .filter((entry) => !entry.isDirectory() && isSnapshotName(entry.name))
    .map(({ name }) => name);
  if (names.length === 0) throw new InputError(`${path} holds no .json file. --dump writes snapshots there.`);
  return names.sort().map((name) => join(path, name));
}

async function readSnapshot(file: string, isNamed: boolean, allowance: Allowance): Promise<NamedSnapshot> {
  const bytes = await readBytes(file, LIMITS.files.bytes, isNamed);
  const passed = allowance.spend(sizeOf(bytes));
  if (passed !== null) throw new InputError(`With it, the snapshots are over ${passed}.`);
  const decoded = decodeText(bytes);
  const value = parseSaved(decoded);
  const { snapshot, notes } = parseSnapshot(value);
  if (decoded.misreadAt >= 0) notes.push(MISREAD);
  const { id, entry } = isObject(value) ? value : {};
  return { id: idOfFile(basename(file), id), snapshot, notes, ...(typeof entry === 'string' && { entry }) };
}

function refusal(path: string): (error: unknown) => never {
  return (error) => {
    throw new InputError(`Cannot read ${path}. ${explainFileError(error)}`);
  };
}
