import type { VNode } from 'preact';
import { isOn } from '../../src/model/cost';
import { describeCalls } from '../../src/model/describe-usage';
import { formatCount, plainLine, plural } from '../../src/model/format';
import { isSwitchable } from '../../src/model/selection';
import { type Panel, usePanel } from '../state/panel';
import { matcherFor } from '../state/search';
import { offLabel, tickedOf } from '../state/selection';
import type { Item } from './items';
import { SERVER_HEADER, type Tile } from './layout';

// In pixels, as treemap.css sets the labels.
const LINE_HEIGHT = 14;
const LETTER_WIDTH = 6.5;
const NARROWEST_LABEL = 36;
const LONGEST_LABEL = 200;

interface TileProps {
  tile: Tile;
  /** Set on the tile that the keyboard is on. */
  id?: string;
  onOpen: (item: Item) => void;
  onPoint: (item: Item) => void;
}

/** A tile, or for a server with room for its tools, a frame around its header and theirs. */
export function TileView({ tile, id, ...handlers }: TileProps): VNode {
  const style = styleOf(tile, usePanel());
  if (tile.children.length === 0) return <Face tile={tile} id={id} level={1} {...handlers} />;
  return (
    <div class="tile-frame hued" style={style}>
      <Face tile={{ ...tile, left: 0, top: 0, height: SERVER_HEADER }} id={id} level={1} {...handlers} />
      {tile.children.map((child) => (
        <Face tile={child} level={2} {...handlers} />
      ))}
    </div>
  );
}

function Face({ tile, id, level, onOpen, onPoint }: TileProps & { level: 1 | 2 }): VNode {
  const panel = usePanel();
  const { item, width, height, children } = tile;
  const { server, tools } = item;
  const ticked = server !== null && tools.length > 0 ? tickedOf(server, tools, panel.isTicked) : undefined;
  const isTickable = panel.canTrim && server !== null && tools.some(isSwitchable);
  const isHeader = children.length > 0;
  const lines = Math.floor((height - 3) / LINE_HEIGHT);
  // Names that differ only at the end are common, so a long name gets a second line before the figure.
  const nameLines = item.label.length * LETTER_WIDTH > width ? 2 : 1;
  const hasFigure = isHeader || (lines > nameLines && width >= 48);
  // A server that is too small to show its tools says how many it has.
  const hasCount = item.kind === 'server' && !isHeader && lines > nameLines + 1 && width >= 92;
  const tokens = tokensOf(item, panel);
  const unused = unusedOf(item);
  const isUnused =
    item.kind === 'part'
      ? panel.rows.some(({ id, use }) => id === server && use?.state === 'unused')
      : unused > 0 && unused === tools.filter(isOn).length;
  const hasUnusedLine =
    unused > 0 && !isUnused && !isHeader && lines > nameLines + 1 + Number(hasCount) && width >= 72;

  return (
    <div
      id={id}
      role="treeitem"
      class={server === null ? 'tile neutral' : 'tile hued'}
      data-tile={item.kind}
      data-off={ticked === false || undefined}
      data-unused={(isUnused && !isHeader) || undefined}
      data-faded={missesSearch(item, panel) || undefined}
      data-opens={item.place !== null || undefined}
      aria-label={describeItem(item, panel)}
      aria-level={level}
      aria-checked={isTickable ? ticked : undefined}
      aria-expanded={isHeader || undefined}
      style={{
        ...styleOf(tile, panel),
        '--lines': lines - Number(hasFigure) - Number(hasCount) - Number(hasUnusedLine),
      }}
      onClick={() => onOpen(item)}
      onPointerOver={() => onPoint(item)}
    >
      {width < NARROWEST_LABEL && width >= LINE_HEIGHT && height >= NARROWEST_LABEL && (
        <div class="tile-upright clipped">{plainLine(item.label.slice(0, LONGEST_LABEL))}</div>
      )}
      {width >= NARROWEST_LABEL && lines > 0 && (
        <div class="tile-label">
          <span class="tile-name">{breakable(item.label)}</span>{' '}
          {hasFigure && (
            <span class="tile-figure">{`${panel.format.count(tokens)}${hasCount ? ' tokens' : ''}`}</span>
          )}{' '}
          {hasCount && <span class="tile-figure">{toolCountOf(item, panel)}</span>}{' '}
          {hasUnusedLine && <span class="tile-figure">{formatCount(unused)} unused</span>}
        </div>
      )}
      {isTickable && width >= 28 && height >= 22 && (
        <span
          class="tick"
          data-ticked={String(ticked)}
          onClick={(event) => {
            event.stopPropagation();
            panel.toggle(server, tools);
          }}
        />
      )}
    </div>
  );
}

function styleOf(
  { item, left, top, width, height }: Tile,
  { hues }: Panel,
): Record<string, string | number | undefined> {
  const box = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
  return { ...box, '--hue': item.server === null ? undefined : hues.get(item.server) };
}

function missesSearch({ server, tools }: Item, { view, tool }: Panel): boolean {
  if (server === null || tool) return false;
  const matches = matcherFor(view.search);
  return !matches(server, '') && !tools.some(({ name }) => matches(server, name));
}

/** `notion, 17,161 tokens, 24 tools` */
export function describeItem(item: Item, panel: Panel): string {
  const { kind, name, server, tools } = item;
  const [tool] = tools;
  const facts = [plainLine(name), panel.format.words(tokensOf(item, panel))];
  if (kind === 'server') facts.push(toolCountOf(item, panel));
  if (kind === 'tool' && tool && server !== null && !panel.isTicked(server, tool)) facts.push(offLabel(tool));
  if (kind === 'tool' && tool?.use) facts.push(describeCalls(tool.use, Date.now()));
  else if (unusedOf(item) > 0) facts.push(`${formatCount(unusedOf(item))} unused`);
  return facts.join(', ');
}

function unusedOf({ tools }: Item): number {
  return tools.filter(({ use }) => use?.state === 'unused').length;
}

function toolCountOf({ server }: Item, { current }: Panel): string {
  return plural(current.servers.get(server ?? '')?.tools.length ?? 0, 'tool');
}

function tokensOf({ kind, server, size }: Item, { current, area }: Panel): number {
  return (
    (kind === 'server' && area === 'definitions' ? current.servers.get(server ?? '')?.tokens : undefined) ??
    size
  );
}

/** Lets `snake_case` and `camelCase` names wrap between their words. */
function breakable(label: string): (string | VNode)[] {
  return plainLine(label.slice(0, LONGEST_LABEL))
    .split(/(?<=[_./])|(?<=[a-z])(?=[A-Z])/)
    .flatMap((word) => [word, <wbr />]);
}
