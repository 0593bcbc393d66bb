import * as vscode from 'vscode';
import { messageOf } from '../../model/format';
import { collapse } from '../window/collapse';
import { configuration } from '../window/configuration';
import type { Weigher } from './weigher';

const NOTIFICATION = {
  location: vscode.ProgressLocation.Notification,
  title: 'Counting the use of MCP tools',
  cancellable: true,
};
/** Most scans find little that is new, and are over before this. */
const QUIET_MS = 1_000;

/** Whether the user has agreed that transcripts are read. */
export function readsTranscripts(): boolean {
  return ['project', 'all'].includes(configuration().get('usage', ''));
}

/** Has the worker read what is new in the transcripts. Nothing is watched, so this happens only when it is called for. */
export class TranscriptScans implements vscode.Disposable {
  private wasCancelled = false;
  private readonly scanOnce = collapse(() => this.scan());
  private readonly subscription = vscode.workspace.onDidChangeConfiguration((event) => {
    if (event.affectsConfiguration('mcpTare.usage') || event.affectsConfiguration('mcpTare.encoding'))
      void this.weigher.reload().then(() => this.run());
  });

  constructor(
    private readonly weigher: Weigher,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** For a step of the user's. It never rejects. */
  run(): Promise<void> {
    this.wasCancelled = false;
    return this.scanOnce();
  }

  /** For when the figures come into view. What the user has cancelled does not start again by itself. */
  catchUp(): void {
    void this.scanOnce();
  }

  async cancel(): Promise<void> {
    this.wasCancelled = true;
    await this.weigher.ask((worker) => worker.cancelScan());
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private async scan(): Promise<void> {
    if (this.wasCancelled || !readsTranscripts()) return;
    const scan = this.weigher
      .ask((worker) => worker.scanTranscripts())
      .catch((error: unknown) => this.log.warn(`The transcripts could not be read: ${messageOf(error)}`));
    // From the first progress on, so that the worker's own start does not count as a long scan.
    let timer: NodeJS.Timeout | undefined;
    const progress = this.weigher.onDidScan(() => (timer ??= setTimeout(() => this.show(scan), QUIET_MS)));
    await scan;
    progress.dispose();
    clearTimeout(timer);
  }

  private show(scan: Promise<void>): void {
    void vscode.window.withProgress(NOTIFICATION, async (progress, token) => {
      let shown = 0;
      const subscriptions = vscode.Disposable.from(
        this.weigher.onDidScan((percent) => {
          progress.report({ increment: percent - shown, message: `${percent}%` });
          shown = percent;
        }),
        // If the worker is gone, so is the scan.
        token.onCancellationRequested(() => this.cancel().catch(() => null)),
      );
      await scan;
      subscriptions.dispose();
    });
  }
}
