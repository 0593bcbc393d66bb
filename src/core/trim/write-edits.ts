import { readFileSync } from 'node:fs';
import { access, constants, lstat, stat } from 'node:fs/promises';
import { setTimeout as pause } from 'node:timers/promises';
import type { TrimWrite } from '../../model/trim';
import { decodeText, encodeText } from '../files/text-encoding';
import { explainFileError } from '../files/file-error';
import { stageWrite, type StagedWrite } from '../files/write-whole';
import { InputError } from '../base/input-error';
import { readForEdit } from '../filters/file-edit';

type Edit = TrimWrite['edits'][number];

interface Write {
  file: string;
  old: Buffer | null;
  next: Buffer | null;
}

const WAIT_FOR_RIVALS_MS = 5_000;
const LONGEST_PAUSE_MS = 100;
const CHANGED = 'has changed since the plan was made';

/**
 * Makes all of the edits or none. Each file keeps its encoding, its mode and any link to it.
 * `lastWord` runs when all is ready and nothing has changed yet, and can still call it off by throwing.
 */
export async function writeEdits(edits: readonly Edit[], lastWord?: () => Promise<void>): Promise<void> {
  const staged = await stageAlone(edits);
  try {
    // Until now another trim could have written. From now on only some other program can.
    await checkEdits(edits);
    if (lastWord) await lastWord().then(() => checkEdits(edits));
    await commitAll(staged);
  } finally {
    await discardAll(staged);
  }
}

/** Stages the edits at a moment when no other trim has staged one of their files. */
async function stageAlone(edits: readonly Edit[]): Promise<Map<Write, StagedWrite>> {
  const deadline = performance.now() + WAIT_FOR_RIVALS_MS;
  for (;;) {
    const staged = new Map<Write, StagedWrite>();
    let contested: string | undefined;
    for (const write of await checkEdits(edits)) {
      try {
        const own = await stageWrite(write.file, write.next);
        staged.set(write, own);
        if (await own.hasRival()) contested = write.file;
      } catch (error) {
        await discardAll(staged);
        throw cannotWrite(write.file, error);
      }
    }
    if (contested === undefined) return staged;
    await discardAll(staged);
    if (performance.now() > deadline) throw refusal(contested, 'is being written by another trim');
    await pause(Math.random() * LONGEST_PAUSE_MS);
  }
}

async function commitAll(staged: ReadonlyMap<Write, StagedWrite>): Promise<void> {
  const done: Write[] = [];
  for (const [write, own] of staged) {
    try {
      await own.commit();
      done.push(write);
    } catch (error) {
      for (const { file, old } of done) await putBack(file, old);
      throw cannotWrite(write.file, error);
    }
  }
}

async function putBack(file: string, old: Buffer | null): Promise<void> {
  try {
    const staged = await stageWrite(file, old);
    await staged.commit().finally(() => staged.discard());
  } catch (error) {
    throw new InputError(`The trim failed halfway, and ${file} keeps its edit. ${explainFileError(error)}`);
  }
}

async function discardAll(staged: ReadonlyMap<Write, StagedWrite>): Promise<void> {
  for (const own of [...staged.values()].reverse()) await own.discard();
}

/** Throws an `InputError` unless every file is still as the plan found it, and may be written. */
function checkEdits(edits: readonly Edit[]): Promise<Write[]> {
  return Promise.all(edits.map(checkEdit));
}

async function checkEdit({ file, before, after }: Edit): Promise<Write> {
  const decoded = readForEdit(file);
  if ((decoded?.text ?? null) !== before) throw refusal(file, CHANGED);
  if (!decoded) {
    const link = await lstat(file).catch(() => null);
    if (link)
      throw refusal(file, link.isSymbolicLink() ? 'is a link to a file that does not exist' : CHANGED);
    return { file, old: null, next: after === null ? null : Buffer.from(after) };
  }
  const old = readFileSync(file);
  const next = after === null ? null : encodeText(after, decoded.mark);
  if (decodeText(old).text !== before) throw refusal(file, CHANGED);
  if (!encodeText(decoded.text, decoded.mark).equals(old))
    throw refusal(
      file,
      'is not saved as UTF-8, so an edit would change other characters too. Save it as UTF-8',
    );
  if (!(await isWritable(file))) throw refusal(file, 'is read-only');
  return { file, old, next };
}

/** The system lets root write anything, and a rename needs no right to the file, so the mode is asked too. */
async function isWritable(file: string): Promise<boolean> {
  const permitted = await access(file, constants.W_OK).then(
    () => true,
    () => false,
  );
  return permitted && ((await stat(file)).mode & 0o222) !== 0;
}

function cannotWrite(file: string, error: unknown): InputError {
  return new InputError(`${file} cannot be written. ${explainFileError(error)} Nothing was written.`);
}

function refusal(file: string, cause: string): InputError {
  return new InputError(`${file} ${cause}. Nothing was written.`);
}
