import type { ProcessRow } from './process-rows';

interface Life {
  started: number;
  /** A time by which it had ended. */
  ended: number;
}

/**
 * Remembers which processes descend from a root, from one look at the process table to the next.
 * Windows soon gives a dead process's id to another, so an id counts only for the time that it was ours.
 */
export class Lineage {
  private readonly lives = new Map<number, Life>();
  private readonly rootLife: Life = { started: 0, ended: Infinity };

  constructor(readonly root: number) {
    this.lives.set(root, this.rootLife);
  }

  get isRootAlive(): boolean {
    return this.rootLife.ended === Infinity;
  }

  rootEnded(at: number): void {
    this.rootLife.ended = Math.min(this.rootLife.ended, at);
  }

  /** The ids of the members among `rows`, which were read by `now`. */
  living(rows: readonly ProcessRow[], now: number): number[] {
    const found = new Set(this.isRootAlive ? [this.root] : []);
    for (const [pid, life] of this.lives) {
      if (life === this.rootLife && this.isRootAlive) continue;
      const row = rows.find((candidate) => candidate.pid === pid);
      if (life !== this.rootLife && row?.started === life.started) found.add(pid);
      else life.ended = Math.min(life.ended, row?.started ?? now);
    }
    for (let size = -1; size !== found.size;) {
      size = found.size;
      for (const row of rows) {
        if (found.has(row.pid) || !this.belongs(row)) continue;
        found.add(row.pid);
        this.lives.set(row.pid, { started: row.started, ended: Infinity });
      }
    }
    return [...found];
  }

  private belongs({ parent, group, started, isMarked }: ProcessRow): boolean {
    const life = this.lives.get(parent);
    const isChild = life !== undefined && started >= life.started && started < life.ended;
    return isChild || isMarked || group === this.root;
  }
}
