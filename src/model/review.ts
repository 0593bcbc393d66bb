// The step in which the user sees what a trim would do, and accepts it.
import type { ClientId } from './basis';
import type { ToolRef } from './selection';
import { type CutGoal, NO_CUT, type TrimGoal, type TrimOutcome, type TrimPlan } from './trim';

/** What is under review. A cut gets its kept tools and its target from the user's preferences. */
export interface Review {
  client: ClientId;
  goal: TrimGoal;
  /** Whether a cut goes on until the target is reached. */
  fits: boolean;
}

/** What a user has told Fit to Budget, which holds for the next time too. */
export interface Preferences {
  keep: ToolRef[];
  /** As it was typed. Null until then. */
  target: string | null;
}

/** A plan without the texts of its files, which can hold secrets. */
export interface ShownPlan extends TrimOutcome {
  id: string;
  /** `label` is the path as the user knows it. */
  files: { file: string; label: string; change: 'created' | 'edited' | 'deleted' }[];
}

export function cutReview(client: ClientId, goal: Partial<CutGoal>, fits = false): Review {
  return { client, goal: { ...NO_CUT, ...goal }, fits };
}

export function shownPlan(plan: TrimPlan, id: string, labelOf: (file: string) => string): ShownPlan {
  const { model, figure, before, after, loaded, isComplete, servers, isByHand, ranking } = plan;
  const { warnings, guards, manual, notes } = plan;
  const files = plan.edits.map((edit): ShownPlan['files'][number] => ({
    file: edit.file,
    label: labelOf(edit.file),
    change: edit.before === null ? 'created' : edit.after === null ? 'deleted' : 'edited',
  }));
  const figures = { model, figure, before, after, loaded, isComplete };
  return { id, files, ...figures, servers, isByHand, ranking, warnings, guards, manual, notes };
}
