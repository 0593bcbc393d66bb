import type { Figure } from '../../model/basis';
import type { ToolCost } from '../../model/cost';
import type { Diff, ServerDiff, ToolDiff } from '../../model/diff';
import type { ToolDefinition } from '../../model/snapshot';
import { figureOf, sum, tally, type ServerTally } from '../../model/totals';
import { groupBy } from '../base/group-by';
import { countRequest } from '../count/count-request';
import type { CountingRules, ServerToCount } from '../count/types';
import { comparability } from './comparability';

export interface Comparison {
  before: readonly ServerToCount[];
  after: readonly ServerToCount[];
  /** Servers that could not be weighed this time. They keep their earlier size, and so are never a saving. */
  unmeasured: readonly { id: string; name: string }[];
}

/** Counts both sides by the same rules, and says what changed. Servers are paired by id. */
export function diffSetups(
  { before, after, unmeasured }: Comparison,
  counting: CountingRules,
  figure: Figure,
): Pick<Diff, 'before' | 'after' | 'delta' | 'servers'> {
  const unmeasuredIds = new Set(unmeasured.map(({ id }) => id));
  const earlier = weigh(before, counting, figure);
  const carried = before.filter(({ id }) => unmeasuredIds.has(id));
  const later = weigh(
    [...after.map((server) => withUncounted(server, before)), ...carried],
    counting,
    figure,
  );
  const names = new Map([...before, ...after, ...unmeasured].map(({ id, name }) => [id, name]));

  const servers = [...names].map(([id, name]): ServerDiff => {
    const diff = { id, name, ...diffServer(earlier.servers.get(id), later.servers.get(id)) };
    if (!unmeasuredIds.has(id)) return diff;
    return {
      ...diff,
      change: 'unmeasured',
      after: null,
      comparable: null,
      reason: 'It could not be weighed.',
    };
  });
  return {
    before: earlier.total,
    after: later.total,
    delta: later.total - earlier.total,
    servers: servers.sort((a, b) => Math.abs(b.delta) - Math.abs(a.delta) || a.id.localeCompare(b.id, 'en')),
  };
}

/** A tool that is now beyond a limit keeps its earlier definition, so that it is no saving either. */
function withUncounted(server: ServerToCount, before: readonly ServerToCount[]): ServerToCount {
  const { tools, uncountedTools } = server.snapshot;
  if (!uncountedTools?.length) return server;
  const earlier = before.find(({ id }) => id === server.id)?.snapshot.tools ?? [];
  const kept = earlier.filter(({ name }) => uncountedTools.includes(name));
  return { ...server, snapshot: { ...server.snapshot, tools: [...tools, ...kept] } };
}

interface Side {
  server: ServerToCount;
  tally: ServerTally;
  figure: number;
  /** The texts of the tools that are sent, in order. A server can list one name twice. */
  texts: Map<string, string>;
}

function weigh(
  servers: readonly ServerToCount[],
  counting: CountingRules,
  figure: Figure,
): { total: number; servers: Map<string, Side> } {
  const { costs, request } = countRequest(servers, counting);
  const rows = servers.map(({ id }) => ({
    id,
    status: 'ok' as const,
    inView: true,
    cost: costs.get(id) ?? null,
  }));
  const tallies = tally({ window: counting.window, figure, request, servers: rows });
  const sides = new Map<string, Side>();
  for (const server of servers) {
    const own = tallies.servers.get(server.id);
    if (!own) continue;
    const sent = new Set(own.tools.map(({ name }) => name));
    const tools = server.snapshot.tools.filter(({ name }) => sent.has(name));
    const texts = new Map<string, string>();
    for (const tool of tools)
      texts.set(tool.name, (texts.get(tool.name) ?? '') + countedText(tool, counting));
    sides.set(server.id, { server, tally: own, figure: figureOf(own, figure), texts });
  }
  return { total: figureOf(tallies.total, figure), servers: sides };
}

function countedText(tool: ToolDefinition, counting: CountingRules): string {
  return JSON.stringify(counting.rules === 'raw' ? tool : [tool.description, tool.inputSchema]);
}

function diffServer(before: Side | undefined, after: Side | undefined): Omit<ServerDiff, 'id' | 'name'> {
  const tools = diffTools(before, after);
  const sizes = {
    before: before?.figure ?? null,
    after: after?.figure ?? null,
    delta: (after?.figure ?? 0) - (before?.figure ?? 0),
    instructionsDelta: (after?.tally.instructionsTokens ?? 0) - (before?.tally.instructionsTokens ?? 0),
  };
  if (!before || !after)
    return { change: after ? 'added' : 'removed', ...sizes, comparable: true, reason: null, tools };
  const isChanged = tools.length > 0 || sizes.delta !== 0 || outlineOf(before) !== outlineOf(after);
  return {
    change: isChanged ? 'changed' : 'unchanged',
    ...sizes,
    ...comparability(before.server.snapshot, after.server.snapshot),
    tools,
  };
}

// New instructions, or the same tools in a new order, invalidate a prompt cache too.
function outlineOf({ server, tally: own, texts }: Side): string {
  return JSON.stringify([own.instructionsTokens > 0 ? server.snapshot.instructions : null, ...texts.keys()]);
}

function diffTools(before: Side | undefined, after: Side | undefined): ToolDiff[] {
  const [earlier, later] = [toolsByName(before), toolsByName(after)];
  return [...new Set([...earlier.keys(), ...later.keys()])]
    .flatMap((name): ToolDiff[] => {
      const [was, is] = [earlier.get(name), later.get(name)];
      const deltaOf = (part: 'tokens' | 'descriptionTokens' | 'schemaTokens'): number =>
        sum(is ?? [], (tool) => tool[part]) - sum(was ?? [], (tool) => tool[part]);
      if (deltaOf('tokens') === 0 && before?.texts.get(name) === after?.texts.get(name)) return [];
      return [
        {
          name,
          change: was && is ? 'changed' : is ? 'added' : 'removed',
          delta: deltaOf('tokens'),
          descriptionDelta: deltaOf('descriptionTokens'),
          schemaDelta: deltaOf('schemaTokens'),
        },
      ];
    })
    .sort(largestChangeFirst);
}

export function largestChangeFirst<Change extends Pick<ToolDiff, 'name' | 'delta'>>(
  a: Change,
  b: Change,
): number {
  return Math.abs(b.delta) - Math.abs(a.delta) || a.name.localeCompare(b.name, 'en');
}

function toolsByName(side: Side | undefined): Map<string, ToolCost[]> {
  return groupBy(side?.tally.tools ?? [], ({ name }) => name);
}
