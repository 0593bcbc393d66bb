import type { ToolCost } from '../../src/model/cost';
import { plural } from '../../src/model/format';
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
  /** A server's tools, or a group's members. */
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

/** By what each cost over the period, also one that has been switched off since. */
export function itemsInUse(rows: readonly ServerRow[]): Item[] {
  const servers = rows.map(({ id, label, cost, use }): Item => {
    const tools = cost?.tools ?? [];
    const own = tools.map(toolItem(id, tools, (tool) => tool.use?.tokens ?? 0));
    const rest = named('Instructions', (use?.tokens ?? 0) - sum(own, sizeOf), id);
    const children = bySize([...own, { ...rest, place: { server: id } }]);
    return { ...named(label, use?.tokens ?? 0, id), kind: 'server', tools, place: { server: id }, children };
  });
  return bySize(servers);
}

export function partsInUse(server: string, { tokens, use }: ToolCost): Item[] {
  if (!use) return [];
  const loaded = use.loads * tokens;
  return bySize([
    named('Sent with requests', use.tokens - loaded - use.resultTokens, server),
    named('Loaded', loaded, server),
    named('Results', use.resultTokens, server),
  ]);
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
  const tools = shown.map(toolItem(id, cost.tools, (tool) => tool.tokens));
  const fixed = [
    named('Instructions', cost.instructionsTokens, id),
    named('Wrapper', cost.overheadTokens, id),
  ];
  return bySize([...tools, ...fixed.map((part) => ({ ...part, place: { server: id } }))]);
}

function toolItem(
  server: string,
  all: readonly ToolCost[],
  sizeOfTool: (tool: ToolCost) => number,
): (tool: ToolCost) => Item {
  const prefix = sharedPrefixLength(all);
  return (tool) => ({
    kind: 'tool',
    name: tool.name,
    label: tool.name.slice(prefix) || tool.name,
    size: sizeOfTool(tool),
    server,
    tools: [tool],
    place: { server, tool: tool.name },
    children: [],
  });
}

/**
 * Makes `count` groups of equally many out of the items from `start` on.
 * `firstRank` is the first item's rank in the list that it was cut from.
 */
export function groupsFrom(items: readonly Item[], start: number, count: number, firstRank = 0): Item[] {
  const cut = (index: number): number => start + Math.floor((index * (items.length - start)) / count);
  return Array.from({ length: count }, (_, index) =>
    groupOf(items.slice(cut(index), cut(index + 1)), firstRank + cut(index), start > 0),
  );
}

function groupOf(members: Item[], rank: number, isRest: boolean): Item {
  const servers = members.filter(({ kind }) => kind === 'server');
  const server = servers.length > 0 ? null : (members[0]?.server ?? null);
  const tools = server === null ? [] : members.flatMap((member) => member.tools);
  const noun = `${isRest ? 'smaller ' : ''}${server === null ? 'server' : 'tool'}`;
  return {
    ...named(plural(servers.length + tools.length, noun), sum(members, sizeOf), server),
    kind: 'group',
    tools,
    place: { server: server ?? undefined, range: [rank, rank + members.length] },
    children: members,
  };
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
