import { isOn } from '../../model/cost';
import { formatList } from '../../model/format';
import type { Report } from '../../model/report';
import { switchableTools, type ToolRef } from '../../model/selection';
import { activeRows } from '../../model/totals';
import type { CutGoal } from '../../model/trim';
import { groupBy } from '../base/group-by';
import { InputError } from '../base/input-error';
import { matchesWildcard } from '../base/wildcard';

type Tool = ReturnType<typeof switchableTools>[number];

/** The servers that a trim switched off, and that a pattern to restore may be about. */
export function serversToRestore({ servers }: Report, { patterns }: CutGoal): string[] {
  const isNamed = (id: string): boolean =>
    (patterns?.restore ?? []).some(
      (pattern) =>
        pattern.startsWith(`${id}/`) ||
        [pattern, pattern.split('/')[0] ?? ''].some((start) => matchesWildcard(start, id, '?')) ||
        pattern.startsWith('*'),
    );
  return servers.flatMap(({ id, inView, serverSwitch }) =>
    inView && serverSwitch === 'trimmed' && isNamed(id) ? id : [],
  );
}

/**
 * The goal with its patterns spelled out. `keep` and `restore` win over `drop`. The report has the servers of
 * `switchedOn` on again, and of their tools only those stay that a pattern restores.
 */
export function withoutPatterns(report: Report, goal: CutGoal, switchedOn: readonly string[]): CutGoal {
  const { patterns, ticks } = goal;
  if (!patterns) return goal;
  const tools = switchableTools(report);
  const unlisted = activeRows(report).flatMap(({ id, cost }) => (!cost && switchedOn.includes(id) ? id : []));
  const named = (option: keyof typeof patterns): Set<Tool> =>
    new Set(
      patterns[option]?.flatMap((pattern) => matching(report, tools, unlisted, `--${option}`, pattern)),
    );
  const [kept, dropped, restored] = [named('keep'), named('drop'), named('restore')];
  const goes = (tool: Tool): boolean =>
    isOn(tool.cost) &&
    !restored.has(tool) &&
    (switchedOn.includes(tool.server) || (dropped.has(tool) && !kept.has(tool)));
  const refsOf = (some: Tool[]): ToolRef[] => some.map(({ server, tool }) => ({ server, tool }));
  const isAllDropped = (own: Tool[]): boolean => own.every((tool) => dropped.has(tool) && !kept.has(tool));
  return {
    ...goal,
    patterns: undefined,
    switchOff: [...groupBy(tools, ({ server }) => server)].flatMap(([id, own]) =>
      isAllDropped(own) ? id : [],
    ),
    ticks: {
      drop: [...ticks.drop, ...refsOf(tools.filter(goes))],
      restore: [...ticks.restore, ...refsOf([...restored].filter(({ cost }) => !isOn(cost)))],
    },
    keep: [...goal.keep, ...refsOf([...kept, ...restored])],
  };
}

export function isNamedBy(pattern: string, { server, tool }: ToolRef): boolean {
  return [`${server}/${tool}`, server].some((name) => matchesWildcard(pattern, name, '?'));
}

/** A pattern that matches nothing is refused: a typo in `--keep` would cut the very tool that it names. */
function matching(
  report: Report,
  tools: readonly Tool[],
  unlisted: readonly string[],
  option: string,
  pattern: string,
): Tool[] {
  const fits = (text: string): boolean => matchesWildcard(pattern, text, '?');
  const exact = tools.filter(({ server, tool }) => pattern === `${server}/${tool}`);
  const found = exact.length > 0 ? exact : tools.filter((tool) => isNamedBy(pattern, tool));
  // A server that is off, or that comes back but cannot be weighed, is known by its name alone.
  const off = report.servers.flatMap(({ id, serverSwitch }) => (serverSwitch === 'trimmed' ? id : []));
  const namesServer = (id: string): boolean =>
    fits(id) || fits(`${id}/`) || (off.includes(id) && pattern.startsWith(`${id}/`));
  if (found.length > 0 || [...unlisted, ...off].some(namesServer)) return found;

  const rows = activeRows(report);
  const row = rows.find(({ id }) => pattern === id || pattern.startsWith(`${id}/`));
  const listOf = (names: string[]): string => formatList(names, 20);
  const hint = !row
    ? `Write SERVER/TOOL; the servers are ${listOf(rows.map(({ id }) => id))}.`
    : !row.cost
      ? `${row.id} is not weighed, so its tools are unknown.`
      : `${row.id} has ${listOf(tools.filter(({ server }) => server === row.id).map(({ tool }) => tool)) || 'no tools'}.`;
  throw new InputError(`${option} ${pattern} matches no tool. ${hint}`);
}
