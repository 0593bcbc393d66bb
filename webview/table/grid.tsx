import './table.css';
import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { hasModifier, stepFor } from '../parts/keys';
import { useCursor } from '../parts/use-cursor';
import { useSize } from '../parts/use-size';

const ROW_HEIGHT = 26;
const SPARE_ROWS = 3;

export interface GridRow {
  key: string;
  level: 1 | 2;
  /** Only on a row that has others below it. */
  expanded?: boolean;
}

interface GridProps<Row extends GridRow> {
  label: string;
  rows: readonly Row[];
  /** The column headers. */
  head: ComponentChildren;
  cells: (row: Row) => ComponentChildren;
  /** The row that is on show elsewhere. The cursor follows it. */
  selected?: string;
  onOpen: (row: Row) => void;
  /** Set where Enter belongs to the page around the table. */
  passesEnter?: boolean;
  onTick: (row: Row) => void;
  onExpand?: (row: Row) => void;
}

/** A table that draws only the rows in sight. It keeps the focus itself, so that rows can come and go. */
export function Grid<Row extends GridRow>(props: GridProps<Row>): VNode {
  const { rows, selected } = props;
  const id = useId();
  const ref = useRef<HTMLDivElement>(null);
  const { height } = useSize(ref);
  const [topRow, setTopRow] = useState(0);
  const [cursor, moveCursor] = useCursor(rows, (row) => row.key);
  const count = Math.ceil(height / ROW_HEIGHT) + 2 * SPARE_ROWS;
  const first = Math.max(0, Math.min(topRow - SPARE_ROWS, rows.length - count));

  const moveTo = (index: number): void => {
    const [row, grid] = [rows[index], ref.current];
    if (!row || !grid) return;
    moveCursor(row.key, index);
    // The header takes one row's height.
    const lowest = (index + 2) * ROW_HEIGHT - grid.clientHeight;
    grid.scrollTop = Math.min(index * ROW_HEIGHT, Math.max(grid.scrollTop, lowest));
  };
  useLayoutEffect(() => moveTo(rows.findIndex((row) => row.key === selected)), [selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rows[cursor];
    if (!row || event.target !== ref.current || hasModifier(event)) return;
    const { key } = event;
    const next = stepFor(key, cursor, rows.length);
    if (key === 'Enter' && !props.passesEnter) props.onOpen(row);
    else if (key === ' ') props.onTick(row);
    else if (key === (row.expanded ? 'ArrowLeft' : 'ArrowRight') && row.expanded !== undefined)
      props.onExpand?.(row);
    else if (key === 'ArrowLeft')
      moveTo(rows.findLastIndex(({ level }, index) => index < cursor && level < row.level));
    else if (next !== null) moveTo(next);
    else return;
    event.preventDefault();
  };

  return (
    <div
      ref={ref}
      class="grid"
      role="treegrid"
      aria-label={props.label}
      aria-rowcount={rows.length + 1}
      aria-activedescendant={
        rows.length > 0 && cursor >= first && cursor < first + count ? `${id}-${cursor}` : undefined
      }
      tabIndex={0}
      style={{ '--row-height': `${ROW_HEIGHT}px` }}
      onKeyDown={onKeyDown}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <div class="grid-row grid-head" role="row" aria-rowindex={1}>
        {props.head}
      </div>
      <div
        role="rowgroup"
        style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}
        onMouseDown={(event) => {
          event.preventDefault();
          ref.current?.focus({ preventScroll: true });
        }}
      >
        {rows.slice(first, first + count).map((row, offset) => (
          <div
            key={first + offset}
            id={`${id}-${first + offset}`}
            class="grid-row"
            role="row"
            aria-rowindex={first + offset + 2}
            aria-level={row.level}
            aria-expanded={row.expanded}
            aria-selected={row.key === selected}
            data-cursor={first + offset === cursor || undefined}
            onPointerDown={() => moveCursor(row.key, first + offset)}
            onClick={() => props.onOpen(row)}
          >
            {props.cells(row)}
          </div>
        ))}
      </div>
    </div>
  );
}
