import { useEffect, useMemo } from 'preact/hooks';
import { amountInTokens, parseAmount } from '../../src/model/amount';
import { formatCount } from '../../src/model/format';
import type { Preferences, ShownPlan } from '../../src/model/review';
import { type ToolRef, without } from '../../src/model/selection';
import type { CutGoal, TrimGoal } from '../../src/model/trim';
import { useHost, usePanel } from '../state/panel';
import { NO_PREFERENCES } from '../state/review';
import { type Reply, useQuery } from '../state/use-query';
import type { OpenReview } from '../state/view';

const USUAL_TARGET = '10%';
let revisions = 0;

/** A review with its latest plan, and the ways to change what is asked for. */
export interface ReviewState extends OpenReview {
  keep: ToolRef[];
  targetText: string;
  /** Null when the text is no amount. */
  target: number | null;
  reply: Reply<{ plan: ShownPlan }>;
  plan: ShownPlan | null;
  /** False while the plan on show is for an earlier request. */
  isCurrent: boolean;
  setKeep: (keep: ToolRef[]) => void;
  setTarget: (text: string) => void;
  unfold: (server: string, isOpen: boolean) => void;
  ask: (changes: Partial<CutGoal>, fits?: boolean) => void;
}

export function useReview(review: OpenReview): ReviewState {
  const { report, view, update } = usePanel();
  const host = useHost();
  const { client, goal, fits, overruled } = review;
  const preferences = view.preferences[client] ?? NO_PREFERENCES;
  useEffect(() => host?.remember(client, preferences), [preferences]);
  const targetText = preferences.target ?? (report.budget ? formatCount(report.budget.limit) : USUAL_TARGET);
  const amount = parseAmount(targetText);
  const target = amount && amountInTokens(amount, report.window);

  const keep = useMemo(() => without(preferences.keep, overruled), [preferences.keep, overruled]);
  const request = useMemo((): TrimGoal => {
    if (goal.kind !== 'cut') return goal;
    const drop = without(goal.ticks.drop, keep);
    return { ...goal, ticks: { ...goal.ticks, drop }, keep, target: fits ? target : null };
  }, [goal, keep, fits && target]);
  // A new report may stand on changed files, so it gets a new plan too.
  const revision = useMemo(() => ++revisions, [request, report]);
  const reply = useQuery(
    async (queries) => ({ request, plan: await queries.planTrim(client, request) }),
    revision,
  );
  const answer = reply && 'value' in reply ? reply.value : null;

  const prefer = (changes: Partial<Preferences>): void =>
    update({ preferences: { ...view.preferences, [client]: { ...preferences, ...changes } } });
  const change = (changes: Partial<OpenReview>): void => update({ review: { ...review, ...changes } });
  return {
    ...review,
    ...{ keep, targetText, target, reply },
    plan: answer?.plan ?? null,
    isCurrent: answer?.request === request,
    setKeep(next) {
      const left = without(overruled, next);
      prefer({ keep: [...next, ...left] });
      change({ overruled: left });
    },
    setTarget: (text) => prefer({ target: text }),
    unfold: (server, isOpen) => change({ unfolded: { ...review.unfolded, [server]: isOpen } }),
    ask: (changes, willFit = fits) =>
      goal.kind === 'cut' && change({ goal: { ...goal, ...changes }, fits: willFit }),
  };
}
