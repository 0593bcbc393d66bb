import type { TrimGoal } from '../../model/trim';
import type { Plan, Planning } from './plan';
import { planCut } from './plan-cut';
import { planOptions } from './plan-options';
import { planUndo } from './plan-undo';

/** Works out the edits that a goal takes, and what they come to. It writes nothing. */
export function planTrim(planning: Planning, goal: TrimGoal): Promise<Plan> {
  if (goal.kind === 'cut') return planCut(planning, goal);
  return goal.kind === 'undo' ? planUndo(planning) : planOptions(planning, goal);
}
