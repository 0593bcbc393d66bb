import stringWidth from 'string-width';
import { plainLine } from '../../model/format';
import { sum } from '../../model/totals';
import type { Paint } from './paint';
import { barOf, type Grid, type GridRow } from './sections/outline';
import { padEnd, shorten } from './text-width';

const GAP = '  ';
const BAR = { shortest: 6, longest: 24 };
/** A bar is dropped before it squeezes names below this. */
const READABLE_NAME = 18;

/** Figures are never cut. Names give way to them, and bars take what is left. */
export function gridLines({ headings, rows }: Grid, width: number, paint: Paint): string[] {
  const [nameHeading = '', ...figureHeadings] = headings;
  const branches = branchesOf(rows);
  const names = rows.map((row, index) => (branches[index] ?? '') + plainLine(row.name));
  const widths = figureHeadings.map((heading, column) =>
    widest([heading, ...rows.map(({ figures }) => (Array.isArray(figures) ? (figures[column] ?? '') : ''))]),
  );
  const words = rows.map(({ figures }) => (Array.isArray(figures) ? '' : GAP + figures));
  const figuresWidth = Math.max(
    sum(widths, (cells) => GAP.length + cells),
    widest(words),
  );

  const room = width - figuresWidth;
  const barRoom = GAP.length + BAR.shortest;
  const wanted = widest([nameHeading, ...names]);
  const hasBars =
    rows.some((row) => row.bar !== undefined) && room - barRoom >= Math.min(wanted, READABLE_NAME);
  const nameWidth = Math.max(1, Math.min(wanted, hasBars ? room - barRoom : room));
  const barWidth = hasBars ? Math.min(BAR.longest, room - nameWidth - GAP.length) : 0;

  const line = (name: string, figures: GridRow['figures']): string => {
    const cells = Array.isArray(figures)
      ? widths.map((cells, column) => (figures[column] ?? '').padStart(cells))
      : [figures];
    return [padEnd(shorten(name, nameWidth), nameWidth), ...cells].join(GAP).trimEnd();
  };
  const rule = paint('muted', '─'.repeat(nameWidth + figuresWidth));

  return [
    paint('strong', line(nameHeading, figureHeadings)),
    rule,
    ...rows.flatMap((row, index) => {
      const text = line(names[index] ?? '', row.figures);
      if (row.role === 'total') return [rule, paint('strong', paint(row.tone, text))];
      const bar = hasBars && row.bar ? GAP + paint('bar', barOf(row.bar, barWidth)) : '';
      return [paint(row.role === 'part' ? 'muted' : row.tone, text) + bar];
    }),
  ];
}

/** The lines of a tree. They are drawn from the last row up, as each depends on what follows it. */
function branchesOf(rows: GridRow[]): string[] {
  let continues: boolean[] = [];
  const branches = rows.toReversed().map(({ role, depth = 0 }) => {
    const outer = Array.from({ length: depth }, (_, level) => continues[level] ?? false);
    const branch = outer.map((goesOn) => (goesOn ? '│ ' : '  ')).join('') + (continues[depth] ? '├ ' : '└ ');
    continues = role === 'part' ? [...outer, true] : [];
    return role === 'part' ? branch : '';
  });
  return branches.reverse();
}

function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, stringWidth(text)), 0);
}
