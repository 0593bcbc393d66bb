import { formatCount, plainLine } from '../../src/model/format';
import { sum } from '../../src/model/totals';
import type { Size } from '../parts/use-size';
import { groupsFrom, type Item, sizeOf } from './items';
import { LINE_HEIGHT, PADDING, type Ruler, wrapLabel } from './labels';
import { type Box, squarify } from './squarify';

export interface Tile extends Box {
  /**
   * A plain `box`, a server's `header` above its tools, a group's `cells`, or an entry in the `key` below
   * the map, which names what is too small to draw.
   */
  shape: 'box' | 'header' | 'cells' | 'key';
  /** The whole label, or nothing. */
  lines: string[];
  children: Tile[];
  cells: Box[];
}

// In square pixels. A tile below the first holds no label, and one above the second is drawn even without.
const SMALLEST_AREA = 1_400;
const PLAIN_AREA = 7_000;
const GROUP_AREA = 36_000;
const CELL_AREA = 90;
const MOST_GROUPS = 16;
export const HEADER = 22;
const LOWEST_INSIDE = 18;
const KEY_PADDING = 24;
const MOST_KEY_ROWS = 2;
const SERVER_GAP = 4;
const TOOL_GAP = 2;
/** Labels run sideways, so tiles are wider than high. The first of these that labels the most is taken. */
const STRETCHES = [1.6, 2.2, 3, 1.2, 4.5];

/** Lays out items that are sorted by size. `firstRank` is the first one's rank in the list it was cut from. */
export function layOut(items: readonly Item[], size: Size, ruler: Ruler, firstRank = 0): Tile[] {
  const gap = items.some(({ kind }) => kind === 'server') ? SERVER_GAP : TOOL_GAP;
  const areaPerToken = (size.width * size.height) / sum(items, sizeOf);
  const tiles = bestPlan(items, size, gap, ruler, (start) => {
    const rest = items.slice(start);
    const hasKey = start > 0 && items.some(({ kind }) => kind !== 'part');
    const key = hasKey ? keyFor(rest, size, ruler) : null;
    if (key) return { drawn: items.slice(0, start), key };
    const fitting = Math.round((sum(rest, sizeOf) * areaPerToken) / GROUP_AREA);
    // When every item is small, zooming into a single group would get nowhere.
    const count = Math.max(start === 0 ? 2 : 1, Math.min(fitting, MOST_GROUPS));
    return { drawn: grouped(items, start, count, firstRank), key: [] };
  });
  return tiles.map((tile) => withInside(tile, ruler));
}

interface Plan {
  drawn: readonly Item[];
  key: Tile[];
}

/** Tries fewer and fewer tiles of their own, in several shapes, for the most labels and the fewest blanks. */
function bestPlan(
  items: readonly Item[],
  size: Size,
  gap: number,
  ruler: Ruler,
  planFrom: (start: number) => Plan,
): Tile[] {
  const fewest = countOver(PLAIN_AREA, items, size);
  let best = { tiles: [] as Tile[], score: -Infinity };
  for (
    let start = countOver(SMALLEST_AREA, items, size);
    start >= fewest;
    start -= Math.ceil((start + 1) / 12)
  ) {
    const { drawn, key } = planFrom(start);
    const [first] = key;
    const room = first ? { ...size, height: first.top - TOOL_GAP } : size;
    for (const stretch of STRETCHES) {
      const tiles = squarify(drawn, room, gap, stretch).map((box) => tileOf(box, ruler));
      const score = sum(tiles, worthOf) + key.length * 0.9;
      if (score > best.score) best = { tiles: [...tiles, ...key], score };
      if (tiles.every((tile) => worthOf(tile) >= 0) && score === best.score) return best.tiles;
    }
  }
  return best.tiles;
}

/** A blank tile costs more than a label earns, most of all a server's. */
function worthOf({ item: { kind }, lines }: Tile): number {
  if (kind === 'group') return lines.length > 0 ? 0 : -0.5;
  if (lines.length > 0) return 1;
  return { server: -10, tool: -5, part: -0.5 }[kind];
}

function countOver(area: number, items: readonly Item[], { width, height }: Size): number {
  const smallest = (area / (width * height)) * sum(items, sizeOf);
  return items.findLastIndex((item) => item.size >= smallest) + 1;
}

function grouped(items: readonly Item[], start: number, count: number, firstRank = 0): readonly Item[] {
  const isWorthIt = items.slice(start).filter(({ kind }) => kind !== 'part').length > 1;
  return isWorthIt ? [...items.slice(0, start), ...groupsFrom(items, start, count, firstRank)] : items;
}

function tileOf(box: Box, ruler: Ruler): Tile {
  const { item, left, top, width, height } = box;
  const isGroup = item.kind === 'group';
  const lines = isGroup ? captionOf(box, ruler) : wrapLabel(item.label, box, ruler, item.kind === 'server');
  return { item, left, top, width, height, shape: isGroup ? 'cells' : 'box', lines, children: [], cells: [] };
}

/** It takes one line, if need be without its noun, and leaves room for the cells. */
function captionOf({ item: { label }, width, height }: Box, ruler: Ruler): string[] {
  const room = { width, height: Math.min(height - LINE_HEIGHT, HEADER) };
  const whole = wrapLabel(label, room, ruler);
  return whole.length > 0 ? whole : wrapLabel(label.replace(/(?<=smaller) \w+/, ''), room, ruler);
}

/** Rows of names along the bottom edge, or null when they would take too many. */
function keyFor(items: readonly Item[], size: Size, ruler: Ruler): Tile[] | null {
  const tiles: Tile[] = [];
  let [left, row] = [0, 0];
  for (const item of items) {
    const name = plainLine(item.label);
    const width = Math.ceil(ruler(`${name} ~${formatCount(item.size)}`)) + KEY_PADDING;
    if (left + width > size.width) [left, row] = [0, row + 1];
    if (width > size.width || row >= MOST_KEY_ROWS) return null;
    const box = { item, left, top: row * HEADER, width, height: HEADER };
    tiles.push({ ...box, shape: 'key', lines: [name], children: [], cells: [] });
    left += width;
  }
  return tiles.map((tile) => ({ ...tile, top: tile.top + size.height - (row + 1) * HEADER }));
}

function withInside(tile: Tile, ruler: Ruler): Tile {
  if (tile.shape === 'cells') return { ...tile, cells: cellsOf(tile) };
  const { item, width, height, lines } = tile;
  const inner = { width: width - 2 * TOOL_GAP, height: height - HEADER - TOOL_GAP };
  if (item.children.length === 0 || inner.height < LOWEST_INSIDE || lines.length !== 1) return tile;
  const tools = bestPlan(item.children, inner, TOOL_GAP, ruler, (start) => ({
    drawn: grouped(item.children, start, 1),
    key: [],
  }));
  // A single blank tile says less than the server's own box.
  if (tools.every(({ shape, lines }) => shape === 'box' && lines.length === 0)) return tile;
  const children = tools.map((tool) => ({
    ...withInside(tool, ruler),
    // A group of all its tools is the server.
    item: tools.length === 1 && tool.shape === 'cells' ? { ...tool.item, place: item.place } : tool.item,
    left: tool.left + TOOL_GAP,
    top: tool.top + HEADER,
  }));
  return { ...tile, shape: 'header', children };
}

/** A group's members below its caption. Of more than can be told apart, evenly spaced ones stand for all. */
function cellsOf({ item, width, height, lines }: Tile): Box[] {
  const top = lines.length > 0 ? LINE_HEIGHT + PADDING.height + 1 : 0;
  const size = { width, height: height - top };
  const step = Math.ceil((item.children.length * CELL_AREA) / (size.width * size.height));
  const members = item.children.filter((_, index) => index % step === 0);
  return squarify(members, size, 1, 1).map((cell) => ({ ...cell, top: cell.top + top }));
}
