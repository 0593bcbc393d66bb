import pLimit from 'p-limit';
import { digest } from '../base/digest';
import type { Launch } from '../base/launch';
import { probe } from './probe';
import type { ProbeOptions, ProbeResult } from './protocol/attempt';

// Enough that a few hanging servers hold up no others, and few enough that a laptop starts them in time.
const AT_ONCE = 12;

interface Run {
  result: Promise<ProbeResult>;
  /** Resolves when the server's processes are gone. */
  ended: Promise<unknown>;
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
  ): { taken: Promise<void>; ended: Promise<unknown> } {
    const key = digest([identity, options.capabilities]);
    const run = this.runs.get(key) ?? this.run(key, launch, options);
    this.awaited.push(identity);
    const taken = run.result.then(take).finally(() => this.awaited.splice(this.awaited.indexOf(identity), 1));
    return { taken, ended: run.ended };
  }

  private run(key: string, launch: Launch, options: ProbeOptions): Run {
    let onResult: (result: ProbeResult) => void;
    const early = new Promise<ProbeResult>((resolve) => (onResult = resolve));
    const ended = this.limit(() =>
      options.signal.aborted ? { status: 'cancelled' as const } : probe(launch, { ...options, onResult }),
    );
    const run = { result: Promise.race([early, ended]).finally(() => this.runs.delete(key)), ended };
    this.runs.set(key, run);
    return run;
  }
}
