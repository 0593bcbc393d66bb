import type { VNode } from 'preact';
import { usePanel } from '../state/panel';
import type { Item } from './items';
import type { Box } from './squarify';

export type Look = 'on' | 'unused' | 'off';

/** A group's members. There can be thousands, so all that look alike are one path. */
export function Cells({ cells, lookOf }: { cells: Box[]; lookOf: (item: Item) => Look }): VNode {
  const { hues } = usePanel();
  const paths = new Map<string, { look: Look; hue: number | undefined; outline: string }>();
  for (const { item, left, top, width, height } of cells) {
    const [look, hue] = [lookOf(item), item.server === null ? undefined : hues.get(item.server)];
    const path = paths.get(`${look} ${hue}`) ?? { look, hue, outline: '' };
    // Half a pixel in, so that the stroke is sharp and ends at the cell's edge.
    path.outline += `M${left + 0.5} ${top + 0.5}h${width - 1}v${height - 1}h${1 - width}z`;
    paths.set(`${look} ${hue}`, path);
  }
  return (
    <svg class="tile-cells" aria-hidden="true">
      {[...paths.values()].map(({ look, hue, outline }) => (
        <path
          class={hue === undefined ? 'neutral' : 'hued'}
          style={{ '--hue': hue }}
          data-look={look}
          d={outline}
        />
      ))}
    </svg>
  );
}
