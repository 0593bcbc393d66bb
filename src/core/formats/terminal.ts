import { plainLine } from '../../model/format';
import { type Paint, painter } from './paint';
import type { Block, Fact, Item, RenderOptions, Section } from './sections/outline';
import { gridLines } from './terminal-grid';
import { wrap } from './text-width';

const NARROWEST = 40;
/** Longer lines are hard to read, however wide the terminal. */
const WIDEST = 100;

/** Lays an outline out for a terminal. No line is wider than `columns`; without it, lines stay whole for grep. */
export function printForTerminal(
  sections: Section[],
  options: Pick<RenderOptions, 'color' | 'columns'>,
): string {
  const width = options.columns ? Math.max(NARROWEST, Math.min(options.columns, WIDEST)) : Infinity;
  const paint = painter(options.color ?? false);
  const printed = sections
    .filter(({ blocks }) => blocks.length > 0)
    .map(({ title, blocks }) => {
      // A grid's own headings say what it is.
      const heading = title === undefined || blocks[0]?.type === 'grid' ? '' : `${paint('heading', title)}\n`;
      return heading + blocks.map((block) => blockLines(block, width, paint).join('\n')).join('\n\n');
    });
  return `${printed.join('\n\n')}\n`;
}

function blockLines(block: Block, width: number, paint: Paint): string[] {
  switch (block.type) {
    case 'grid':
      return gridLines(block, width, paint);
    case 'facts':
      return factLines(block.facts, width, paint);
    case 'items':
      return block.items.flatMap((item, index) => [
        ...(index > 0 ? [''] : []),
        ...itemLines(item, width, paint),
      ]);
    case 'remark':
      return wrap(plainLine(block.text), width).map((line) => paint('muted', line));
  }
}

function factLines(facts: Fact[], width: number, paint: Paint): string[] {
  const indent = facts.reduce((most, { label }) => Math.max(most, label.length), 0) + 2;
  return facts.flatMap(({ label, text, tone }) =>
    wrap(plainLine(text), width - indent).map(
      (line, index) =>
        (index === 0
          ? paint(tone === 'muted' ? undefined : 'strong', paint(tone, label.padEnd(indent)))
          : ' '.repeat(indent)) + line,
    ),
  );
}

function itemLines({ title, aside, facts = [], lines, tone }: Item, width: number, paint: Paint): string[] {
  const indented = (text: string): string[] => wrap(plainLine(text), width - 2).map((line) => `  ${line}`);
  const name = plainLine(title);
  const beside = aside === undefined ? '' : ` · ${plainLine(aside)}`;
  const fitsOneLine = indented(name + beside).length === 1;
  const heading = fitsOneLine
    ? [`  ${paint('strong', name)}${paint('muted', beside)}`]
    : [
        ...wrap(name, width - 2).map((line) => `  ${paint('strong', line)}`),
        ...(aside === undefined ? [] : indented(aside).map((line) => paint('muted', line))),
      ];
  return [
    ...heading.map((line, index) => (index === 0 ? paint(tone, '•') + line.slice(1) : line)),
    ...factLines(facts, width - 2, paint).map((line) => `  ${line}`),
    ...lines.flatMap(indented),
  ];
}
