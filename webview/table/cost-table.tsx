import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { ToolCost } from '../../src/model/cost';
import { describeHistory, describeShortHistory } from '../../src/model/describe-usage';
import { plainLine } from '../../src/model/format';
import type { ServerRow } from '../../src/model/report';
import { tally } from '../../src/model/totals';
import { IconButton, TextButton, TextField } from '../parts/controls';
import { Icon } from '../parts/icon';
import { useSize } from '../parts/use-size';
import { type Panel, usePanel } from '../state/panel';
import { type Area, goTo, type SortKey } from '../state/view';

import { Cells, type Column } from './cells';
import { Grid } from './grid';
import { type Line, lineKey, linesOf } from './lines';

export function CostTable(): VNode {
  const panel = usePanel();
  const { report, rows, current, view, update, server, tool, canTrim, toggle, area } = panel;
  const { search, sort, grouped, expanded } = view;
  const ref = useRef<HTMLElement>(null);
  const columns = columnsFor(useSize(ref).width, panel);
  const saved = useMemo(() => tally(report), [report]);
  const lines = useMemo(
    () => linesOf(rows, saved, current, { ...view, area }),
    [current, area, search, sort, grouped, expanded],
  );
  const most = useMemo(() => heaviestOf(rows, area), [rows, area]);

  const expand = ({ name }: Line): void =>
    update({
      expanded: expanded.includes(name) ? expanded.filter((id) => id !== name) : [...expanded, name],
    });
  const selected = server ? lineKey(server.id, tool?.name) : undefined;
  const open = (line: Line): void => {
    if (line.server === null) return;
    if (line.kind === 'server' && line.key === selected) expand(line);
    else update(goTo({ server: line.server, tool: line.kind === 'tool' ? line.name : undefined }));
  };

  return (
    <section ref={ref} class="cost-table" data-use={panel.hasUse || undefined} aria-label="Table">
      <div class="pane-head">
        <TextField
          label="Search servers and tools"
          placeholder="Search"
          icon="search"
          value={search}
          onChange={(text) => update({ search: text })}
        />
        <IconButton
          icon={grouped ? 'list' : 'tree'}
          label={grouped ? 'List all tools together' : 'Group by server'}
          onClick={() => update({ grouped: !grouped })}
        />
      </div>
      <Grid
        // A new list starts at its top.
        key={JSON.stringify([search, grouped])}
        label="Servers and tools"
        rows={lines}
        selected={selected}
        head={[{ key: 'name' as const, label: 'Name' }, ...columns].map(({ key, label }) => (
          <Heading key={key} column={key} label={label} />
        ))}
        cells={(line) => (
          <Cells
            line={line}
            columns={columns}
            most={line.kind === 'server' || line.server === null ? most.server : most.tool}
            onExpand={() => expand(line)}
          />
        )}
        onOpen={open}
        onExpand={expand}
        onTick={(line) => canTrim && line.server !== null && toggle(line.server, line.tools)}
      />
      <HistoryNote />
      <div role="status">
        {lines.length === 0 && search !== '' && (
          <p class="no-match muted">
            Nothing matches “{plainLine(search)}”.{' '}
            <TextButton onClick={() => update({ search: '' })}>Clear the search</TextButton>
          </p>
        )}
      </div>
    </section>
  );
}

/** What the calls were counted in, or why there are none. */
function HistoryNote(): VNode | null {
  const { report, rows } = usePanel();
  const usage = report.clientInfo?.usage;
  if (!usage) return null;
  const shortHistory = describeShortHistory(rows.flatMap(({ use }) => use ?? []));
  return (
    <p class="history-note muted small">
      {describeHistory(usage)} {shortHistory}
    </p>
  );
}

/** Servers' bars are measured against servers, and tools' against tools. */
function heaviestOf(rows: readonly ServerRow[], area: Area): { server: number; tool: number } {
  const most = (items: readonly (ServerRow | ToolCost)[]): number =>
    items.reduce((tokens, item) => Math.max(tokens, (area === 'use' ? item.use : item)?.tokens ?? 0), 1);
  return { server: most(rows), tool: most(rows.flatMap(({ cost }) => cost?.tools ?? [])) };
}

const COLUMN_WIDTH = 76;
const NAME_AND_TOKENS_WIDTH = 356;

const LABELS = {
  description: 'Description',
  schema: 'Schema',
  calls: 'Calls',
  lastUsed: 'Last used',
  results: 'Results',
  upFront: 'Up front',
};

/** As many as there is room for. */
function columnsFor(width: number, { report: { total }, hasUse, area }: Panel): Column[] {
  const differ = total.upFront !== total.tokens;
  const room = Math.floor((width - NAME_AND_TOKENS_WIDTH) / COLUMN_WIDTH);
  const other = area === 'use' ? (['results'] as const) : differ ? (['upFront'] as const) : [];
  const keys = hasUse
    ? (['calls', 'lastUsed', ...other] as const).slice(
        0,
        room >= 3 ? 3 : width > NAME_AND_TOKENS_WIDTH ? 2 : 1,
      )
    : [...(room >= other.length + 2 ? (['description', 'schema'] as const) : []), ...other];
  const label = area === 'use' ? 'In use' : differ ? 'Loaded' : 'Tokens';
  return [...keys.map((key) => ({ key, label: LABELS[key] })), { key: 'tokens', label }];
}

function Heading({ column, label }: { column: SortKey; label: string }): VNode {
  const { view, update } = usePanel();
  const isSorted = view.sort.key === column;
  const descending = isSorted ? !view.sort.descending : column !== 'name';
  const order = view.sort.descending ? 'descending' : 'ascending';
  return (
    <span
      role="columnheader"
      class={column === 'name' ? 'cell-name' : undefined}
      data-column={column === 'name' ? undefined : column}
      aria-sort={isSorted ? order : undefined}
    >
      <button onClick={() => update({ sort: { key: column, descending } })}>
        {label}
        {isSorted && <Icon name="down" />}
      </button>
    </span>
  );
}
