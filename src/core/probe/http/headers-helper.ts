import { messageOf } from '../../../model/format';
import { isObject } from '../../../model/json';
import { MEBIBYTE } from '../../snapshots/limits';
import type { Attempt } from '../protocol/attempt';
import { ProbeFailure } from '../protocol/failure';
import type { RemoteLaunch } from '../../base/launch';
import { parseJson } from '../protocol/peer';
import { OwnedProcess } from '../processes/owned-process';

type Helper = NonNullable<RemoteLaunch['headersHelper']>;

/** Runs the command in a shell, as its client does. What it prints on stdout is secret, and is never quoted. */
export async function runHeadersHelper(helper: Helper, attempt: Attempt): Promise<[string, string][]> {
  const running = await OwnedProcess.start({ ...helper, args: [], shell: true }, attempt);
  running.closeInput();
  attempt.awaiting = 'The headers helper did not finish';
  const chunks: Buffer[] = [];
  let size = 0;
  running.onOutput((chunk) => {
    size += chunk.length;
    if (size <= MEBIBYTE) chunks.push(chunk);
  });

  const ending = await running.ended;
  const printed = parseJson(Buffer.concat(chunks).toString().trim());
  const entries = isObject(printed) ? Object.entries(printed) : [];
  const headers = entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string');
  attempt.madeHeaders.push(...headers);

  if ('error' in ending) throw failure('could not be started', messageOf(ending.error));
  if (ending.signal) throw failure(`was ended by ${ending.signal}`, running.stderrTail());
  if (ending.code) throw failure(`exited with code ${ending.code}`, running.stderrTail());
  if (!isObject(printed) || headers.length < entries.length)
    throw failure('printed no JSON object of strings', '');
  return headers;
}

function failure(what: string, said: string): ProbeFailure {
  return new ProbeFailure(
    'helper_failed',
    `The headers helper ${what}.`,
    'Run it in a terminal to see more.',
    said,
  );
}
