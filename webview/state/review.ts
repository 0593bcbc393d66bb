import { nameOf, NO_CHANGE, type Selection } from '../../src/model/selection';
import type { Preferences, Review } from '../../src/model/review';
import type { ViewChange } from './view';

export const NO_PREFERENCES: Preferences = { keep: [], target: null };

/** Opens a review. A cut takes the panel's ticks along, so that none is left behind unapplied. */
export function startReview(review: Review): ViewChange {
  const { client, goal } = review;
  return ({ selections, preferences, review: earlier }) => {
    const opened = { ...review, serial: (earlier?.serial ?? 0) + 1, overruled: [], unfolded: {} };
    if (goal.kind !== 'cut') return { review: opened };
    const { drop, restore }: Selection = selections[client] ?? NO_CHANGE;
    const ticks = { drop: [...drop, ...goal.ticks.drop], restore: [...restore, ...goal.ticks.restore] };
    const unticked = new Set(ticks.drop.map(nameOf));
    const overruled = preferences[client]?.keep.filter((tool) => unticked.has(nameOf(tool))) ?? [];
    return { review: { ...opened, goal: { ...goal, ticks }, overruled } };
  };
}
