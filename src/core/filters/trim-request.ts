import type { Report } from '../../model/report';
import type { Selection, ToolRef } from '../../model/selection';
import type { ClaimChanges, FilterRule, TrimPlan } from '../../model/trim';
import type { ClientConfig, ConfigContext, Entry } from '../config/entry';

export interface TrimRequest {
  setup: ClientConfig;
  context: ConfigContext;
  report: Report;
  /** The client's entry for each row that has one, by row id. */
  entries: ReadonlyMap<string, Entry>;
  selection: Selection;
  confirmedGuards: readonly FilterRule[];
  /** The `claims` of the plans that were written, oldest first. */
  earlierClaims: readonly ClaimChanges[];
}

/** A plan without its figures. */
export type PlannedEdits = Omit<TrimPlan, 'before' | 'after' | 'model'>;

export const NO_EDITS = { edits: [], claims: { claimed: [], released: [] }, guards: [], manual: [] };

export function refOf({ server, tool }: ToolRef): ToolRef {
  return { server, tool };
}
