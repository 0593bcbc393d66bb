// Adds up a period's daily counts.
import type { ToolCost } from '../../model/cost';
import { sum } from '../../model/totals';
import { memoize } from '../base/weak-cache';
import { toolKey } from './keys';
import type { KnownUsage } from './known-usage';
import type { Transcripts } from './transcripts';

export type Days = KnownUsage['activity'];

/** What a period holds of one tool or server. */
export interface Total {
  calls: number;
  errors: number;
  denied: number;
  loads: number;
  lastUsed: number;
  results: Partial<Record<string, number>>;
  /** The start of the first day's work in which it was offered, loaded or called. */
  firstSeen: number;
}

const NOTHING: Total = {
  calls: 0,
  errors: 0,
  denied: 0,
  loads: 0,
  lastUsed: 0,
  results: {},
  firstSeen: Infinity,
};

/** The history of some projects. */
export class Totals {
  private readonly byKey = new Map<string, Total>();
  readonly hasOffers: boolean;

  constructor(
    readonly activity: Days,
    private readonly transcripts: Transcripts,
  ) {
    this.hasOffers = activity.some(({ hasOffers }) => hasOffers);
    for (const { byKey, first } of activity)
      for (const [key, counts] of Object.entries(byKey))
        this.byKey.set(key, joined(this.byKey.get(key) ?? NOTHING, { ...counts, firstSeen: first }));
  }

  of(key: string): Total {
    return this.byKey.get(key) ?? NOTHING;
  }

  /** Both of its names. One that lost the name that the model sees to another tool is not called by it. */
  keysOf(server: string, { name, sentName, offBy }: ToolCost): string[] {
    const own = toolKey(server, this.transcripts.respell?.(name) ?? name);
    return offBy === 'client' ? [own] : [own, toolKey(sentName)];
  }

  ofTool(server: string, tool: ToolCost): Total {
    return this.keysOf(server, tool).reduce((total, key) => joined(total, this.of(key)), NOTHING);
  }
}

/** The requests of some days, and the times that they lie between. */
export function requestsIn(activity: Days): {
  requests: number;
  conversations: number;
  from: number;
  to: number;
} {
  const days = activity.filter(({ requests }) => requests > 0);
  return {
    requests: sum(days, ({ requests }) => requests),
    conversations: sum(days, ({ conversations }) => conversations),
    from: days[0]?.first ?? 0,
    to: days.reduce((to, { last }) => Math.max(to, last), 0),
  };
}

/** `maybeHere` has the conversations whose folder is unknown too, and `shown` is what the user asked to see. */
export const totalsOf = memoize(({ activity, allProjects, transcripts }: KnownUsage) => {
  const all = new Totals(activity, transcripts);
  const here = new Totals(
    activity.filter(({ isHere }) => isHere),
    transcripts,
  );
  const maybeHere = new Totals(
    activity.filter(({ isHere }) => isHere !== false),
    transcripts,
  );
  return { all, here, maybeHere, shown: allProjects ? all : here };
});

function joined(a: Total, b: Partial<Total>): Total {
  if (b === NOTHING) return a;
  const results = { ...a.results };
  for (const [unit, tokens = 0] of Object.entries(b.results ?? {}))
    results[unit] = (results[unit] ?? 0) + tokens;
  return {
    calls: a.calls + (b.calls ?? 0),
    errors: a.errors + (b.errors ?? 0),
    denied: a.denied + (b.denied ?? 0),
    loads: a.loads + (b.loads ?? 0),
    lastUsed: Math.max(a.lastUsed, b.lastUsed ?? 0),
    results,
    firstSeen: Math.min(a.firstSeen, b.firstSeen ?? Infinity),
  };
}
