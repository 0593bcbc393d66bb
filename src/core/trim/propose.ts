import { isOn, type ToolCost } from '../../model/cost';
import { formatList, plainLine } from '../../model/format';
import { nameOf, onAfter, type Selection, selectionFor, type ToolRef } from '../../model/selection';
import { activeRows, figureOf, tally } from '../../model/totals';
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

/**
 * Adds to the user's own ticks the cuts that the goal asks for. None of those is needed by a tool that stays, unless
 * it writes and only read-only tools are wanted.
 */
export function propose(base: TrimBase, goal: CutGoal): Proposal {
  const { report, snapshots } = base;
  const kept = new Set([...goal.keep, ...goal.ticks.restore].map(nameOf));
  const mayCut = (tool: ToolRef): boolean => !kept.has(nameOf(tool));
  const readOnly = readOnlyTools(base, goal.readOnly);
  const isTicked = onAfter(goal.ticks);
  const isAllowed: IsOn = (server, tool) =>
    isTicked(server, tool) &&
    (readOnly.get(server)?.has(tool.name) !== false || !mayCut({ server, tool: tool.name }));
  const isUnused: IsOn = (server, { name, use }) =>
    goal.unused && use?.callsAnywhere === 0 && mayCut({ server, tool: name });

  const spared = sparedOf(base, isAllowed, isUnused);
  const needed = new Set(spared.map(nameOf));
  const from = selectionFor(
    report,
    (server, tool) =>
      isAllowed(server, tool) && (!isUnused(server, tool) || needed.has(nameOf({ server, tool: tool.name }))),
  );
  if (goal.target === null) return { selection: from, spared, ranking: null };

  const needs = ({ server, tool }: ToolRef): Iterable<string> => {
    const snapshot = snapshots.get(server);
    return (snapshot && needsOf(snapshot).get(tool)) ?? [];
  };
  const cuts = fitToBudget(report, { target: goal.target, from, mayCut, needs });
  const selection = { ...from, drop: [...from.drop, ...cuts] };
  const stays = onAfter(selection);
  const isOutOfReach = figureOf(tally(report, stays).total, report.figure) > goal.target;
  return {
    selection,
    spared: sparedOf(base, stays, (server, tool) =>
      isOutOfReach ? mayCut({ server, tool: tool.name }) : isUnused(server, tool),
    ),
    ranking: cuts.length === 0 ? null : knowsUse(base) ? 'use' : 'size',
  };
}

type IsOn = (server: string, tool: ToolCost) => boolean;

/** Of the tools that are on, those that would go if none of the others needed them. */
function sparedOf({ report, snapshots }: TrimBase, isThere: IsOn, wouldGo: IsOn): Proposal['spared'] {
  return activeRows(report).flatMap(({ id: server, cost }) => {
    const on = cost?.tools.filter((tool) => isThere(server, tool)) ?? [];
    const wanted = on.filter((tool) => !wouldGo(server, tool));
    const snapshot = snapshots.get(server);
    if (!snapshot || wanted.length === on.length) return [];
    const namesOf = (tools: ToolCost[]): Set<string> => new Set(tools.map(({ name }) => name));
    return [...withNeeds(snapshot, namesOf(wanted), namesOf(on))].flatMap(([tool, neededBy]) =>
      neededBy === null ? [] : { server, tool, neededBy },
    );
  });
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
