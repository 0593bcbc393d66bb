import type { VNode } from 'preact';
import { isOn } from '../../src/model/cost';
import { describeCalls } from '../../src/model/describe-usage';
import { formatCount, plainLine, plural } from '../../src/model/format';
import { isSwitchable } from '../../src/model/selection';
import { type Panel, usePanel } from '../state/panel';
import { matcherFor } from '../state/search';
import { offLabel, tickedOf } from '../state/selection';
import { Cells, type Look } from './cells';
import type { Item } from './items';
import { LABEL_GAP, linesIn, PADDING, type Ruler } from './labels';
import { HEADER, type Tile } from './layout';

interface TileProps {
  tile: Tile;
  ruler: Ruler;
  /** Set on the tile that the keyboard is on. */
  id?: string;
  onOpen: (item: Item) => void;
  onPoint: (item: Item) => void;
}

/** A tile, or for a server with room for its tools, a frame around its header and theirs. */
export function TileView({ tile, id, ...rest }: TileProps): VNode {
  const style = styleOf(tile, usePanel());
  if (tile.children.length === 0) return <Face tile={tile} id={id} level={1} {...rest} />;
  return (
    <div class="tile-frame hued" style={style}>
      <Face tile={{ ...tile, left: 0, top: 0, height: HEADER }} id={id} level={1} {...rest} />
      {tile.children.map((child) => (
        <Face tile={child} level={2} {...rest} />
      ))}
    </div>
  );
}

function Face({ tile, ruler, id, level, onOpen, onPoint }: TileProps & { level: 1 | 2 }): VNode {
  const panel = usePanel();
  const { item, width, height, shape, lines, cells } = tile;
  const { server, tools } = item;
  const ticked = server !== null && tools.length > 0 ? tickedOf(server, tools, panel.isTicked) : undefined;
  const isTickable = panel.canTrim && server !== null && tools.some(isSwitchable);
  const description = describeItem(item, panel);
  const matches = searchTest(panel);
  const lookOf = (member: Item): Look => {
    const { server, tools } = member;
    const isOff = server !== null && tools.length > 0 && !tools.some((tool) => panel.isTicked(server, tool));
    if (isOff || !matches(member)) return 'off';
    return isUnused(member, panel) ? 'unused' : 'on';
  };

  return (
    <div
      id={id}
      role="treeitem"
      class={server === null ? 'tile neutral' : 'tile hued'}
      data-tile={item.kind}
      data-shape={shape}
      data-off={ticked === false || undefined}
      data-unused={(shape !== 'header' && isUnused(item, panel)) || undefined}
      data-faded={!matches(item) || undefined}
      data-opens={item.place !== null || undefined}
      title={description}
      aria-label={description}
      aria-level={level}
      aria-checked={isTickable ? ticked : undefined}
      aria-expanded={shape === 'header' || undefined}
      style={styleOf(tile, panel)}
      onClick={() => onOpen(item)}
      onPointerOver={() => onPoint(item)}
    >
      {cells.length > 0 && <Cells cells={cells} lookOf={lookOf} />}
      {lines.length > 0 && <Label tile={tile} ruler={ruler} />}
      {isTickable && shape !== 'key' && width >= 28 && height >= 22 && (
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

/** The name, and what there is room to say after it. A group gets no figure, which would make it look heavy. */
function Label({ tile, ruler }: Pick<TileProps, 'tile' | 'ruler'>): VNode {
  const panel = usePanel();
  const { item, shape, lines, width } = tile;
  const isRow = shape !== 'box' || (lines.length === 1 && linesIn(tile) === 1);
  const isBold = item.kind === 'server' && shape !== 'key';
  const room = width - PADDING.width - (isRow ? ruler(lines.join(''), isBold) + LABEL_GAP : 0);
  const most = shape === 'cells' ? 0 : isRow ? 1 : linesIn(tile) - lines.length;
  const facts = factsOf(item, panel).find(
    (facts) => facts.length <= most && facts.every((fact) => ruler(fact) <= room),
  );
  return (
    <div class="tile-label" data-row={isRow || undefined}>
      <span class="tile-name">{lines.flatMap((line, index) => (index > 0 ? [<br />, line] : line))}</span>
      {facts?.map((fact) => (
        <span class="tile-fact">{` ${fact}`}</span>
      ))}
    </div>
  );
}

/** The lines that can follow a name, from the fullest choice to the barest. */
function factsOf(item: Item, panel: Panel): string[][] {
  const tokens = tokensOf(item, panel);
  const bare = [panel.format.count(tokens)];
  if (item.kind !== 'server') return [bare];
  const counted = [panel.format.words(tokens), toolCountOf(item, panel)];
  const unused = isUnused(item, panel) ? 0 : unusedOf(item);
  return [...(unused > 0 ? [[...counted, `${formatCount(unused)} unused`]] : []), counted, bare];
}

function styleOf(
  { item, left, top, width, height }: Tile,
  { hues }: Panel,
): Record<string, string | number | undefined> {
  const box = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
  return { ...box, '--hue': item.server === null ? undefined : hues.get(item.server) };
}

function searchTest({ view, tool }: Panel): (item: Item) => boolean {
  if (tool || view.search === '') return () => true;
  const matches = matcherFor(view.search);
  return ({ server, tools }) =>
    server === null || matches(server, '') || tools.some(({ name }) => matches(server, name));
}

function isUnused(item: Item, { rows }: Panel): boolean {
  if (item.kind === 'part') return rows.some(({ id, use }) => id === item.server && use?.state === 'unused');
  const unused = unusedOf(item);
  return unused > 0 && unused === item.tools.filter(isOn).length;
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
