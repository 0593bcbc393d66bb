import { constants, open, stat, type FileHandle } from 'node:fs/promises';
import { devNull } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';
import { isObject } from '../../model/json';
import { InputError } from '../base/input-error';

const CHUNK_BYTES = 65_536;
const POLL_MS = 10;
const SILENCE_SECONDS = 30;

/**
 * Reads a file up to a limit. With `takesPipe`, it also reads a pipe that something writes to, as a shell's `<(...)`
 * is. It never waits for a writer to come, and never opens a device.
 */
export async function readBytes(path: string, mostBytes: number, takesPipe = false): Promise<Buffer> {
  if (takesPipe && path === devNull) return Buffer.of();
  const stats = await stat(path);
  const tooLarge = new InputError(`It is larger than the limit of ${mostBytes / 2 ** 20} MiB.`);
  if (stats.isDirectory()) throw new InputError('It is a folder.');
  if (!stats.isFile() && !(takesPipe && stats.isFIFO()))
    throw new InputError(`It is ${stats.isFIFO() ? 'a pipe' : 'a device'}, not a file.`);
  if (stats.size > mostBytes) throw tooLarge;
  // The kernel's own files claim to be empty, and some of them never end.
  if (stats.isFile() && stats.size === 0) return Buffer.of();

  const handle = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    if (stats.isFile()) return await handle.readFile();
    const chunks: Buffer[] = [];
    for (let size = 0, chunk; (chunk = await nextChunk(handle)).length > 0; chunks.push(chunk))
      if ((size += chunk.length) > mostBytes) throw tooLarge;
    if (chunks.length === 0) throw new InputError('It is a pipe that nothing writes to.');
    return Buffer.concat(chunks);
  } finally {
    await handle.close();
  }
}

async function nextChunk(pipe: FileHandle): Promise<Buffer> {
  const deadline = performance.now() + SILENCE_SECONDS * 1_000;
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  while (performance.now() < deadline) {
    try {
      return Buffer.from(buffer.subarray(0, (await pipe.read(buffer)).bytesRead));
    } catch (error) {
      if (!isObject(error) || error.code !== 'EAGAIN') throw error;
      await pause(POLL_MS);
    }
  }
  throw new InputError(`It is a pipe that sent nothing for ${SILENCE_SECONDS} s.`);
}
