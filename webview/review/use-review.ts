import { useEffect, useMemo } from 'preact/hooks';
import { amountInTokens, parseAmount } from '../../src/model/amount';
import { formatCount } from '../../src/model/format';
import type { Preferences, Review, ShownPlan } from '../../src/model/review';
import { nameOf } from '../../src/model/selection';
import type { CutGoal, TrimGoal } from '../../src/model/trim';
import { useHost, usePanel } from '../state/panel';
import { NO_PREFERENCES } from '../state/review';
import { type Reply, useQuery } from '../state/use-query';

const USUAL_TARGET = '10%';
let revisions = 0;

/** A review with its latest plan, and the ways to change what is asked for. */
export interface ReviewState extends Review {
  preferences: Preferences;
  targetText: string;
  /** Null when the text is no amount. */
  target: number | null;
  reply: Reply<{ plan: ShownPlan }>;
  plan: ShownPlan | null;
  /** False while the plan on show is for an earlier request. */
  isCurrent: boolean;
  prefer: (changes: Partial<Preferences>) => void;
  ask: (changes: Partial<CutGoal>, fits?: boolean) => void;
}

export function useReview(review: Review): ReviewState {
  const { report, view, update } = usePanel();
  const host = useHost();
  const { client, goal, fits } = review;
  const preferences = view.preferences[client] ?? NO_PREFERENCES;
  useEffect(() => host?.remember(client, preferences), [preferences]);
  const targetText = preferences.target ?? (report.budget ? formatCount(report.budget.limit) : USUAL_TARGET);
  const amount = parseAmount(targetText);
  const target = amount && amountInTokens(amount, report.window);

  const request = useMemo((): TrimGoal => {
    if (goal.kind !== 'cut') return goal;
    const kept = new Set(preferences.keep.map(nameOf));
    const drop = goal.ticks.drop.filter((tool) => !kept.has(nameOf(tool)));
    return { ...goal, ticks: { ...goal.ticks, drop }, keep: preferences.keep, target: fits ? target : null };
  }, [goal, preferences.keep, fits && target]);
  // A new report may stand on changed files, so it gets a new plan too.
  const revision = useMemo(() => ++revisions, [request, report]);
  const reply = useQuery(
    async (queries) => ({ request, plan: await queries.planTrim(client, request) }),
    revision,
  );
  const answer = reply && 'value' in reply ? reply.value : null;

  return {
    ...review,
    ...{ preferences, targetText, target, reply },
    plan: answer?.plan ?? null,
    isCurrent: answer?.request === request,
    prefer: (changes) =>
      update({ preferences: { ...view.preferences, [client]: { ...preferences, ...changes } } }),
    ask: (changes, willFit = fits) =>
      goal.kind === 'cut' && update({ review: { client, goal: { ...goal, ...changes }, fits: willFit } }),
  };
}
