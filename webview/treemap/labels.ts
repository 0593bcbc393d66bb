// A label is whole or absent, so text is measured before it is drawn.
import { plainLine } from '../../src/model/format';
import type { Size } from '../parts/use-size';

/** The width of a text in pixels, in a tile's plain font or in the bold one of a server's name. */
export type Ruler = (text: string, isBold?: boolean) => number;

// In pixels, as treemap.css sets the labels.
export const LINE_HEIGHT = 14;
export const PADDING: Size = { width: 8, height: 3 };
export const LABEL_GAP = 8;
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

/** A label, broken between its words. It has no lines when the whole of it does not fit. */
export function wrapLabel(label: string, size: Size, ruler: Ruler, isBold = false): string[] {
  if (label.length > LONGEST_LABEL) return [];
  const room = size.width - PADDING.width;
  const lines: string[] = [];
  let taken = Infinity;
  // Words recur, and so are measured only once.
  for (const word of plainLine(label).split(WORD_BREAK)) {
    const width = ruler(word, isBold);
    if (taken + width > room) {
      if (width > room || lines.length >= linesIn(size)) return [];
      lines.push('');
      taken = 0;
    }
    lines.push((lines.pop() ?? '') + word);
    taken += width;
  }
  return lines;
}
