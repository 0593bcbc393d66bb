import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isOn, type ToolCost } from '../../src/model/cost';
import { describeCallCount, describeChange } from '../../src/model/describe-trim';
import { plainLine, plural } from '../../src/model/format';
import type { Report } from '../../src/model/report';
import type { ShownPlan } from '../../src/model/review';
import { nameOf, type ToolRef, without } from '../../src/model/selection';
import { activeRows, sum, tally } from '../../src/model/totals';
import type { ToolChange } from '../../src/model/trim';
import { Tick } from '../parts/controls';
import { Icon } from '../parts/icon';
import { ServerName } from '../parts/server-name';
import { usePanel } from '../state/panel';
import { Grid, type GridRow } from '../table/grid';
import { lineKey } from '../table/lines';
import type { ReviewState } from './use-review';

/** Servers start unfolded while that takes no more rows than this, so that all of them are in sight. */
const MOST_UNFOLDED = 32;

interface Line extends GridRow {
  server: string;
  /** Null on the server's own line. */
  tool: string | null;
  /** Whether it is on afterwards. */
  ticked: boolean | 'mixed';
  /** What its tick keeps or lets go. */
  tools: string[];
  remark: string;
  calls: string;
  delta: number | null;
  loadedDelta: number | null;
  /** Only on a server's last line: its tools that stay of themselves. */
  staying?: string[];
}

/** The tools that go or come back, and those that the user keeps, by server. As everywhere, a tick means "on". */
export function ChangeList({ state, plan }: { state: ReviewState; plan: ShownPlan }): VNode | null {
  const { report, labelOf, format, hasUse } = usePanel();
  const { goal, setKeep, unfolded, unfold } = state;
  const keep = goal.kind === 'cut' ? state.keep : null;
  const groups = useMemo(() => groupsOf(report, plan, keep ?? []), [report, plan, keep]);
  const [foldedAtFirst] = useState(() => serversToFold(groups));
  if (groups.length === 0) return null;

  const isOpen = (server: string): boolean => unfolded[server] ?? !foldedAtFirst.has(server);
  const hasLoaded = plan.figure === 'up-front' && plan.before !== plan.loaded.before;
  const lines = groups.flatMap(([head, ...tools]) => [
    { ...head, expanded: isOpen(head.server) },
    ...(isOpen(head.server) ? tools : []),
  ]);
  const fold = ({ server }: Line): void => unfold(server, !isOpen(server));
  const canToggle = ({ tools }: Line): boolean => keep !== null && tools.length > 0;
  const toggle = (line: Line): void => {
    if (!keep || !canToggle(line)) return;
    const own = line.tools.map((tool) => ({ server: line.server, tool }));
    const others = without(keep, own);
    setKeep(without(own, keep).length === 0 ? others : [...others, ...own]);
  };

  return (
    <div class="change-list">
      <Grid
        label="Tools that change"
        rows={lines}
        head={
          <>
            <span role="columnheader" class="cell-name">
              {!plan.isByHand && lines.some(canToggle) ? 'Tick a tool to keep it.' : 'Server and tool'}
            </span>
            {hasUse && (
              <span role="columnheader" data-column="use">
                Use
              </span>
            )}
            <span role="columnheader" data-column="size">
              {hasLoaded ? 'Up front' : 'Tokens'}
            </span>
            {hasLoaded && (
              <span role="columnheader" data-column="loaded">
                Loaded
              </span>
            )}
          </>
        }
        cells={(line) =>
          line.staying ? (
            <Staying tools={line.staying} />
          ) : (
            <>
              <span role="gridcell" class="cell-name" data-kind={line.tool === null ? 'server' : 'tool'}>
                <span class="twistie">{line.tool === null && <Icon name="chevron" />}</span>
                <Tick
                  label={`Send ${plainLine(line.tool ?? labelOf(line.server))}`}
                  ticked={line.ticked}
                  onToggle={canToggle(line) ? () => toggle(line) : null}
                />
                {line.tool === null ? (
                  <ServerName id={line.server} />
                ) : (
                  <span class="clipped" title={plainLine(line.tool)}>
                    {plainLine(line.tool)}
                  </span>
                )}{' '}
                <span class="remarks">
                  <span>{line.remark}</span>
                </span>
              </span>
              {hasUse && (
                <span role="gridcell" data-column="use" data-muted={line.calls === 'no calls' || undefined}>
                  {line.calls}
                </span>
              )}
              <span role="gridcell" data-column="size" class="number">
                {line.delta === null ? '' : format.delta(line.delta)}
              </span>
              {hasLoaded && (
                <span role="gridcell" data-column="loaded" class="number">
                  {line.loadedDelta === null ? '' : format.delta(line.loadedDelta)}
                </span>
              )}
            </>
          )
        }
        onOpen={(line) => (line.tool === null ? fold(line) : toggle(line))}
        onExpand={fold}
        passesEnter
        onTick={toggle}
      />
    </div>
  );
}

function Staying({ tools }: { tools: string[] }): VNode {
  const names = tools.map(plainLine);
  return (
    <span role="gridcell" class="cell-name" title={names.join(', ')}>
      <span class="twistie" />
      <span class="clipped muted">
        {tools.length === 1 ? 'Stays' : 'Stay'}: {names.slice(0, MOST_UNFOLDED).join(', ')}
      </span>
    </span>
  );
}

function serversToFold(groups: readonly [Line, ...Line[]][]): Set<string> {
  let rows = groups.length;
  const folded = groups.filter(({ length }) => {
    const fits = groups.length === 1 || rows + length - 1 <= MOST_UNFOLDED;
    if (fits) rows += length - 1;
    return !fits;
  });
  return new Set(folded.map(([{ server }]) => server));
}

/** In the report's order and by size, whatever is ticked, so that no row moves under the pointer. */
function groupsOf(report: Report, plan: ShownPlan, keep: readonly ToolRef[]): [Line, ...Line[]][] {
  const kept = new Set(keep.map(nameOf));
  const changes = new Map(plan.servers.map((change) => [change.server, change]));
  const isDeferred = plan.figure === 'up-front' && tally(report).defers;
  const active = new Set(activeRows(report));
  return report.servers.flatMap((row): [Line, ...Line[]][] => {
    const { id: server, cost } = row;
    const change = changes.get(server);
    const { cut = [], restored = [] } = change ?? {};
    const going = new Set(cut.map(({ tool }) => tool));
    const isKept = ({ name }: ToolCost): boolean => kept.has(nameOf({ server, tool: name }));
    const left = (active.has(row) ? (cost?.tools ?? []) : []).filter(
      (tool) => isOn(tool) && !going.has(tool.name),
    );
    const staying = left.filter(isKept).map(({ name, tokens, deferredTokens, use }) => ({
      tool: name,
      tokens: (isDeferred ? deferredTokens : null) ?? tokens,
      loaded: tokens,
      use: use ?? null,
    }));
    if (!change && staying.length === 0) return [];

    const lineOf =
      (sign: -1 | 0 | 1) =>
      ({ tool, tokens, loaded, use }: ToolChange): Line & { tokens: number } => ({
        ...{ key: lineKey(server, tool), level: 2, server, tool, tokens },
        ticked: sign >= 0,
        tools: sign > 0 ? [] : [tool],
        remark: ['', 'kept', 'comes back'][sign + 1] ?? '',
        calls: describeCallCount(use),
        delta: sign === 0 ? null : sign * tokens,
        loadedDelta: sign === 0 ? null : sign * loaded,
      });
    const tools = [...cut.map(lineOf(-1)), ...staying.map(lineOf(0)), ...restored.map(lineOf(1))].sort(
      (a, b) => b.tokens - a.tokens || a.key.localeCompare(b.key),
    );
    const calls = sum(cut, ({ use }) => use?.callsAnywhere ?? 0);
    const isUncalled = cut.length > 0 && cut.every(({ use }) => use?.callsAnywhere === 0);
    const head: Line = {
      ...{ key: lineKey(server), level: 1, server, tool: null },
      ticked: cut.length === 0 || (change?.left === 0 ? false : 'mixed'),
      tools: tools.flatMap((line) => line.tools),
      remark: change ? describeChange(change) : 'all stay',
      calls: calls > 0 ? plural(calls, 'call') : isUncalled ? 'no calls' : '',
      delta: change?.delta ?? null,
      loadedDelta: change?.loadedDelta ?? null,
    };
    const others = cut.length > 0 ? left.filter((tool) => !isKept(tool)).map(({ name }) => name) : [];
    const last: Line = { ...head, key: lineKey(server, ''), level: 2, tool: '', tools: [], staying: others };
    return [[head, ...tools, ...(others.length > 0 ? [last] : [])]];
  });
}
