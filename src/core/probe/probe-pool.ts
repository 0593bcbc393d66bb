import pLimit from 'p-limit';
import { digest } from '../base/digest';
import type { Launch } from '../base/launch';
import { probe } from './probe';
import type { ProbeOptions, ProbeResult } from './protocol/attempt';

// Enough that a few hanging servers hold up no others, and few enough that a laptop starts them in time.
const AT_ONCE = 12;

interface Run {
  identity: string;
  signal: AbortSignal;
  stop: () => void;
  result: Promise<ProbeResult>;
  /** Resolves when the server's processes are gone. */
  ended: Promise<ProbeResult>;
}

/** Runs probes several at once, and each distinct one only once at a time. */
export class ProbePool {
  private readonly limit = pLimit(AT_ONCE);
  private readonly runs = new Map<string, Run>();
  private readonly awaited: string[] = [];

  get isIdle(): boolean {
    return this.awaited.length === 0;
  }

  isWeighing(identity: string | null): boolean {
    return identity !== null && this.awaited.includes(identity);
  }

  /** The server counts as being weighed from this call until `take` has dealt with the result. */
  start(
    identity: string,
    launch: Launch,
    options: ProbeOptions,
    take: (result: ProbeResult) => Promise<void>,
  ): { taken: Promise<void>; ended: Promise<ProbeResult> } {
    const key = digest([identity, options.capabilities, options.token]);
    const running = this.runs.get(key);
    const run = running && !running.signal.aborted ? running : this.run(key, identity, launch, options);
    this.awaited.push(identity);
    const taken = run.result.then(take).finally(() => this.awaited.splice(this.awaited.indexOf(identity), 1));
    return { taken, ended: run.ended };
  }

  /** Ends one server's probes, and leaves the others. */
  cancel(identity: string | null): void {
    for (const run of this.runs.values()) if (run.identity === identity) run.stop();
  }

  private run(key: string, identity: string, launch: Launch, options: ProbeOptions): Run {
    let onResult: (result: ProbeResult) => void;
    const early = new Promise<ProbeResult>((resolve) => (onResult = resolve));
    const own = new AbortController();
    const signal = AbortSignal.any([options.signal, own.signal]);
    const ended = this.limit(() => probe(launch, { ...options, signal, onResult }));
    const stop = (): void => {
      own.abort();
      // One that still waits for its turn has nothing to end.
      onResult({ status: 'cancelled' });
    };
    const result = Promise.race([early, ended]).finally(
      () => this.runs.get(key) === run && this.runs.delete(key),
    );
    const run: Run = { identity, signal, stop, result, ended };
    this.runs.set(key, run);
    return run;
  }
}
