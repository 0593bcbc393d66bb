import { isOn, type ToolCost } from '../../model/cost';
import { formatList, plainLine } from '../../model/format';
import { nameOf, onAfter, type Selection, selectionFor, type ToolRef } from '../../model/selection';
import { activeRows } from '../../model/totals';
import type { CutGoal, TrimOutcome } from '../../model/trim';
import { InputError } from '../base/input-error';
import type { TrimBase } from '../filters/trim-base';
import { isReadOnly, needsOf, withNeeds } from '../snapshots/tool-needs';
import { fitToBudget } from './fit';

export interface Proposal extends Pick<TrimOutcome, 'ranking'> {
  selection: Selection;
  /** Tools that would have gone, each with the one that stays and needs it. */
  spared: (ToolRef & { neededBy: string })[];
}

/** Adds to the user's own ticks the cuts that the goal asks for. None of those is needed by a tool that stays. */
export function propose(base: TrimBase, goal: CutGoal): Proposal {
  const { report, snapshots } = base;
  const isTicked = onAfter(goal.ticks);
  const kept = new Set([...goal.keep, ...goal.ticks.restore].map(nameOf));
  const mayCut = (tool: ToolRef): boolean => !kept.has(nameOf(tool));
  const readOnly = readOnlyTools(base, goal.readOnly);
  const isUnwanted = (server: string, { name, use }: ToolCost): boolean =>
    (goal.unused && use?.callsAnywhere === 0) || readOnly.get(server)?.has(name) === false;

  const spared: Proposal['spared'] = [];
  const staying = new Map<string, { has(name: string): boolean }>();
  for (const { id: server, cost } of activeRows(report)) {
    const on = cost?.tools.filter((tool) => isTicked(server, tool)) ?? [];
    const wanted = on.filter((tool) => !isUnwanted(server, tool) || !mayCut({ server, tool: tool.name }));
    const snapshot = snapshots.get(server);
    if (!snapshot || wanted.length === on.length) continue;
    const stays = withNeeds(
      snapshot,
      wanted.map(({ name }) => name),
    );
    staying.set(server, stays);
    for (const { name: tool } of on) {
      const neededBy = stays.get(tool);
      if (neededBy) spared.push({ server, tool, neededBy });
    }
  }
  const from = selectionFor(
    report,
    (id, tool) => isTicked(id, tool) && (staying.get(id)?.has(tool.name) ?? true),
  );
  if (goal.target === null) return { selection: from, spared, ranking: null };

  const needs = ({ server, tool }: ToolRef): Iterable<string> => {
    const snapshot = snapshots.get(server);
    return (snapshot && needsOf(snapshot).get(tool)) ?? [];
  };
  const cuts = fitToBudget(report, { target: goal.target, from, mayCut, needs });
  const gone = new Set(cuts.map(nameOf));
  return {
    selection: { ...from, drop: [...from.drop, ...cuts] },
    spared: spared.filter((tool) => !gone.has(nameOf(tool))),
    ranking: cuts.length === 0 ? null : knowsUse(base) ? 'use' : 'size',
  };
}

/** Whether the history says of any tool that is on how often it is called. */
export function knowsUse({ report }: Pick<TrimBase, 'report'>): boolean {
  return activeRows(report).some(({ cost }) =>
    cost?.tools.some((tool) => isOn(tool) && typeof tool.use?.callsAnywhere === 'number'),
  );
}

/** By server, the names of the tools that are marked as read-only. */
function readOnlyTools(
  { report, snapshots }: TrimBase,
  servers: readonly string[],
): Map<string, Set<string>> {
  const namesOf = (server: string): Set<string> => {
    const snapshot = snapshots.get(server);
    const names = new Set(snapshot?.tools.filter(isReadOnly).map(({ name }) => name));
    if (names.size > 0) return names;
    const weighed = formatList(
      activeRows(report).flatMap(({ id, cost }) => (cost ? id : [])),
      20,
    );
    throw new InputError(
      plainLine(
        snapshot
          ? `${server} marks none of its tools as read-only, so there is no telling which of them only read.`
          : `No server "${server}" has been weighed. These have: ${weighed}.`,
      ),
    );
  };
  return new Map(servers.map((server) => [server, namesOf(server)]));
}
