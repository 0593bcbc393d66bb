import type { ToolCost } from '../../src/model/cost';
import type { Report, ServerRow } from '../../src/model/report';
import { onAfter, type ToolRef } from '../../src/model/selection';
import { splitOf, sum, type ToolTest } from '../../src/model/totals';
import type { ZoomTarget } from '../state/view';

/** Something that gets a tile. */
export interface Item {
  kind: 'server' | 'tool' | 'part' | 'group';
  name: string;
  /** The name, less what its neighbours' names all start with. */
  label: string;
  size: number;
  server: string | null;
  /** The tools that a tick on the tile switches. */
  tools: readonly ToolCost[];
  /** Where a click leads. */
  place: ZoomTarget | null;
  children: Item[];
}

/** A tool that is switched off costs nothing, so it has no area until it is `restored`. */
export function serverItems(rows: readonly ServerRow[], report: Report, restored: ToolRef[]): Item[] {
  // An unticked tool keeps its tile, so that nothing moves under the pointer.
  const hasTile = onAfter({ drop: [], restore: restored });
  const servers = rows.map((row): Item => {
    const children = toolItems(row, hasTile);
    return {
      ...named(row.label, sum(children, sizeOf), row.id),
      kind: 'server',
      tools: row.cost?.tools ?? [],
      place: { server: row.id },
      children,
    };
  });
  return bySize([...servers, named('Added by the client', report.total.overheadTokens, null)]);
}

export function partItems(server: string, tool: ToolCost): Item[] {
  const { description, schema, rest } = splitOf([tool]);
  return bySize([
    named('Description', description, server),
    named('Schema', schema, server),
    named('Name and wrapper', rest, server),
  ]);
}

function toolItems({ id, cost }: ServerRow, hasTile: ToolTest): Item[] {
  if (!cost) return [];
  const shown = cost.tools.filter((tool) => hasTile(id, tool));
  if (shown.length === 0 && !cost.keptWhenEmpty) return [];
  const prefix = sharedPrefixLength(cost.tools);
  const tools = shown.map((tool): Item => ({
    kind: 'tool',
    name: tool.name,
    label: tool.name.slice(prefix) || tool.name,
    size: tool.tokens,
    server: id,
    tools: [tool],
    place: { server: id, tool: tool.name },
    children: [],
  }));
  const fixed = [
    named('Instructions', cost.instructionsTokens, id),
    named('Wrapper', cost.overheadTokens, id),
  ];
  return bySize([...tools, ...fixed.map((part) => ({ ...part, place: { server: id } }))]);
}

function named(name: string, size: number, server: string | null): Item {
  return { kind: 'part', name, label: name, size, server, tools: [], place: null, children: [] };
}

export function sizeOf(item: Item): number {
  return item.size;
}

function bySize(items: Item[]): Item[] {
  return items.filter((item) => item.size > 0).sort((a, b) => b.size - a.size || (a.name < b.name ? -1 : 1));
}

/** `browser_` says nothing inside a server whose every tool starts with it. */
function sharedPrefixLength(tools: readonly ToolCost[]): number {
  const [prefix = ''] = /^[^_.-]+[_.-]+/.exec(tools[0]?.name ?? '') ?? [];
  return tools.length > 2 && tools.every(({ name }) => name.startsWith(prefix)) ? prefix.length : 0;
}
