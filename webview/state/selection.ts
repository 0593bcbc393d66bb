import type { ToolCost } from '../../src/model/cost';
import type { Report } from '../../src/model/report';
import { activeRows, type sentUnder } from '../../src/model/totals';
import type { Selection } from '../../src/model/trim';

export type IsSent = ReturnType<typeof sentUnder>;

/** A client's own rules hold some tools back, and no tick can undo that. */
export function canTick(tool: ToolCost): boolean {
  return tool.withheldBy !== 'client';
}

/** The selection that sends what `wanted` says. It names only tools that exist and would change. */
export function selectionFor(report: Report, wanted: IsSent): Selection {
  const selection: Selection = { drop: [], restore: [] };
  for (const { id: server, cost } of activeRows(report)) {
    for (const tool of cost?.tools.filter(canTick) ?? []) {
      if (wanted(server, tool) === tool.sent) continue;
      (tool.sent ? selection.drop : selection.restore).push({ server, tool: tool.name });
    }
  }
  return selection;
}

export function tickedOf(server: string, tools: readonly ToolCost[], isSent: IsSent): boolean | 'mixed' {
  const open = tools.filter(canTick);
  const sent = open.filter((tool) => isSent(server, tool)).length;
  return sent > 0 && (sent === open.length || 'mixed');
}

/** Unticks the tools while any is ticked, as trimming is the errand. Else it undoes that, or restores them. */
export function toggled(server: string, tools: readonly ToolCost[], isSent: IsSent): IsSent {
  const names = new Set(tools.map((tool) => tool.name));
  const isAnySent = tools.some((tool) => isSent(server, tool));
  const wasAnySent = tools.some((tool) => tool.sent);
  return (id, tool) =>
    id === server && names.has(tool.name) ? !isAnySent && (tool.sent || !wasAnySent) : isSent(id, tool);
}

export function isEmpty({ drop, restore }: Selection): boolean {
  return drop.length + restore.length === 0;
}

/** Why a tool that is not sent under the current ticks is not. */
export function withheldLabel({ withheldBy }: ToolCost): string {
  if (withheldBy === null) return 'unticked';
  return withheldBy === 'filter' ? 'filtered out' : 'left out by the client';
}
