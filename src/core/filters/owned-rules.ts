import type { KeyPath } from '../../model/json';
import type { Claim, ClaimChanges, FilterRule } from '../../model/trim';

/** What keeps a tool off. It is a guard unless a trim has claimed it. */
export type Denial = Extract<Claim, { kind: 'rule' | 'omission' }>;

interface File {
  path: string;
}

export function ruleAt(file: File, path: KeyPath, name: string): Denial {
  return { file: file.path, path, kind: 'rule', name };
}

export function omissionAt(file: File, path: KeyPath, name: string): Denial {
  return { file: file.path, path, kind: 'omission', name };
}

/** Only a key that a trim created goes again once it is empty. */
export function creationOf(file: File, path: KeyPath): Claim {
  return { file: file.path, path, kind: 'created' };
}

export function replacementOf(file: File, path: KeyPath, value: string | null): Claim {
  return { file: file.path, path, kind: 'replaced', value };
}

/** Names a rule as a user would look for it: `permissions.deny: mcp__db__drop`. */
export function describeDenial({ file, path, kind, name }: Denial): FilterRule {
  return { file, rule: `${path.join('.')}: ${kind === 'omission' ? 'leaves out ' : ''}${name}` };
}

/** What earlier trims have claimed, and how one more changes that. */
export class OwnedRules {
  private earlier = new Map<string, Claim>();
  private claimed = new Map<string, Claim>();
  private released = new Map<string, Claim>();

  constructor(earlier: readonly ClaimChanges[]) {
    for (const { claimed, released } of earlier) {
      // One that is claimed anew keeps its place in the order.
      const renewed = new Set(claimed.map(keyOf));
      for (const key of released.map(keyOf)) if (!renewed.has(key)) this.earlier.delete(key);
      for (const claim of claimed) this.earlier.set(keyOf(claim), claim);
    }
  }

  /** A copy, for a plan that may come to nothing. */
  fork(): OwnedRules {
    const copy = new OwnedRules([]);
    [copy.earlier, copy.claimed, copy.released] = [
      this.earlier,
      new Map(this.claimed),
      new Map(this.released),
    ];
    return copy;
  }

  /** All that earlier trims did and none took back, oldest first. */
  held(): Claim[] {
    return [...this.earlier.values()];
  }

  /** Whether an earlier trim did this. */
  has(claim: Claim): boolean {
    return this.earlier.has(keyOf(claim));
  }

  add(claim: Claim): void {
    this.released.delete(keyOf(claim));
    if (!this.has(claim)) this.claimed.set(keyOf(claim), claim);
  }

  /** Like `add`, but its details take the place of those of an earlier claim on the same thing. */
  put(claim: Claim): void {
    const earlier = this.earlier.get(keyOf(claim));
    if (earlier) this.released.set(keyOf(claim), earlier);
    this.claimed.set(keyOf(claim), claim);
  }

  /** From now on the same rule is a guard, should someone write it again. */
  release(claim: Claim): void {
    this.claimed.delete(keyOf(claim));
    if (this.has(claim)) this.released.set(keyOf(claim), claim);
  }

  changes(): ClaimChanges {
    return { claimed: [...this.claimed.values()], released: [...this.released.values()] };
  }
}

function keyOf(claim: Claim): string {
  const detail = 'name' in claim ? claim.name : 'value' in claim ? claim.value : null;
  return JSON.stringify([claim.file, claim.path, claim.kind, detail]);
}
