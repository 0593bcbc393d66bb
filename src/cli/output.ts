import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { explainFileError } from '../core/files/file-error';
import { InputError } from '../core/base/input-error';
import { plainLine } from '../model/format';

export const output = {
  stdout: writeResult,
  stderr: (text: string): void => void process.stderr.write(text),
};

let writeFailure: unknown = null;

function writeResult(text: string): void {
  // Pipes and terminals are sockets. Node's own stream to a file takes a short write for a whole one.
  if (process.stdout instanceof Socket) process.stdout.write(text);
  else if (writeFailure === null) {
    try {
      writeFileSync(1, text);
    } catch (error) {
      writeFailure = error;
    }
  }
}

/** Progress, warnings and errors. They can quote a stranger's text, so it is made plain. */
export function tell(message: string): void {
  output.stderr(`mcp-tare: ${message.split('\n').map(plainLine).join('\n  ')}\n`);
}

/** A reader that has seen enough, such as `head`, is not an error. */
export function watchOutput(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') writeFailure ??= error;
  });
  process.stderr.on('error', () => undefined);
}

/** Waits until a slow reader has all of the result. Throws an `InputError` when it could not be written. */
export async function flushResult(): Promise<void> {
  await flush(process.stdout);
  if (writeFailure !== null)
    throw new InputError(`Standard output could not be written in full. ${explainFileError(writeFailure)}`);
}

export function flushMessages(): Promise<void> {
  return flush(process.stderr);
}

/** How text for this stream should look. */
export function styleOf(stream: NodeJS.WriteStream): { color: boolean; columns: number | undefined } {
  const { NO_COLOR, FORCE_COLOR, TERM, COLUMNS } = process.env;
  const wantsColor = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : stream.isTTY && TERM !== 'dumb';
  return { color: !NO_COLOR && wantsColor, columns: Number(COLUMNS) || stream.columns || undefined };
}

function flush(stream: NodeJS.WriteStream): Promise<void> {
  // A failed write is reported a tick after its callback.
  return new Promise((resolve) => stream.write('', () => setImmediate(resolve)));
}
