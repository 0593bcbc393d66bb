import type { ToolCost } from '../../model/cost';
import type { Report } from '../../model/report';
import { activeRows } from '../../model/totals';
import type { ClaimChanges, FilterRule, Selection, ToolRef, TrimPlan } from '../../model/trim';
import type { Client } from '../clients/kit/client';
import type { ClientConfig, ConfigContext, Entry } from '../config/entry';

export interface TrimRequest {
  client: Client;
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

/** A plan without its figures. `from` is where it starts, if that is not what the client sends now. */
export type Outcome = Omit<TrimPlan, 'before' | 'after'> & { from?: Selection };

/** The tools that a tick can switch. Tools that share a name are switched together, so they are one here. */
export function activeTools(report: Report): (ToolRef & { cost: ToolCost })[] {
  return activeRows(report).flatMap(({ id, cost }) => {
    const switchable = (cost?.tools ?? []).filter(({ withheldBy }) => withheldBy !== 'client');
    const byName = new Map(switchable.map((tool) => [tool.name, tool]));
    return [...byName].map(([tool, own]) => ({ server: id, tool, cost: own }));
  });
}

export function refOf({ server, tool }: ToolRef): ToolRef {
  return { server, tool };
}
