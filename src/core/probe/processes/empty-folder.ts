import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { explainFileError } from '../../files/file-error';
import { isLeftOver } from '../../files/left-over';
import { ProbeFailure } from '../protocol/failure';

const PREFIX = 'mcp-tare-empty-';

/** Makes a folder for one server to start in, below the first of `parents` that takes one. */
export async function makeEmptyFolder(parents: readonly string[]): Promise<string> {
  let cause = '';
  for (const parent of parents) {
    try {
      await mkdir(parent, { recursive: true, mode: 0o700 });
      await removeLeftOvers(parent);
      return await mkdtemp(join(parent, `${PREFIX}${process.pid}-`));
    } catch (error) {
      cause = ` ${parent}: ${explainFileError(error)}`;
    }
  }
  throw new ProbeFailure(
    'start_failed',
    `No empty folder could be made outside the project.${cause}`,
    'Set MCP_TARE_HOME to a folder that can be written.',
  );
}

/** It goes with whatever the server wrote there. If that fails, a later run takes it for a left-over. */
export async function removeFolder(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}

async function removeLeftOvers(parent: string): Promise<void> {
  for (const name of (await readdir(parent)).filter((name) => name.startsWith(PREFIX))) {
    const maker = Number.parseInt(name.slice(PREFIX.length), 10);
    if (await isLeftOver(join(parent, name), maker)) await removeFolder(join(parent, name));
  }
}
