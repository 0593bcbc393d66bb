import { type ChildProcess, fork } from 'node:child_process';
import { type BirpcReturn, createBirpc } from 'birpc';
import { applyUpdate, NO_PARTS, type ReportParts, type ReportUpdate } from '../../model/report-parts';
import type { HostCalls, WindowEngine } from '../../worker/window-engine';

export type WorkerCalls = BirpcReturn<WindowEngine, HostCalls>;

export interface WorkerProcessOptions extends Omit<HostCalls, 'showReport'> {
  script: string;
  /** How long a call may take. Runs are exempt: each server in them has its own limit. */
  callLimitMs: number;
  onReport: (parts: ReportParts) => void;
  /** Called once if the process ends, or stops answering, without having been asked to. */
  onCrash: (message: string, stderr: string) => void;
}

const RUNS: readonly string[] = ['weigh', 'refresh', 'scanTranscripts', 'tryTrim', 'signInFromEditor'];
const STDERR_KEPT = 2_000;
const EXIT_LIMIT_MS = 15_000;

/** One life of the worker. However it ends, every call gets an answer. */
export class WorkerProcess {
  private readonly child: ChildProcess;
  readonly calls: WorkerCalls;
  private parts = NO_PARTS;
  private stderr = '';

  constructor(private readonly options: WorkerProcessOptions) {
    this.child = fork(options.script, {
      execPath: process.execPath,
      // The host's own flags would make the worker fight it for the inspector's port.
      execArgv: [],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      // Windows would kill it along with the host, before it has given its servers time to stop.
      detached: process.platform === 'win32',
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.child.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
      this.stderr = (this.stderr + chunk).slice(-STDERR_KEPT);
    });
    const { log, askEditor, showScanProgress, listenForSignIn, openSignInPage } = options;
    const hostCalls = {
      log,
      askEditor,
      showScanProgress,
      listenForSignIn,
      openSignInPage,
      showReport: (update: ReportUpdate) => this.receive(update),
    };
    this.calls = createBirpc<WindowEngine, HostCalls>(hostCalls, {
      on: (receive) => this.child.on('message', receive),
      off: (receive) => this.child.off('message', receive),
      // A send fails only when the process is going, and its exit then says why.
      post: (message: object) => this.child.send(message, () => undefined),
      timeout: -1,
      onRequest: async ({ m: method }, send) => {
        const deadline = RUNS.includes(method)
          ? undefined
          : setTimeout(() => this.crash('stopped answering'), options.callLimitMs);
        await send().finally(() => clearTimeout(deadline));
      },
    });
    this.child.on('error', (error) => this.crash(`could not run (${error.message})`));
    this.child.on('exit', (code, signal) =>
      this.crash(`stopped unexpectedly (${signal ?? `exit code ${code ?? 0}`})`),
    );
  }

  get hasEnded(): boolean {
    return this.calls.$closed;
  }

  /** Closes the channel, on which the worker ends its servers and exits. */
  end(reason = 'The background process was closed.'): void {
    if (this.hasEnded) return;
    this.calls.$close(new Error(reason));
    if (this.child.connected) this.child.disconnect();
    if (this.child.exitCode !== null || this.child.signalCode !== null) return;
    const deadline = setTimeout(() => this.child.kill('SIGKILL'), EXIT_LIMIT_MS).unref();
    this.child.once('exit', () => clearTimeout(deadline));
  }

  private receive(update: ReportUpdate): void {
    this.parts = applyUpdate(this.parts, update) ?? this.parts;
    this.options.onReport(this.parts);
  }

  private crash(what: string): void {
    if (this.hasEnded) return;
    const message = `The background process of MCP Tare ${what}. Re-weigh to start it again.`;
    this.end(message);
    this.options.onCrash(message, this.stderr);
  }
}
