import type { Report } from '../../model/report';
import { figureOf } from '../../model/totals';
import type { FileEdit, TrimPlan } from '../../model/trim';
import type { Client } from '../clients/kit/client';
import { fileEdit } from '../filters/file-edit';
import type { OwnedRules } from '../filters/owned-rules';
import type { PlannedEdits, TrimBase } from '../filters/trim-base';
import { changesBetween } from './compare';
import { claimFolders } from './made-folders';
import { PlanJob } from './plan-job';
import { lossWarnings } from './warnings';

/** What a plan is made from. */
export interface Planning {
  client: Client;
  /** What is in force now. */
  now: Report;
  /** The same, but with the client's custom agent chosen if it has one, since a trim builds on that. */
  base: TrimBase;
  claims: OwnedRules;
  /** The client as it would be with these edits. */
  after(edits: readonly FileEdit[]): Promise<TrimBase>;
}

export type Plan = Omit<TrimPlan, 'approvals'>;

/** Says what some edits come to, given the report that they lead to. */
export function conclude(
  { client, now, base }: Planning,
  job: PlanJob,
  { edits, notes }: PlannedEdits,
  next: Report,
): Plan {
  const { model, figure } = now;
  claimFolders(edits, job.claims);
  const servers = changesBetween(now, next);
  const [before, after] = [figureOf(now.total, figure), figureOf(next.total, figure)];
  const isComplete = now.total.complete && next.total.complete;
  const onlyCuts = servers.every(({ restored, switched }) => restored.length === 0 && switched !== 'on');
  return {
    ...{ model, figure, before, after, isComplete, servers, edits },
    loaded: { before: now.total.tokens, after: next.total.tokens },
    claims: job.claims.changes(),
    guards: [...job.guards.values()],
    warnings: lossWarnings({ ...base, report: now }, servers),
    notes: [
      ...notes,
      ...(isComplete ? [] : ['Some servers are not weighed, so the figures leave them out.']),
      ...(after > before && onlyCuts && next.total.tokens < now.total.tokens
        ? [`With so few tools ${client.name} no longer defers them, so the figure goes up.`]
        : []),
    ],
    isByHand: false,
    ranking: null,
    manual: [],
  };
}

/** Two rounds of edits as one. */
export function joined(
  first: readonly FileEdit[],
  second: readonly FileEdit[],
  { setup }: TrimBase,
): FileEdit[] {
  const edits = new Map(first.map((edit) => [edit.file, edit]));
  for (const edit of second) {
    const earlier = edits.get(edit.file);
    edits.set(edit.file, earlier ? fileEdit(edit.file, earlier.before, edit.after, setup.entries) : edit);
  }
  return [...edits.values()].filter(({ before, after }) => before !== after);
}
