import type { ToolCost } from '../../src/model/cost';
import type { ServerRow } from '../../src/model/report';
import { type ServerTally, splitOf, sum, type Tally } from '../../src/model/totals';
import type { ServerUse, ToolUse } from '../../src/model/usage';
import { matcherFor } from '../state/search';
import type { Area, SortKey, View } from '../state/view';
import type { GridRow } from './grid';

/** A row of the table. A `part` is a cost that is no tool, listed so that the rows add up. */
export interface Line extends GridRow {
  kind: 'server' | 'tool' | 'part';
  name: string;
  server: string | null;
  /** The tools that its tick switches. */
  tools: readonly ToolCost[];
  description: number | null;
  schema: number | null;
  upFront: number | null;
  /** By the area that is chosen. */
  tokens: number;
  use: ServerUse | ToolUse | null;
}

type Arrangement = Pick<View, 'search' | 'sort' | 'grouped' | 'expanded'> & { area: Area };

export function lineKey(server: string | null, tool?: string): string {
  return JSON.stringify([server, tool]);
}

/** `saved` is the tally without ticks. Servers are sorted by it, so that no row moves under the pointer. */
export function linesOf(rows: readonly ServerRow[], saved: Tally, current: Tally, view: Arrangement): Line[] {
  const { search, sort, grouped, expanded, area } = view;
  const sized = (line: Line): Line => (area === 'use' ? { ...line, tokens: line.use?.tokens ?? 0 } : line);
  const matches = matcherFor(search);
  const isSearching = search.trim() !== '';
  const inOrder = (a: Line, b: Line): number => (sort.descending ? -1 : 1) * compare(a, b, sort.key);
  const servers = rows.flatMap(({ id, cost, use }) => {
    const [before, counts] = [saved.servers.get(id), current.servers.get(id)];
    const tools = cost?.tools.filter((tool) => matches(id, tool.name)) ?? [];
    const isShown = before && counts && (tools.length > 0 || matches(id, ''));
    return isShown ? [{ id, tools, counts, use, rank: sized(serverLine(id, tools, before, use)) }] : [];
  });
  const toolLines = ({ id, tools }: (typeof servers)[number]): Line[] =>
    tools.map((tool) => sized(toolLine(id, tool, current.defers, grouped ? 2 : 1)));
  if (!grouped) return servers.flatMap(toolLines).sort(inOrder);

  const lines = servers
    .sort((a, b) => inOrder(a.rank, b.rank))
    .flatMap((server) => {
      const { id, tools, counts, use } = server;
      const isOpen = isSearching || expanded.includes(id);
      const line = { ...sized(serverLine(id, tools, counts, use)), expanded: isOpen };
      if (!isOpen) return [line];
      const parts =
        area === 'use'
          ? partLines(id, 'Instructions', line.tokens - sum(tools, (tool) => tool.use?.tokens ?? 0))
          : [
              ...partLines(id, 'Instructions', counts.instructionsTokens),
              ...partLines(id, 'Wrapper', counts.overheadTokens),
            ];
      return [line, ...toolLines(server).sort(inOrder), ...(isSearching ? [] : parts)];
    });
  return isSearching || area === 'use'
    ? lines
    : [...lines, ...partLines(null, 'Added by the client', current.total.overheadTokens)];
}

function serverLine(id: string, tools: ToolCost[], counts: ServerTally, use: Line['use']): Line {
  const { description, schema } = splitOf(counts.tools);
  const { tokens, upFront } = counts;
  return {
    key: lineKey(id),
    level: 1,
    kind: 'server',
    name: id,
    server: id,
    tools,
    description,
    schema,
    upFront,
    tokens,
    use,
  };
}

function toolLine(server: string, tool: ToolCost, defers: boolean, level: Line['level']): Line {
  return {
    key: lineKey(server, tool.name),
    level,
    kind: 'tool',
    name: tool.name,
    server,
    tools: [tool],
    description: tool.descriptionTokens,
    schema: tool.schemaTokens,
    upFront: (defers ? tool.deferredTokens : null) ?? tool.tokens,
    tokens: tool.tokens,
    use: tool.use ?? null,
  };
}

function partLines(server: string | null, name: string, tokens: number): Line[] {
  if (tokens === 0) return [];
  const blank = { tools: [], description: null, schema: null, upFront: null, use: null };
  return [
    {
      key: `${name}${lineKey(server)}`,
      level: server === null ? 1 : 2,
      kind: 'part',
      name,
      server,
      tokens,
      ...blank,
    },
  ];
}

const alphabet = new Intl.Collator('en', { numeric: true });

function compare(a: Line, b: Line, key: SortKey): number {
  return key === 'name' ? alphabet.compare(a.name, b.name) : (valueOf(a, key) ?? 0) - (valueOf(b, key) ?? 0);
}

export function valueOf(line: Line, key: Exclude<SortKey, 'name'>): number | null {
  if (key === 'calls' || key === 'lastUsed') return line.use?.[key] ?? null;
  return key === 'results' ? (line.use?.resultTokens ?? null) : line[key];
}
