import { once } from 'node:events';
import { constants } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export class Interrupted extends Error {
  readonly exitCode: number;

  constructor(signal: NodeJS.Signals) {
    super(`Stopped by ${signal}.`);
    this.exitCode = 128 + constants.signals[signal];
  }
}

/** The work that has something to clean up. Without any, a signal ends the process at once. */
let running: AbortController | null = null;

/** Runs work that must clean up after itself. A signal aborts it, and `Interrupted` is thrown once it has cleaned up. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const signal = holdSignals();
  return work(signal).finally(() => {
    running = null;
    signal.throwIfAborted();
  });
}

/**
 * Runs a command's last work, which changes files. `lastChance` waits for a promise, and throws `Interrupted` if a
 * signal has come by then. A later signal is too late, so that an exit code for one always means "not written".
 */
export function stoppableUntilLastChance(
  work: (lastChance: (waitFor: Promise<void>) => Promise<void>) => Promise<void>,
): Promise<void> {
  const signal = holdSignals();
  const aborted = once(signal, 'abort');
  return work(async (waitFor) => {
    await Promise.race([waitFor, aborted]);
    await hearSignals();
    signal.throwIfAborted();
  });
}

function holdSignals(): AbortSignal {
  // The listeners stay for good: Node drops a signal that has arrived if its listener goes before its turn.
  for (const name of SIGNALS) if (!process.listeners(name).includes(stop)) process.on(name, stop);
  return (running = new AbortController()).signal;
}

/** Lets a signal that arrived during a busy spell be heard. The second turn is sure to follow a poll. */
export async function hearSignals(): Promise<void> {
  await nextTurn();
  await nextTurn();
}

function stop(signal: NodeJS.Signals): void {
  const interrupted = new Interrupted(signal);
  if (running) running.abort(interrupted);
  else process.exit(interrupted.exitCode);
}
