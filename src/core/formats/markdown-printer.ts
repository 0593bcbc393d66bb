import { escapeMarkdown, formatCount } from '../../model/format';
import {
  barOf,
  type Block,
  clip,
  type Grid,
  type GridRow,
  type Item,
  LONGEST_MESSAGE,
  type Section,
} from './sections/outline';

/** GitHub refuses a comment of more than 65,536 characters. */
const MOST_BYTES = 60_000;
const MOST_ENTRIES = 64;
const LONGEST_NAME = 80;
const BAR_CELLS = 10;

/** Prints an outline as GitHub Markdown, shortening its lists until it fits in a comment. */
export function printMarkdown(sections: Section[], most = MOST_ENTRIES): string {
  const printed = sections
    .filter(({ blocks }) => blocks.length > 0)
    .map((section) => printSection(section, most));
  const text = `${['### MCP Tare', ...printed].join('\n\n')}\n`;
  return Buffer.byteLength(text) <= MOST_BYTES || most === 1 ? text : printMarkdown(sections, most / 2);
}

function printSection({ title, folded, blocks }: Section, most: number): string {
  const body = blocks.map((block) => blockLines(block, most).join('\n')).join('\n\n');
  if (title === undefined) return body;
  return folded
    ? `<details>\n<summary>${title}</summary>\n\n${body}\n\n</details>`
    : `#### ${title}\n\n${body}`;
}

function blockLines(block: Block, most: number): string[] {
  switch (block.type) {
    case 'grid':
      return gridLines(block, most);
    case 'facts':
      return block.facts.map(({ label, text }) => `- **${label}:** ${sentence(text)}`);
    case 'items':
      return [
        ...block.items.slice(0, most).map((item) => itemLine(item, most)),
        ...leftOut(block.items, most).map((text) => `- ${text}`),
      ];
    case 'remark':
      return [`<sub>${sentence(block.text)}</sub>`];
  }
}

function gridLines({ headings, rows }: Grid, most: number): string[] {
  const hasBars = rows.some((row) => row.bar !== undefined);
  const total = rows.findIndex((row) => row.role === 'total');
  const body = total === -1 ? rows : rows.slice(0, total);
  const shown = [...firstRows(body, most), ...rows.slice(body.length)];
  const line = (cells: string[], last: string): string =>
    `| ${[...cells, ...(hasBars ? [last] : [])].join(' | ')} |`;
  return [
    line(headings, ''),
    line(
      headings.map((_, column) => (column === 0 ? ':--' : '--:')),
      ':--',
    ),
    ...shown.map((row) => line(cellsOf(row, headings.length), row.bar ? barOf(row.bar, BAR_CELLS) : '')),
  ];
}

/** The first rows, each with its first parts, so that the parts of one never push another out. */
function firstRows(rows: GridRow[], most: number): GridRow[] {
  const starts = rows.flatMap(({ role }, index) => (role === 'part' ? [] : index));
  const restOf = (entries: readonly unknown[], role?: 'part'): GridRow[] =>
    leftOut(entries, most).map((name) => ({ name, figures: [], role }));
  const shown = starts.slice(0, most).flatMap((start, index) => {
    const parts = rows.slice(start + 1, starts[index + 1]);
    return [...rows.slice(start, start + 1), ...parts.slice(0, most), ...restOf(parts, 'part')];
  });
  return [...shown, ...restOf(starts)];
}

function cellsOf({ name, figures, role, depth = 0 }: GridRow, count: number): string[] {
  const cells = [(role === 'part' ? `${'&emsp;'.repeat(depth)}↳ ` : '') + label(name), ...[figures].flat()];
  return Array.from({ length: count }, (_, column) => cells[column] ?? '').map((cell) =>
    role === 'total' && cell ? `**${cell}**` : cell,
  );
}

function itemLine({ title, aside, facts = [], lines: rest }: Item, most: number): string {
  const lines = [...facts.map(({ label, text }) => `${label}: ${text}`), ...rest];
  const heading = `- **${sentence(title.trim())}**${aside === undefined ? '' : ` · ${sentence(aside)}`}`;
  return [heading, ...lines.slice(0, most).map(sentence), ...leftOut(lines, most)].join('<br>');
}

function leftOut(entries: readonly unknown[], most: number): string[] {
  return entries.length > most ? [`… and ${formatCount(entries.length - most)} more`] : [];
}

function label(text: string): string {
  return escapeMarkdown(clip(text, LONGEST_NAME));
}

function sentence(text: string): string {
  return escapeMarkdown(clip(text, LONGEST_MESSAGE));
}
