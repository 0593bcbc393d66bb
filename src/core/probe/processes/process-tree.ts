import type { ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { guard, release, type GuardedTree } from './backstop';
import { Lineage } from './lineage';
import { listFromNow, newMark } from './unix';
import { endWithTaskkill, listSince, noteStartingPoint, type StartingPoint } from './windows';
import type { ListProcesses } from './process-rows';

const ESCALATION = [
  ['SIGTERM', 1_000],
  ['SIGKILL', 5_000],
] as const;
const POLL_MS = 20;

/**
 * A process and all that descend from it. They are known by their process group, by their parents, and on
 * Linux by an inherited variable, which even a daemon that has left both behind still carries.
 */
export class ProcessTree {
  /** To be added to the root's environment. */
  readonly mark = newMark();
  private readonly list: ListProcesses;
  private readonly guarded: GuardedTree;
  private lineage: Lineage | null = null;

  /** Makes ready for a spawn. Whether or not one follows, `end` must. */
  static async prepare(): Promise<ProcessTree> {
    return new ProcessTree(process.platform === 'win32' ? await noteStartingPoint() : null);
  }

  private constructor(since: StartingPoint | null) {
    this.list = since ? listSince(since) : listFromNow(this.mark);
    this.guarded = { root: null, since };
    guard(this.guarded);
  }

  setRoot(root: ChildProcess): void {
    if (root.pid === undefined) return;
    this.guarded.root = root.pid;
    guard(this.guarded);
    const lineage = new Lineage(root.pid);
    // cross-spawn reports some exits as errors. Either way the id is no longer ours to signal.
    for (const event of ['exit', 'error']) root.once(event, () => lineage.rootEnded(Date.now()));
    this.lineage = lineage;
  }

  /** Lets `askToStop` have its turn, then signals what is left. False when something that it knows of remains. */
  async end(askToStop?: () => Promise<void>): Promise<boolean> {
    const { lineage } = this;
    let isGone = lineage === null;
    if (lineage) {
      // Once a parent has gone, nothing may link its children to it.
      await this.list().then((rows) => rows && lineage.living(rows, Date.now()));
      await askToStop?.();
      for (const [signal, patienceMs] of ESCALATION)
        isGone ||= await this.signalUntilGone(lineage, signal, patienceMs);
    }
    await release(this.guarded);
    return isGone;
  }

  private async signalUntilGone(
    lineage: Lineage,
    signal: NodeJS.Signals,
    patienceMs: number,
  ): Promise<boolean> {
    const signalled = new Set<number>();
    const deadline = performance.now() + patienceMs;
    do {
      const living = await this.living(lineage);
      if (living.length === 0) return true;
      for (const pid of living) if (signalled.size < signalled.add(pid).size) send(pid, signal);
      await sleep(POLL_MS);
    } while (performance.now() < deadline);
    return false;
  }

  private async living(lineage: Lineage): Promise<number[]> {
    const rows = await this.list();
    if (rows) return lineage.living(rows, Date.now());
    if (process.platform === 'win32') {
      if (lineage.isRootAlive) await endWithTaskkill(lineage.root);
      return lineage.isRootAlive ? [lineage.root] : [];
    }
    // Where processes cannot be listed there is still the group, which a negative id stands for.
    return send(-lineage.root, 0) ? [-lineage.root] : [];
  }
}

export function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    // It has just ended, or runs as another user.
    return false;
  }
}
