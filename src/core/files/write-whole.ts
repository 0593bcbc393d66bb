// The libraries for this (write-file-atomic, atomically) take a short write for a whole one, so that a full
// disk cuts the file, and they install signal handlers of their own.
import { randomBytes } from 'node:crypto';
import { mkdir, open, readdir, realpath, rename, rm, rmdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isLeftOver } from './left-over';

const STAGED_NAME = /^\.(.*)\.(\d+)-[\da-f]+\.mcp-tare$/s;
/** Leaves room for the suffix within the usual 255 bytes. */
const LONGEST_STEM = 60;

export interface WriteOptions {
  /** For a new file. One that exists keeps its own. */
  mode?: number;
  /** Where the content waits, on the same drive. By default, beside the file. */
  stagingFolder?: string;
}

/** New content that is on the disk in full, and has yet to take its file's place. */
export interface StagedWrite {
  /** Whether another writer has staged the same file. Of two that stage and then ask, at least one hears yes. */
  hasRival(): Promise<boolean>;
  commit(): Promise<void>;
  /** Removes what staging created, unless it was committed. */
  discard(): Promise<void>;
}

/** Replaces a file in one step. If that fails, the file is as it was. */
export async function writeWhole(
  file: string,
  content: string | Uint8Array,
  options: WriteOptions = {},
): Promise<void> {
  const staged = await stageWrite(file, content, options);
  await staged.commit().finally(() => staged.discard());
}

/** A link is followed, and missing folders are made. A null `content` stages the file's deletion. */
export async function stageWrite(
  file: string,
  content: string | Uint8Array | null,
  { mode, stagingFolder }: WriteOptions = {},
): Promise<StagedWrite> {
  const target = await realpath(file).catch(() => file);
  const folder = stagingFolder ?? dirname(target);
  const stem = basename(target).slice(0, LONGEST_STEM);
  const name = `.${stem}.${process.pid}-${randomBytes(4).toString('hex')}.mcp-tare`;
  const path = join(folder, name);
  const firstNewFolder = await mkdir(dirname(target), { recursive: true });

  const discard = async (): Promise<void> => {
    await rm(path, { force: true });
    if (firstNewFolder !== undefined) await removeEmptyFolders(dirname(target), firstNewFolder);
  };
  try {
    await stagedFilesIn(folder);
    await writeLike(target, path, content ?? '', mode);
  } catch (error) {
    await discard().catch(() => undefined);
    throw error;
  }
  return {
    hasRival: async () =>
      (await stagedFilesIn(folder)).some((other) => other.stem === stem && other.name !== name),
    commit: () => (content === null ? rm(file) : rename(path, target)),
    discard,
  };
}

/** Writes `path` with the owner and the mode of `model`, where that exists. */
async function writeLike(
  model: string,
  path: string,
  content: string | Uint8Array,
  mode: number | undefined,
): Promise<void> {
  const old = await stat(model).catch(() => null);
  const handle = await open(path, 'wx', old?.mode ?? mode);
  try {
    await handle.writeFile(content);
    if (old) {
      // Only root may give a file away, and some drives keep no modes.
      await handle.chown(old.uid, old.gid).catch(() => undefined);
      await handle.chmod(old.mode).catch(() => undefined);
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Lists what living writers have staged, and removes what killed ones left behind. */
async function stagedFilesIn(folder: string): Promise<{ name: string; stem: string }[]> {
  const living = [];
  for (const name of await readdir(folder)) {
    const [, stem, pid] = STAGED_NAME.exec(name) ?? [];
    if (stem === undefined) continue;
    if (await isLeftOver(join(folder, name), Number(pid)))
      await rm(join(folder, name)).catch(() => undefined);
    else living.push({ name, stem });
  }
  return living;
}

async function removeEmptyFolders(innermost: string, outermost: string): Promise<void> {
  // On Windows `mkdir` answers with a prefix that `innermost` lacks.
  const shortest = outermost.replace(/^\\\\\?\\/, '').length;
  for (let folder = innermost; folder.length >= shortest; folder = dirname(folder))
    await rmdir(folder).catch(() => undefined);
}
