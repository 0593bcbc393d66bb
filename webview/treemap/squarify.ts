import { hierarchy, treemap, treemapDice, treemapSquarify } from 'd3-hierarchy';
import type { Size } from '../parts/use-size';
import type { Item } from './items';

export interface Box extends Size {
  item: Item;
  left: number;
  top: number;
}

/** Shares an area out by size, in whole pixels. Boxes tend to be `stretch` times as wide as they are high. */
export function squarify(
  items: readonly Item[],
  { width, height }: Size,
  gap: number,
  stretch: number,
): Box[] {
  const isParts = items.every(({ kind }) => kind === 'part');
  const root = hierarchy<Item | null>(null, (item) => (item ? null : items)).sum((item) => item?.size ?? 0);
  const { children = [] } = treemap<Item | null>()
    .tile(isParts ? treemapDice : treemapSquarify.ratio(1))
    .size([(width + gap) / stretch, height + gap])(root);
  return children.flatMap(({ data: item, x0, x1, y0, y1 }) => {
    const [left, top] = [Math.round(x0 * stretch), Math.round(y0)];
    const [right, bottom] = [Math.round(x1 * stretch) - gap, Math.round(y1) - gap];
    return item
      ? { item, left, top, width: Math.max(1, right - left), height: Math.max(1, bottom - top) }
      : [];
  });
}
