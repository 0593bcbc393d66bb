import { createHash } from 'node:crypto';
import { type FileHandle, open } from 'node:fs/promises';
import { Decompress } from 'fzstd';
import type { Reading } from './transcripts';
import type { Bookmark } from './usage-log';

const CHUNK_BYTES = 2 ** 20;
/** Compressed text can grow a hundredfold. */
const COMPRESSED_CHUNK_BYTES = 2 ** 16;
/** A longer line is passed over, as its text and its value together would fill the memory. */
const LONGEST_LINE = 32 * 2 ** 20;
const CHECKED_BYTES = 256;
const NEWLINE = 10;

export interface LineHandler {
  /** The bytes are only good until it returns. */
  line(bytes: Buffer): void;
  /** The file is not the one that was read before, so it is read from its start. */
  restart(): void;
}

/** Hands over each line after the bookmark, and moves it on. A last line that has no end is handed over again next time. */
export async function readLines(
  path: string,
  bookmark: Bookmark,
  handler: LineHandler,
  reading: Reading,
): Promise<void> {
  const file = await open(path, 'r');
  try {
    const isCompressed = path.endsWith('.zst');
    if (bookmark.position > 0 && bookmark.before !== (await digestBefore(file, bookmark.position))) {
      bookmark.position = 0;
      handler.restart();
    }
    const lines = new LineSplitter(handler);
    const decompressor = isCompressed
      ? new Decompress((bytes) => lines.push(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)))
      : null;
    const chunk = Buffer.allocUnsafeSlow(isCompressed ? COMPRESSED_CHUNK_BYTES : CHUNK_BYTES);
    let position = bookmark.position;
    while (!reading.signal.aborted) {
      const { bytesRead } = await file.read(chunk, 0, chunk.length, position);
      if (bytesRead === 0) break;
      const bytes = chunk.subarray(0, bytesRead);
      if (decompressor) decompressor.push(Uint8Array.from(bytes));
      else lines.push(bytes);
      reading.onProgress((position += bytesRead));
    }
    // Ending it tells a file that is cut short, whose last block would be lost in silence.
    if (!reading.signal.aborted) decompressor?.push(new Uint8Array(), true);
    bookmark.position = isCompressed ? 0 : position - lines.unfinishedBytes;
    bookmark.before = await digestBefore(file, bookmark.position);
    if (!reading.signal.aborted) lines.finishLine();
  } finally {
    await file.close();
  }
}

async function digestBefore(file: FileHandle, position: number): Promise<string> {
  const length = Math.min(position, CHECKED_BYTES);
  const { buffer } = await file.read(Buffer.alloc(length), 0, length, position - length);
  return createHash('sha256').update(buffer).digest('hex').slice(0, 12);
}

/** Node's own readline decodes every line, which takes longer than all the rest. */
class LineSplitter {
  unfinishedBytes = 0;
  private parts: Buffer[] = [];

  constructor(private readonly handler: LineHandler) {}

  push(bytes: Buffer): void {
    let start = 0;
    for (let end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      if (this.unfinishedBytes === 0) this.handler.line(bytes.subarray(start, end));
      else this.finishLine(bytes.subarray(start, end));
    }
    this.unfinishedBytes += bytes.length - start;
    if (this.unfinishedBytes > LONGEST_LINE) this.parts = [];
    else if (start < bytes.length) this.parts.push(Buffer.from(bytes.subarray(start)));
  }

  finishLine(rest: Buffer = Buffer.alloc(0)): void {
    if (this.parts.length > 0) this.handler.line(Buffer.concat([...this.parts, rest]));
    [this.parts, this.unfinishedBytes] = [[], 0];
  }
}
