import { hierarchy, treemap, treemapDice, treemapSquarify } from 'd3-hierarchy';
import { plural } from '../../src/model/format';
import { sum } from '../../src/model/totals';
import type { Size } from '../parts/use-size';
import { type Item, sizeOf } from './items';

export interface Tile extends Size {
  item: Item;
  left: number;
  top: number;
  children: Tile[];
}

/** In square pixels. A smaller tile could hold no label and would be hard to hit. */
const SMALLEST_AREA = 2_200;
const GROUP_AREA = 36_000;
const MOST_GROUPS = 16;
const NARROWEST = 48;
const NARROWEST_HEADER = 116;
const LOWEST = 21;
export const SERVER_HEADER = 24;
const SERVER_GAP = 4;
const TOOL_GAP = 2;
// Labels run sideways, so the layout is made in a narrower box and stretched.
const STRETCH = 1.6;

/** Lays out items that are sorted by size. `firstRank` is the first one's rank in the list it was cut from. */
export function layOut(items: readonly Item[], size: Size, firstRank = 0): Tile[] {
  const areaPerToken = (size.width * size.height) / sum(items, sizeOf);
  const start = firstSmall(items, size);
  const fitting = Math.round((sum(items.slice(start), sizeOf) * areaPerToken) / GROUP_AREA);
  // When every item is small, zooming into a single group would get nowhere.
  const count = Math.max(start === 0 ? 2 : 1, Math.min(fitting, MOST_GROUPS));
  const tiles = squarify(
    isWorthGrouping(items, start) ? groupFrom(items, start, count, firstRank) : items,
    size,
  );
  return tiles.map((tile) => ({ ...tile, children: layOutInside(tile) }));
}

/** A server's tools under its header, or none when not even the heaviest could be read. */
function layOutInside({ item: { children }, width, height }: Tile): Tile[] {
  const inner = { width: width - 2 * TOOL_GAP, height: height - SERVER_HEADER - TOOL_GAP };
  if (inner.width < NARROWEST_HEADER || inner.height < LOWEST) return [];
  let start = firstSmall(children, inner);
  while (start > 0) {
    const isGrouped = isWorthGrouping(children, start);
    const tiles = squarify(isGrouped ? groupFrom(children, start, 1) : children, inner);
    // A large group can squeeze the tiles before it into slivers, which then join it.
    const sliver = tiles.slice(0, start).findIndex((tile) => tile.width < NARROWEST || tile.height < LOWEST);
    if (sliver < 0)
      return tiles.map((tile) => ({ ...tile, left: tile.left + TOOL_GAP, top: tile.top + SERVER_HEADER }));
    start = sliver;
  }
  return [];
}

function firstSmall(items: readonly Item[], { width, height }: Size): number {
  const smallest = (SMALLEST_AREA / (width * height)) * sum(items, sizeOf);
  return items.findLastIndex((item) => item.size >= smallest) + 1;
}

function isWorthGrouping(items: readonly Item[], start: number): boolean {
  return items.slice(start).filter(({ kind }) => kind !== 'part').length > 1;
}

function squarify(items: readonly Item[], { width, height }: Size): Tile[] {
  const gap = items.some(({ kind }) => kind === 'server') ? SERVER_GAP : TOOL_GAP;
  const isParts = items.every(({ kind }) => kind === 'part');
  const root = hierarchy<Item | null>(null, (item) => (item ? null : items)).sum((item) => item?.size ?? 0);
  const { children = [] } = treemap<Item | null>()
    .tile(isParts ? treemapDice : treemapSquarify.ratio(1))
    .size([(width + gap) / STRETCH, height + gap])(root);
  return children.flatMap(({ data: item, x0, x1, y0, y1 }) => {
    const [left, top] = [Math.round(x0 * STRETCH), Math.round(y0)];
    const [right, bottom] = [Math.round(x1 * STRETCH) - gap, Math.round(y1) - gap];
    const box = { left, top, width: Math.max(1, right - left), height: Math.max(1, bottom - top) };
    return item ? [{ item, ...box, children: [] }] : [];
  });
}

/**
 * Replaces the items from `start` on with `count` groups of equally many.
 * `firstRank` is the first item's rank in the list that it was cut from.
 */
export function groupFrom(items: readonly Item[], start: number, count: number, firstRank = 0): Item[] {
  const cut = (index: number): number => start + Math.floor((index * (items.length - start)) / count);
  const groups = Array.from({ length: count }, (_, index) =>
    groupOf(items.slice(cut(index), cut(index + 1)), firstRank + cut(index), start > 0),
  );
  return [...items.slice(0, start), ...groups];
}

function groupOf(members: readonly Item[], rank: number, isRest: boolean): Item {
  const servers = members.filter(({ kind }) => kind === 'server');
  const server = servers.length > 0 ? null : (members[0]?.server ?? null);
  const tools = server === null ? [] : members.flatMap((member) => member.tools);
  const noun = `${isRest ? 'more ' : ''}${server === null ? 'server' : 'tool'}`;
  const name = plural(servers.length + tools.length, noun);
  return {
    kind: 'group',
    name,
    label: name,
    size: sum(members, sizeOf),
    server,
    tools,
    place: { server: server ?? undefined, range: [rank, rank + members.length] },
    children: [],
  };
}
