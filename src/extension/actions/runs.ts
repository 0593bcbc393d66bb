import * as vscode from 'vscode';
import { plural } from '../../model/format';
import type { Weigher } from '../weighing/weigher';

const NOTIFICATION = {
  location: vscode.ProgressLocation.Notification,
  title: 'Weighing MCP servers',
  cancellable: true,
};

/** The runs that the user asks for. Those that overlap share one notification, which can cancel them. */
export class Runs {
  /** The runs behind the notification that is on screen. */
  private shown: Promise<unknown>[] | null = null;

  constructor(private readonly weigher: Weigher) {}

  /** Weighs these rows, or every approved one. */
  async weigh(servers: string[] | null): Promise<void> {
    const run = this.weigher.ask((worker) => worker.weigh(servers));
    if (this.shown) this.shown.push(run);
    else this.show([run]);
    await run;
  }

  private show(runs: Promise<unknown>[]): void {
    this.shown = runs;
    const forget = (): void => {
      if (this.shown === runs) this.shown = null;
    };
    void vscode.window.withProgress(NOTIFICATION, async (progress, token) => {
      const subscriptions = vscode.Disposable.from(
        reportProgress(this.weigher, progress),
        token.onCancellationRequested(() => {
          forget();
          // If the worker is gone, so are the runs, which report that themselves.
          this.weigher.cancel().catch(() => null);
        }),
      );
      // The loop also reaches the runs that are added meanwhile.
      for (const run of runs) await run.catch(() => null);
      forget();
      subscriptions.dispose();
    });
  }
}

function reportProgress(
  weigher: Weigher,
  progress: vscode.Progress<{ message: string; increment: number }>,
): vscode.Disposable {
  const started = new Set<string>();
  let shownPercent = 0;
  return weigher.onDidChange(({ report }) => {
    const waiting = report?.servers.filter((row) => row.weighing) ?? [];
    for (const { id } of waiting) started.add(id);
    if (started.size === 0) return;
    const done = started.size - waiting.length;
    const increment = Math.max(0, (100 * done) / started.size - shownPercent);
    shownPercent += increment;
    progress.report({
      increment,
      message: `${done} of ${plural(started.size, 'server')} ([log](command:mcpTare.showLog))`,
    });
  });
}
