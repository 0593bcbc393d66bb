import { invisibleIn } from '../base/invisible';
import type { Launch } from '../base/launch';
import { within } from '../base/wait';
import { maskSnapshot, maskToolText } from '../secrets/mask';
import { secretsOf } from '../secrets/secrets';
import { snapshotOf } from '../snapshots/parse-snapshot';
import { notesOnTools } from '../snapshots/sift-tools';
import { askOverHttp } from './http/ask';
import { describeRoute, ProxyFailure, proxySecrets } from './http/proxy';
import type { Attempt, ProbeOptions, ProbeResult } from './protocol/attempt';
import { ProbeFailure, problemOf, SignInNeeded } from './protocol/failure';
import type { ServerReplies } from './protocol/handshake';
import { askOverStdio } from './stdio/ask';

/** Asks a server for its tools. Never rejects, and resolves only when every process that it started is gone. */
export async function probe(launch: Launch, options: ProbeOptions): Promise<ProbeResult> {
  const ending = new AbortController();
  const attempt: Attempt = {
    options,
    over: ending.signal,
    cleanUps: [],
    madeHeaders: [],
    secrets: () =>
      secretsOf(launch, [...options.secrets, ...proxySecrets(options.network)], attempt.madeHeaders),
    awaiting: 'The server did not answer',
    lastWords: () => '',
  };
  const result = await outcomeOf(launch, attempt).catch((error: unknown): ProbeResult => {
    const problem = problemOf(error, attempt.secrets());
    const url = launch.transport === 'stdio' || error instanceof ProxyFailure ? null : URL.parse(launch.url);
    const route = url && describeRoute(url, options.network);
    if (route) problem.message += ` ${route}`;
    const invisible = url && launch.transport !== 'stdio' && invisibleIn(launch.url);
    if (invisible) problem.message += ` The URL holds ${invisible}. Remove it.`;
    return error instanceof SignInNeeded
      ? { status: 'needs_auth', problem, challenge: error.challenge }
      : { status: 'failed', problem };
  });
  ending.abort();
  // Not even a listener that throws may keep the server alive.
  const tell = (): void => options.onResult?.(result);
  await Promise.allSettled([tell, ...attempt.cleanUps].map((step) => Promise.resolve().then(step)));
  return result;
}

async function outcomeOf(launch: Launch, attempt: Attempt): Promise<ProbeResult> {
  const { signal, timeoutMs, timeoutAdvice } = attempt.options;
  if (signal.aborted) return { status: 'cancelled' };
  const cancelled = new Promise<ProbeResult>((resolve) => {
    const cancel = (): void => resolve({ status: 'cancelled' });
    signal.addEventListener('abort', cancel);
    attempt.over.addEventListener('abort', () => signal.removeEventListener('abort', cancel));
  });
  const asked = launch.transport === 'stdio' ? askOverStdio(launch, attempt) : askOverHttp(launch, attempt);
  const answered = asked.then((answers) => resultOf(answers, launch, attempt));
  const result = await within(timeoutMs, Promise.race([answered, cancelled]));
  if (result) return result;
  throw new ProbeFailure(
    'timeout',
    `${attempt.awaiting} within ${timeoutMs / 1_000} s.`,
    timeoutAdvice,
    attempt.lastWords(),
  );
}

function resultOf(answers: ServerReplies, launch: Launch, attempt: Attempt): ProbeResult {
  const { serverInfo, serverCapabilities, instructions, items, nextCursor, transport } = answers;
  const isLocal = launch.transport === 'stdio';
  const fields = {
    serverInfo,
    serverCapabilities,
    nextCursor,
    clientCapabilities: attempt.options.capabilities,
    envNames: namesSetIn(isLocal ? launch.ownEnv : {}),
    headerNames: namesSetIn(isLocal ? {} : launch.headers),
    // In a snapshot, missing means unknown. Here it is known that there are none.
    instructions: typeof instructions === 'string' ? instructions : '',
  };
  const listed = snapshotOf(fields, items);
  // The caller masks the snapshot once it is counted, but never sees what a helper printed.
  const snapshot = maskSnapshot(listed, secretsOf(null, [], attempt.madeHeaders));
  const secrets = attempt.secrets();
  const notes = [...answers.notes, ...notesOnTools(items, listed, (name) => maskToolText(name, secrets))];
  return { status: 'ok', snapshot, transport, notes };
}

/** A key that is missing in CI arrives empty, and its server may then list other tools. */
function namesSetIn(values: Record<string, string>): string[] {
  return Object.keys(values)
    .filter((name) => values[name]?.trim())
    .sort();
}
