import { plural } from '../../../model/format';
import { isObject } from '../../../model/json';
import type { StdioLaunch } from '../../base/launch';
import { LIMITS, MEBIBYTE } from '../../snapshots/limits';
import { OwnedProcess } from '../processes/owned-process';
import type { Attempt } from '../protocol/attempt';
import { ProbeFailure } from '../protocol/failure';
import { type ServerReplies, converse } from '../protocol/handshake';
import { parseJson, Peer } from '../protocol/peer';
import { exitFailure, floodFailure, startFailure } from './failures';

export async function askOverStdio(launch: StdioLaunch, attempt: Attempt): Promise<ServerReplies> {
  const server = await OwnedProcess.start({ ...launch, shell: false }, attempt).catch((error: unknown) => {
    throw error instanceof ProbeFailure ? error : startFailure(error, launch, attempt.secrets());
  });
  const peer = new Peer(attempt, {
    send: (message) => {
      server.write(`${JSON.stringify(message)}\n`);
      return Promise.resolve();
    },
  });

  let strayLines = 0;
  let blankLines = 0;
  let lastStray = '';
  const lines = splitLines((line) => {
    if (line === '') blankLines++;
    else if (!deliver(line, peer)) {
      strayLines++;
      lastStray = line.length < MEBIBYTE ? line : '';
    }
  });
  server.onOutput((chunk) => {
    if (attempt.over.aborted || !peer.admit(chunk)) return;
    if (strayLines + blankLines <= LIMITS.strayLines) lines.push(chunk);
    if (strayLines + blankLines > LIMITS.strayLines) peer.fail(floodFailure(lastStray));
  });
  // A program that is no server often prints its usage on stdout.
  attempt.lastWords = () => server.stderrTail().trim() || lastStray;
  void server.ended.then((ending) => {
    if (attempt.over.aborted) return;
    lines.end();
    peer.fail(
      'error' in ending
        ? startFailure(ending.error, launch, attempt.secrets())
        : exitFailure(ending, launch, attempt.lastWords()),
    );
  });

  const answers = await converse(peer, attempt, 'stdio');
  if (strayLines > 0) {
    answers.notes.push(
      `The server wrote ${plural(strayLines, 'line')} of other text to stdout, which some clients take for an error.`,
    );
  }
  if (server.stderrBytes >= MEBIBYTE) answers.notes.push('The server wrote more than 1 MiB to stderr.');
  return answers;
}

/** False if the line held anything but messages. */
function deliver(line: string, peer: Peer): boolean {
  const value = /^[[{]/.test(line) ? parseJson(line) : undefined;
  if (value !== undefined) return [value].flat().filter((message) => peer.receive(message)).length > 0;
  // A banner without a line end runs into the next reply. A request found so is only our own, logged.
  const start = line.search(/\{\s*"(?:jsonrpc|result|id)"/);
  const rest = start > 0 ? parseJson(line.slice(start)) : undefined;
  if (isObject(rest) && rest.method === undefined) peer.receive(rest);
  return false;
}

const LINE_FEED = 0x0a;

/** Hands on each line, trimmed. It is decoded whole, as a chunk may end inside a character. */
function splitLines(onLine: (line: string) => void): {
  push: (chunk: Buffer) => void;
  end: () => void;
} {
  let parts: Buffer[] = [];
  const end = (): void => {
    const line = Buffer.concat(parts).toString().trim();
    parts = [];
    onLine(line);
  };
  const push = (chunk: Buffer): void => {
    let start = 0;
    for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, start)) {
      parts.push(chunk.subarray(start, at));
      end();
      start = at + 1;
    }
    parts.push(chunk.subarray(start));
  };
  return { push, end };
}
