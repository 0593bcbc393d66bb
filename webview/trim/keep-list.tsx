import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { plainLine } from '../../src/model/format';
import { onAfter, type Selection, type ToolRef } from '../../src/model/selection';
import { TextField, Tick } from '../parts/controls';
import { ServerName } from '../parts/server-name';
import { usePanel } from '../state/panel';
import { matcherFor } from '../state/search';
import { Grid } from '../table/grid';
import { lineKey } from '../table/lines';

interface KeepListProps {
  keep: ToolRef[];
  onKeep: (keep: ToolRef[]) => void;
  proposal: Selection;
  /** Stands before the search field. */
  children: ComponentChildren;
}

/** The tools that are ticked, heaviest first, with those marked that the proposal would cut. */
export function KeepList({ keep, onKeep, proposal, children }: KeepListProps): VNode {
  const { current, format } = usePanel();
  const [search, setSearch] = useState('');
  const all = useMemo(
    () =>
      [...current.servers]
        .flatMap(([server, { tools }]) =>
          tools.map((tool) => ({ key: lineKey(server, tool.name), level: 1 as const, server, tool })),
        )
        .sort((a, b) => b.tool.tokens - a.tool.tokens),
    [current],
  );
  const matches = matcherFor(search);
  const found = all.filter(({ server, tool }) => matches(server, tool.name));
  const stays = onAfter(proposal);
  const kept = new Set(keep.map(({ server, tool }) => lineKey(server, tool)));
  const toggle = ({ key, server, tool }: (typeof all)[number]): void =>
    onKeep(
      kept.has(key)
        ? keep.filter((ref) => lineKey(ref.server, ref.tool) !== key)
        : [...keep, { server, tool: tool.name }],
    );

  return (
    <>
      <div class="fit-fields">
        {children}
        <TextField label="Find a tool" icon="search" value={search} onChange={setSearch} />
      </div>
      <Grid
        key={search}
        label="Tools to keep"
        rows={found}
        head={
          <>
            <span role="columnheader" class="cell-name">
              Keep
            </span>
            <span role="columnheader" data-column="server">
              Server
            </span>
            <span role="columnheader" data-column="size">
              Tokens
            </span>
          </>
        }
        cells={(row) => (
          <>
            <span role="gridcell" class="cell-name">
              <Tick
                label={`Keep ${plainLine(row.tool.name)}`}
                ticked={kept.has(row.key)}
                onToggle={() => toggle(row)}
              />
              <span class="clipped">{plainLine(row.tool.name)}</span>{' '}
              {!stays(row.server, row.tool) && <span class="cut">cut</span>}
            </span>
            <span role="gridcell" data-column="server">
              <ServerName id={row.server} />
            </span>
            <span role="gridcell" data-column="size" class="number">
              {format.count(row.tool.tokens)}
            </span>
          </>
        )}
        onOpen={toggle}
        onTick={toggle}
      />
      {found.length === 0 && search !== '' && (
        <p class="no-match muted">Nothing matches “{plainLine(search)}”.</p>
      )}
    </>
  );
}
