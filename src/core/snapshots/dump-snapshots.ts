import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isObject, parseOrNull } from '../../model/json';
import { type NamedSnapshot, SNAPSHOT_VERSION } from '../../model/snapshot';
import { InputError } from '../base/input-error';
import { explainFileError } from '../files/file-error';
import { readBytes } from '../files/read-bytes';
import { decodeText } from '../files/text-encoding';
import { writeWhole } from '../files/write-whole';
import { fileNameOf, idOfFile } from './file-names';
import { LIMITS } from './limits';
import { parseSaved } from './parse-saved';
import { parseSnapshot, snapshotOf } from './parse-snapshot';

/** How a dump begins. One that a merge or a cut has damaged is still ours to replace. */
const OUR_OPENING = new RegExp(
  `^\\{\\s+"version": ${SNAPSHOT_VERSION},\\s+"(?:server|client|env|tools|instr)`,
);

/**
 * Writes one file per snapshot, and returns their paths. The same snapshot always gives the same bytes.
 * No other file is touched, so the earlier snapshot of a server that failed stays as it was.
 */
export async function dumpSnapshots(folder: string, snapshots: readonly NamedSnapshot[]): Promise<string[]> {
  await mkdir(folder, { recursive: true }).catch(refusal(folder));
  const folded = snapshots.map(({ id }) => id.toLowerCase());
  const files = snapshots.map((named) => {
    const key = named.id.toLowerCase();
    const name = fileNameOf(named.id, folded.indexOf(key) !== folded.lastIndexOf(key));
    return { path: join(folder, name), name, named };
  });

  // All are checked first, so that a refusal leaves the folder as it was.
  const changed = [];
  for (const { path, name, named } of files) {
    const text = await textToWrite(path, name, named).catch(refusal(path));
    if (text !== null) changed.push({ path, text });
  }
  for (const { path, text } of changed) await writeWhole(path, text).catch(refusal(path));
  return files.map(({ path }) => path);
}

/** Null when the file holds it already. */
async function textToWrite(path: string, name: string, named: NamedSnapshot): Promise<string | null> {
  const bytes = await earlierBytes(path);
  // Without its digest, a project's snapshot would no longer show that its entry has changed.
  const earlier = parseOrNull(bytes.toString());
  const entry = isObject(earlier) && typeof earlier.entry === 'string' ? earlier.entry : undefined;
  const text = textOf({ entry, ...named }, name);
  return needsWriting(bytes, text) ? text : null;
}

function textOf({ id, snapshot, entry }: NamedSnapshot, name: string): string {
  const ordered = { ...snapshotOf({ ...snapshot }, snapshot.tools), entry };
  const record = idOfFile(name, null) === id ? ordered : { ...ordered, id };
  return `${JSON.stringify(record, null, 2)}\n`;
}

function earlierBytes(path: string): Promise<Buffer> {
  return readBytes(path, LIMITS.files.bytes).catch((error: unknown) => {
    if (isObject(error) && error.code === 'ENOENT') return Buffer.alloc(0);
    throw error;
  });
}

function needsWriting(bytes: Buffer, text: string): boolean {
  // Git may have checked the file out with CRLF.
  const old = bytes.toString().replaceAll('\r\n', '\n');
  if (old === text) return false;
  if (old.trim() === '' || OUR_OPENING.test(old)) return true;
  try {
    parseSnapshot(parseSaved(decodeText(bytes)));
    return true;
  } catch {
    throw new InputError(
      'The file there is no snapshot that this version can replace. Move it, or choose another folder.',
    );
  }
}

function refusal(path: string): (error: unknown) => never {
  return (error) => {
    throw new InputError(`Cannot write ${path}. ${explainFileError(error)}`);
  };
}
