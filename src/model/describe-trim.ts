// The words for a plan, which the terminal and the panel share.
import { formatCount, plural } from './format';
import type { ServerChange, TrimOutcome } from './trim';
import type { ToolUse } from './usage';

export const RANKINGS: Record<NonNullable<TrimOutcome['ranking']>, string> = {
  use: 'Unused tools go first, then those that cost the most per call.',
  size: 'The cuts are ranked by size alone, as there is no history of what you use.',
};

/** `switched off`, or `3 of 24 tools stay` */
export function describeChange({ cut, restored, left, switched }: ServerChange): string {
  if (switched) return `switched ${switched}`;
  if (cut.length === 0) return `${plural(restored.length, 'tool')} back`;
  if (restored.length > 0)
    return `${plural(cut.length, 'tool')} off, and ${plural(restored.length, 'other')} on`;
  return left === 0
    ? 'no tool stays'
    : `${formatCount(left)} of ${plural(left + cut.length, 'tool')} ${left === 1 ? 'stays' : 'stay'}`;
}

/** `12 calls`, or `no calls`. Empty when that is unknown. */
export function describeCallCount(use: ToolUse | null): string {
  const calls = use?.callsAnywhere ?? null;
  if (calls === null) return use?.state === 'new' ? 'new' : '';
  return calls === 0 ? 'no calls' : plural(calls, 'call');
}
