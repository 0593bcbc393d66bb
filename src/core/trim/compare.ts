// What a plan does is read from the report on the edited texts, never assumed.
import { isOn, type ToolCost } from '../../model/cost';
import type { Report, ServerRow } from '../../model/report';
import { onAfter, type Selection } from '../../model/selection';
import { activeRows, figureOf, isActive, tally } from '../../model/totals';
import type { ServerChange, ToolChange } from '../../model/trim';

/** Finds a row's counterpart in another report. An id would not do, as it can change with what a server starts. */
export function counterpartIn({ servers }: Report): (row: ServerRow) => ServerRow | undefined {
  const keyOf = ({ id, sources: [source] }: ServerRow): string =>
    source ? JSON.stringify([source.file, source.keyPath]) : id;
  const rows = new Map(servers.filter(({ inView }) => inView).map((row) => [keyOf(row), row]));
  return (row) => rows.get(keyOf(row));
}

/** The servers that differ between two reports, by their ids in the first. */
export function changesBetween(before: Report, after: Report): ServerChange[] {
  const [counterpart, { figure }] = [counterpartIn(after), before];
  const [defersBefore, defersAfter] = [before, after].map(
    (report) => figure === 'up-front' && tally(report).defers,
  );
  const changes = before.servers.flatMap((old): ServerChange | [] => {
    const next = old.inView ? counterpart(old) : undefined;
    if (!next) return [];
    const [wasOn, isNowOn] = [toolsOn(old), toolsOn(next)];
    const isUnknown = isActive(next.status) && !next.cost;
    const cut = isUnknown ? [] : missingFrom(isNowOn, wasOn, defersBefore);
    const restored = missingFrom(wasOn, isNowOn, defersAfter);
    const switched =
      isActive(old.status) === isActive(next.status) ? null : isActive(next.status) ? 'on' : 'off';
    const delta = isUnknown ? null : (figureOf(next, figure) ?? 0) - (figureOf(old, figure) ?? 0);
    const loadedDelta = isUnknown ? null : (next.tokens ?? 0) - (old.tokens ?? 0);
    const isRelaunched =
      old.launch?.approvalKey !== next.launch?.approvalKey && delta !== 0 && old.cost !== null;
    const hasChanged = cut.length + restored.length > 0 || switched !== null || isRelaunched;
    return hasChanged
      ? { server: old.id, cut, restored, left: isNowOn.length, delta, loadedDelta, switched }
      : [];
  });
  return changes.sort((a, b) => (a.delta ?? 0) - (b.delta ?? 0));
}

/** The report as it would be if the user made these changes by hand. */
export function withSelection(report: Report, selection: Selection): Report {
  const isTicked = onAfter(selection);
  const { total, servers } = tally(report, isTicked);
  const rows = activeRows(report).map((row): ServerRow => {
    const { tokens = null, upFront = null } = servers.get(row.id) ?? {};
    const tools = row.cost?.tools.map((tool): ToolCost => ({
      ...tool,
      offBy: isTicked(row.id, tool) ? null : 'picker',
    }));
    return { ...row, tokens, upFront, cost: row.cost && tools ? { ...row.cost, tools } : null };
  });
  return { ...report, total, servers: rows };
}

function toolsOn({ cost }: ServerRow): ToolCost[] {
  return cost?.tools.filter(isOn) ?? [];
}

function missingFrom(
  others: readonly ToolCost[],
  tools: readonly ToolCost[],
  isDeferred = false,
): ToolChange[] {
  const names = new Set(others.map(({ name }) => name));
  return tools
    .filter(({ name }) => !names.has(name))
    .map(({ name, tokens, deferredTokens, use }) => ({
      tool: name,
      tokens: isDeferred ? (deferredTokens ?? tokens) : tokens,
      loaded: tokens,
      use: use ?? null,
    }))
    .sort((a, b) => b.tokens - a.tokens);
}
