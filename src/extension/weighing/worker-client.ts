import type { Discovery } from '../../core/config/entry';
import type { WindowSetup } from '../../worker/window-engine';
import { type WorkerCalls, WorkerProcess, type WorkerProcessOptions } from './worker-process';

/** A worker that exists only while it is needed: it starts on first use, and ends when idle. */
export class WorkerClient {
  private worker: WorkerProcess | null = null;
  private setup: WindowSetup | null = null;
  private holds = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private isDisposed = false;

  constructor(private readonly options: WorkerProcessOptions & { idleMs: number }) {}

  load(setup: WindowSetup): Promise<Discovery['watch']> {
    this.setup = setup;
    return this.holding(() => this.running().calls.loadWindow(setup));
  }

  ask<T>(question: (worker: WorkerCalls) => Promise<T>): Promise<T> {
    return this.holding(async () => {
      // A new worker is told about the window first.
      if (this.setup && (this.worker?.hasEnded ?? true)) await this.load(this.setup);
      return question(this.running().calls);
    });
  }

  /** Keeps a running worker from ending, until the returned function is called. */
  hold(): () => void {
    this.holds++;
    clearTimeout(this.idleTimer);
    return () => {
      if (--this.holds === 0)
        this.idleTimer = setTimeout(() => this.worker?.end(), this.options.idleMs).unref();
    };
  }

  dispose(): void {
    this.isDisposed = true;
    this.worker?.end();
  }

  private running(): WorkerProcess {
    if (this.isDisposed) throw new Error('The window is closing.');
    if (!this.worker || this.worker.hasEnded) this.worker = new WorkerProcess(this.options);
    return this.worker;
  }

  private async holding<T>(work: () => Promise<T>): Promise<T> {
    const release = this.hold();
    try {
      return await work();
    } finally {
      release();
    }
  }
}
