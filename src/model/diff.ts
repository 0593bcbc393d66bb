import type { CountBasis, Figure } from './basis';

/** Two sets of snapshots, both counted by one method. This is also the `diff --json` format. */
export interface Diff extends CountBasis {
  version: 1;
  /** What the totals and each server's sizes are. Tools are always compared as loaded. */
  figure: Figure;
  before: number;
  after: number;
  delta: number;
  servers: ServerDiff[];
}

export interface ServerDiff {
  id: string;
  name: string;
  /** `unmeasured` could not be weighed this time. It keeps its earlier size, so that it is never a saving. */
  change: 'added' | 'removed' | 'changed' | 'unchanged' | 'unmeasured';
  before: number | null;
  after: number | null;
  delta: number;
  instructionsDelta: number;
  /** Whether both sides were taken under the same conditions. Null when a side does not say. */
  comparable: boolean | null;
  reason: string | null;
  /** Largest change first. */
  tools: ToolDiff[];
}

export interface ToolDiff {
  name: string;
  /** A tool can be `changed` at equal size, which still invalidates a prompt cache. */
  change: 'added' | 'removed' | 'changed';
  delta: number;
  descriptionDelta: number;
  schemaDelta: number;
  /** Of a `changed` tool, in a comparison with a baseline. A server's history does without. */
  parameters?: ParameterDiff[];
}

/** A parameter, a field or branch of one, or the row of the shared definitions. Largest change first. */
export interface ParameterDiff {
  name: string;
  change: ToolDiff['change'];
  before: number | null;
  after: number | null;
  delta: number;
  /** What changed inside a `changed` one. */
  children: ParameterDiff[];
}

export function describeParameterChange({ change, delta }: ParameterDiff): string {
  if (change !== 'changed' || delta === 0) return change;
  return delta > 0 ? 'grew' : 'shrank';
}
