// A label is whole or absent, so text is measured before it is drawn.
import { plainLine } from '../../src/model/format';
import type { Size } from '../parts/use-size';
import type { Item } from './items';

/** The width of a text in pixels, in a tile's plain font or in the bold one of a server's name. */
export type Ruler = (text: string, isBold?: boolean) => number;

// In pixels, as treemap.css sets the labels.
export const LINE_HEIGHT = 14;
export const PADDING: Size = { width: 8, height: 3 };
const LONGEST_LABEL = 200;
/** Between the words of `snake_case`, `kebab-case`, `camelCase` and plain text. */
const WORD_BREAK = /(?<=[^_./ -][_./ -]+)(?![_./ -])|(?<=[a-z]{2})(?=[A-Z])/;

export function rulerFor(element: Element): Ruler {
  const { fontFamily } = getComputedStyle(element);
  const measurer = (font: string): ((text: string) => number) => {
    const context = new OffscreenCanvas(0, 0).getContext('2d');
    if (context) context.font = `${font} ${fontFamily}`;
    const widths = new Map<string, number>();
    return (text) => {
      const width = widths.get(text) ?? context?.measureText(text).width ?? Infinity;
      widths.set(text, width);
      return width;
    };
  };
  const [plain, bold] = [measurer('11px'), measurer('600 12px')];
  return (text, isBold = false) => (isBold ? bold : plain)(text);
}

/** How many lines of text a tile has room for. */
export function linesIn({ height }: Size): number {
  return Math.floor((height - PADDING.height) / LINE_HEIGHT);
}

/** An item's label, broken between its words. It has no lines when the whole of it does not fit. */
export function wrapLabel({ label, kind }: Item, size: Size, ruler: Ruler): string[] {
  if (label.length > LONGEST_LABEL) return [];
  const fits = (line: string): boolean =>
    ruler(line.trimEnd(), kind === 'server') <= size.width - PADDING.width;
  const lines: string[] = [];
  for (const word of plainLine(label).split(WORD_BREAK)) {
    const last = lines.at(-1);
    if (last !== undefined && fits(last + word)) lines[lines.length - 1] = last + word;
    else if (fits(word) && lines.length < linesIn(size)) lines.push(word);
    else return [];
  }
  return lines;
}
