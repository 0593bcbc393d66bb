import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Discovery } from '../../core/config/entry';
import { messageOf } from '../../model/format';
import type { PanelState } from '../../model/panel-protocol';
import type { Report } from '../../model/report';
import { reportJoiner, type ReportParts, splitReport } from '../../model/report-parts';
import type { SignInOutcome } from '../../model/sign-in';
import type { SignInCalls } from '../../worker/window-engine';
import { literal } from '../ui/literal';
import { collapse } from '../window/collapse';
import type { SetupReader } from '../window/setup-reader';
import { ReportCache } from './report-cache';
import { WorkerClient } from './worker-client';
import type { WorkerCalls } from './worker-process';

/** The stored figure gets to the screen before the worker competes with it for a core. */
const HEAD_START_MS = 500;
const IDLE_MS = 10_000;
const CALL_LIMIT_MS = 120_000;
/** How long after a Cancel nothing is weighed in the background. */
const QUIET_MS = 3_600_000;

/** The one report that every view shows, and the way to the worker that makes it. */
export class Weigher implements vscode.Disposable {
  private report: Report | null = null;
  /** The report as it is passed on. */
  parts: ReportParts | null = null;
  private readonly join = reportJoiner();
  private failure: string | null = null;
  private firstLoad: Promise<void> | null = null;
  private isDisposed = false;
  private quietUntil = 0;
  private signInCalls: SignInCalls | null = null;
  private readonly worker: WorkerClient;
  private readonly cache: ReportCache;
  private readonly changed = new vscode.EventEmitter<PanelState>();
  private readonly loaded = new vscode.EventEmitter<{ paths: Discovery['watch']; readAt: number }>();
  private readonly scanned = new vscode.EventEmitter<number>();

  readonly onDidChange = this.changed.event;
  /** Fires with the files that the report depends on, and the time before they were read. */
  readonly onDidLoad = this.loaded.event;
  /** Fires with how many percent of the transcripts have been read. */
  readonly onDidScan = this.scanned.event;
  /** Reads the configs again, and weighs what is due in the background. It never rejects. */
  readonly reload = collapse(() => this.load());

  constructor(
    context: vscode.ExtensionContext,
    private readonly setup: SetupReader,
    private readonly log: vscode.LogOutputChannel,
  ) {
    const storage = context.storageUri ?? context.globalStorageUri;
    const { version } = context.extension.packageJSON as { version: string };
    const script = context.asAbsolutePath('dist/worker.mjs');
    // Two builds from source share a version number, and the shape of their reports may differ.
    const build = `${version} ${statSync(script, { throwIfNoEntry: false })?.mtimeMs ?? 0}`;
    this.cache = new ReportCache(join(storage.fsPath, 'last-report'), build);
    this.worker = new WorkerClient({
      script,
      idleMs: IDLE_MS,
      callLimitMs: CALL_LIMIT_MS,
      onReport: (parts) => this.receive(parts),
      askEditor: setup.answer,
      showScanProgress: (percent) => this.scanned.fire(percent),
      listenForSignIn: (registered) =>
        this.signInCalls?.listenForSignIn(registered) ??
        Promise.reject(new Error('No sign-in was asked for.')),
      openSignInPage: (address) => this.signInCalls?.openSignInPage(address),
      log: (level, message) => {
        log[level === 'info' || level === 'error' ? level : 'warn'](message);
        if (level === 'alert') void vscode.window.showWarningMessage(literal(message));
      },
      onCrash: (message, stderr) => {
        if (stderr) log.error(stderr);
        this.fail(message);
      },
    });
  }

  get state(): PanelState {
    const { report, failure } = this;
    return {
      report,
      failure,
      trusted: vscode.workspace.isTrusted,
      remote: describeRemote(vscode.env.remoteName),
    };
  }

  /** Shows the stored report, then the real one. */
  start(): Promise<void> {
    if (this.firstLoad) return this.firstLoad;
    const stored = this.cache.read();
    if (stored) this.show(stored);
    return (this.firstLoad = pause(stored ? HEAD_START_MS : 0).then(this.reload));
  }

  /** The report as the files are now. Actions start from this, never from the stored one. */
  async currentReport(): Promise<Report> {
    await this.reload();
    if (this.failure !== null || !this.report) throw new Error(this.failure ?? 'The window is closing.');
    return this.report;
  }

  async ask<T>(question: (worker: WorkerCalls) => Promise<T>): Promise<T> {
    await this.start();
    return this.worker.ask(question);
  }

  /** Ends one server's probe, or every run. What was due is still due, so the next reload must not start it again. */
  async cancel(server?: string): Promise<void> {
    if (this.report?.servers.some((row) => row.weighing)) this.quietUntil = Date.now() + QUIET_MS;
    await this.ask((worker) => worker.cancel(server));
  }

  /** The worker can have a page opened only while this runs. */
  signIn(server: string, calls: SignInCalls): Promise<SignInOutcome> {
    this.signInCalls = calls;
    return this.ask((worker) => worker.signInFromEditor(server)).finally(() => (this.signInCalls = null));
  }

  /** Keeps the worker, once started, until the result is disposed. */
  keepWorker(): vscode.Disposable {
    return new vscode.Disposable(this.worker.hold());
  }

  dispose(): void {
    this.isDisposed = true;
    this.worker.dispose();
    this.changed.dispose();
    this.loaded.dispose();
    this.scanned.dispose();
  }

  private async load(): Promise<void> {
    const readAt = Date.now();
    try {
      const { setup, refreshAfterHours } = await this.setup.read(this.report?.client ?? null);
      this.loaded.fire({ paths: await this.worker.load(setup), readAt });
      if (Date.now() < this.quietUntil) return;
      this.worker
        .ask((worker) => worker.refresh(refreshAfterHours))
        .catch((error: unknown) => this.fail(error));
    } catch (error) {
      this.fail(error);
    }
  }

  private receive(parts: ReportParts): void {
    this.failure = null;
    this.show(parts);
    if (this.report?.servers.some((row) => row.weighing)) return;
    this.cache.write(parts).catch((error: unknown) => {
      this.log.warn(`The report could not be stored for the next start: ${messageOf(error)}`);
    });
  }

  private fail(error: unknown): void {
    const message = messageOf(error);
    if (this.isDisposed || message === this.failure) return;
    this.log.error(message);
    this.failure = message;
    // Whatever was being weighed went with the worker.
    const servers = this.report?.servers.map((row) => ({ ...row, weighing: false })) ?? [];
    this.show(this.report && splitReport({ ...this.report, servers }));
  }

  private show(parts: ReportParts | null): void {
    this.parts = parts;
    this.report = parts && this.join(parts);
    this.changed.fire(this.state);
  }
}

/** Where the configs are read in a remote window. The editor tells only the kind of connection. */
function describeRemote(remoteName: string | undefined): string | null {
  if (remoteName === undefined) return null;
  if (remoteName === 'wsl') return 'WSL';
  return remoteName.endsWith('container') ? 'the container' : 'the remote machine';
}
