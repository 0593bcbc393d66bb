import { type ParameterCost, schemaRows } from '../../model/detail';
import type { ParameterDiff, ServerDiff } from '../../model/diff';
import type { ToolDefinition } from '../../model/snapshot';
import { sum } from '../../model/totals';
import { groupBy } from '../base/group-by';
import { type CountSchema, schemaCounting } from '../count/tool-detail';
import type { CountingRules } from '../count/types';
import { type Comparison, largestChangeFirst } from './diff-setups';

interface Row {
  name: string;
  tokens: number;
  /** Equal for rows that are defined alike. */
  text: string;
  /** Null when they were too many or too deep to count. */
  children: Row[] | null;
}

/** Adds to each changed tool which of its parameters changed. */
export function withParameters(
  diff: ServerDiff,
  comparison: Comparison,
  counting: CountingRules,
): ServerDiff {
  const [before, after] = [comparison.before, comparison.after].map((side) =>
    side.find(({ id }) => id === diff.id),
  );
  if (!before || !after || diff.tools.length === 0) return diff;
  const [earlier, later] = [before, after].map(({ snapshot }) => groupBy(snapshot.tools, ({ name }) => name));
  const [countEarlier, countLater] = [schemaCounting(before, counting), schemaCounting(after, counting)];
  const tools = diff.tools.map((tool) => {
    if (tool.change !== 'changed') return tool;
    const [was = [], is = []] = [earlier?.get(tool.name), later?.get(tool.name)];
    if (schemasOf(was) === schemasOf(is)) return { ...tool, parameters: [] };
    return { ...tool, parameters: diffRows(rowsOf(was, countEarlier), rowsOf(is, countLater)) };
  });
  return { ...diff, tools };
}

function schemasOf(tools: ToolDefinition[]): string {
  return JSON.stringify(tools.map(({ inputSchema }) => inputSchema));
}

function rowsOf(tools: ToolDefinition[], count: CountSchema): Row[] {
  return tools.flatMap((tool) => {
    const { costs, schemas } = count(tool, 'nested');
    const rowOf = (cost: ParameterCost): Row => {
      const children = cost.children.map(rowOf);
      // The row of the shared definitions has no schema of its own.
      const content = schemas.get(cost) ?? children.map(({ name, text }) => name + text).sort();
      const text = JSON.stringify([cost.required, content]);
      return { name: cost.name, tokens: cost.tokens, text, children: cost.isCut ? null : children };
    };
    return schemaRows(costs).map(rowOf);
  });
}

/** Rows of one name, such as two branches with one title, are compared together. */
function diffRows(before: Row[], after: Row[]): ParameterDiff[] {
  const [earlier, later] = [groupBy(before, ({ name }) => name), groupBy(after, ({ name }) => name)];
  const textOf = (rows: Row[] = []): string => rows.map(({ text }) => text).join();
  const tokensOf = (rows: Row[] | undefined): number | null => (rows ? sum(rows, (row) => row.tokens) : null);
  return [...new Set([...earlier.keys(), ...later.keys()])]
    .flatMap((name): ParameterDiff | [] => {
      const [was, is] = [earlier.get(name), later.get(name)];
      // Rows are scaled to fit their parent, so a figure can move by a token when only a neighbour changed.
      if (textOf(was) === textOf(is)) return [];
      const [from, to] = [tokensOf(was), tokensOf(is)];
      return {
        name,
        change: was && is ? 'changed' : is ? 'added' : 'removed',
        before: from,
        after: to,
        delta: (to ?? 0) - (from ?? 0),
        children: was && is ? diffChildren(was, is) : [],
      };
    })
    .sort(largestChangeFirst);
}

function diffChildren(before: Row[], after: Row[]): ParameterDiff[] {
  // Rows that one side left out would seem to have come or gone.
  if ([...before, ...after].some(({ children }) => children === null)) return [];
  const inside = (rows: Row[]): Row[] => rows.flatMap(({ children }) => children ?? []);
  return diffRows(inside(before), inside(after));
}
