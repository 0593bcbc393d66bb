import { isOn, type ToolCost } from './cost';
import type { Report } from './report';
import { activeRows, type ToolTest } from './totals';

export interface ToolRef {
  /** A row's id. */
  server: string;
  tool: string;
}

/** `server/tool` */
export function nameOf({ server, tool }: ToolRef): string {
  return `${server}/${tool}`;
}

/** Departures from what is on now. */
export interface Selection {
  drop: ToolRef[];
  restore: ToolRef[];
}

export const NO_CHANGE: Selection = { drop: [], restore: [] };

export function isEmpty({ drop, restore }: Selection): boolean {
  return drop.length + restore.length === 0;
}

/** Answers whether a tool is on once `selection` is applied. */
export function onAfter({ drop, restore }: Selection): ToolTest {
  const [dropped, restored] = [namesByServer(drop), namesByServer(restore)];
  return (server, tool) =>
    isOn(tool)
      ? !dropped.get(server)?.has(tool.name)
      : isSwitchable(tool) && restored.get(server)?.has(tool.name) === true;
}

/** The selection that leaves on what `wanted` says. It names only tools that exist and would change. */
export function selectionFor(report: Report, wanted: ToolTest): Selection {
  const selection: Selection = { drop: [], restore: [] };
  for (const { server, tool, cost } of switchableTools(report)) {
    if (wanted(server, cost) !== isOn(cost))
      selection[isOn(cost) ? 'drop' : 'restore'].push({ server, tool });
  }
  return selection;
}

export function isSwitchable({ offBy }: ToolCost): boolean {
  return offBy !== 'client';
}

/** Tools that share a name are switched together, so they are one here. */
export function switchableTools(report: Report): (ToolRef & { cost: ToolCost })[] {
  return activeRows(report).flatMap(({ id, cost }) => {
    const byName = new Map(cost?.tools.filter(isSwitchable).map((tool) => [tool.name, tool]));
    return [...byName].map(([tool, own]) => ({ server: id, tool, cost: own }));
  });
}

function namesByServer(refs: readonly ToolRef[]): Map<string, Set<string>> {
  const names = new Map<string, Set<string>>();
  for (const { server, tool } of refs) names.set(server, (names.get(server) ?? new Set<string>()).add(tool));
  return names;
}

export function without(tools: readonly ToolRef[], others: readonly ToolRef[]): ToolRef[] {
  const names = new Set(others.map(nameOf));
  return tools.flatMap(({ server, tool }) => (names.has(nameOf({ server, tool })) ? [] : { server, tool }));
}
