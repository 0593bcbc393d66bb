import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { hasModifier, stepFor } from '../parts/keys';
import { useCursor } from '../parts/use-cursor';
import { useSize } from '../parts/use-size';
import { type Panel, usePanel } from '../state/panel';
import { goTo, type ZoomTarget } from '../state/view';
import { AreaSwitch } from './area-switch';
import { type Item, itemsInUse, partItems, partsInUse, serverItems } from './items';
import { rulerFor } from './labels';
import { layOut } from './layout';
import { describeItem, TileView } from './tile';
import { stopsTo, Trail } from './trail';
import './treemap.css';

export function Treemap(): VNode {
  const panel = usePanel();
  const { report, rows, update, selection, area } = panel;
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref);
  const servers = useMemo(
    () => (area === 'use' ? itemsInUse(rows) : serverItems(rows, report, selection.restore)),
    [rows, report, area, JSON.stringify(selection.restore)],
  );
  const { place, items } = useMemo(() => zoomed(servers, panel), [servers, panel.view.place]);
  const ruler = useMemo(() => rulerFor(document.body), []);
  const tiles = useMemo(
    () => (size.width > 0 ? layOut(items, size, ruler, place.range?.[0]) : []),
    [items, size],
  );
  const [pointed, setPointed] = useState<Item | null>(null);
  const [cursor, moveCursor] = useCursor(tiles, ({ item }) => keyOf(item));
  const cursorItem = tiles[cursor]?.item;
  const stops = stopsTo(place, panel.labelOf);

  const left = useRef(place);
  useLayoutEffect(() => {
    // Zooming out lands on the tile that holds the place just left.
    const holder = tiles.find(({ item }) => holds(item, left.current));
    moveCursor(holder ? keyOf(holder.item) : '');
    left.current = place;
  }, [JSON.stringify(place)]);
  // The details of a tool or server can go with a new report, while the keyboard is in them.

  const go = (to: ZoomTarget): void => {
    setPointed(null);
    update(goTo(to));
    ref.current?.focus({ preventScroll: true });
  };
  const open = (item: Item): void => {
    if (item.place) go(item.place);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (hasModifier(event)) return;
    const index = stepFor(event.key, cursor, tiles.length) ?? -1;
    const next = tiles[index]?.item;
    const parent = stops.at(-2);
    if (next) moveCursor(keyOf(next), index);
    else if (event.key === 'Enter' && cursorItem) open(cursorItem);
    else if (event.key === ' ' && panel.canTrim && cursorItem?.server) {
      panel.toggle(cursorItem.server, panel.tool ? [panel.tool] : cursorItem.tools);
    } else if ((event.key === 'Escape' || event.key === 'Backspace') && parent) go(parent.place);
    else return;
    event.preventDefault();
  };

  return (
    <section class="treemap" aria-label="Treemap">
      <div class="pane-head">
        <Trail stops={stops} onGo={go} />
        <AreaSwitch />
      </div>
      <div
        ref={ref}
        class="tiles"
        data-home
        role={tiles.length > 0 ? 'tree' : 'group'}
        aria-label="Tokens by size"
        aria-describedby="treemap-keys"
        aria-activedescendant={cursorItem && `tile-${cursor}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerLeave={() => setPointed(null)}
      >
        <div key={JSON.stringify(place)} class="tile-layer">
          {tiles.map((tile, index) => (
            <TileView
              tile={tile}
              ruler={ruler}
              id={index === cursor ? `tile-${index}` : undefined}
              onOpen={open}
              onPoint={setPointed}
            />
          ))}
        </div>
        {items.length === 0 && <p class="tiles-empty muted">Nothing is sent, so it costs no tokens.</p>}
      </div>
      <p class="readout small clipped">
        <span class="readout-pointer">
          {readoutOf(panel, items, pointed).map((part) => (
            <span class="clipped">{part}</span>
          ))}
        </span>
        <span class="readout-keys">
          {cursorItem && `${describeItem(cursorItem, panel)} · `}
          <span id="treemap-keys">
            {panel.tool ? 'Escape zooms out' : 'Enter zooms in, Escape out'}
            {panel.canTrim && ', Space ticks'}
          </span>
        </span>
      </p>
    </section>
  );
}

function readoutOf(panel: Panel, items: Item[], pointed: Item | null): string[] {
  // A tool's parts can be too narrow for their labels.
  if (panel.tool)
    return items.map(
      ({ name, size }, index) => `${index > 0 ? ' · ' : ''}${name} ${panel.format.count(size)}`,
    );
  if (pointed) return describeItem(pointed, panel).split(/(?=, )/);
  const hasUnused = items.some(({ tools }) => tools.some(({ use }) => use?.state === 'unused'));
  const { tokens, upFront } = panel.current.total;
  const unit = panel.area === 'use' ? ' over the period' : tokens === upFront ? '' : ', fully loaded';
  return [`Area is tokens${unit}.`, hasUnused ? ' Hollow tiles are unused.' : ' Click a tile to zoom in.'];
}

/** What lies at the view's place, or at the nearest place above it that still exists. */
function zoomed(servers: Item[], { view, server, tool, area }: Panel): { place: ZoomTarget; items: Item[] } {
  if (server && tool)
    return {
      place: { server: server.id, tool: tool.name },
      items: (area === 'use' ? partsInUse : partItems)(server.id, tool),
    };
  const items = server ? (servers.find((item) => item.server === server.id)?.children ?? []) : servers;
  const { range } = view.place;
  return range && view.place.server === server?.id && range[0] < items.length
    ? { place: view.place, items: items.slice(...range) }
    : { place: { server: server?.id }, items };
}

function keyOf({ kind, name, place }: Item): string {
  return kind === 'part' ? name : JSON.stringify(place);
}

function holds(item: Item, place: ZoomTarget): boolean {
  if (item.kind === 'server') return item.server === place.server;
  if (item.kind === 'tool') return item.server === place.server && item.name === place.tool;
  const [from = 0, to = 0] = item.place?.range ?? [];
  return place.range && place.server === item.place?.server
    ? from <= place.range[0] && place.range[0] < to
    : item.children.some((member) => holds(member, place));
}
