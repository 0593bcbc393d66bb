// The rows that stand below a tool's own, in the grids of the heaviest and of the changed tools.
import type { ToolCost } from '../../../model/cost';
import { type ParameterCost, type SchemaCosts, schemaRows } from '../../../model/detail';
import { describeParameterChange, type ParameterDiff } from '../../../model/diff';
import { formatCount, type TokenFormat } from '../../../model/format';
import { sum } from '../../../model/totals';
import { clip, type GridRow } from './outline';

const MOST = { parameters: 5, changes: 3 };
/** A field inside a parameter gets a row when it takes this much of the schema. */
const HEAVY_SHARE = 0.1;
const FRAME_TOKENS = 50;
const LONGEST_NAME = 80;

/** The heaviest parameters, each with the fields that make it heavy. */
export function parameterRows(
  { schemaTokens }: ToolCost,
  schema: SchemaCosts,
  format: TokenFormat,
): GridRow[] {
  const rowOf = (name: string, tokens: number, depth = 0): GridRow =>
    partOf(name, ['', format.count(tokens), ''], depth);
  const rowsOf = ({ name, tokens, children }: ParameterCost, depth: number): GridRow[] => [
    rowOf(name, tokens, depth),
    ...children
      .filter((child) => child.tokens >= schemaTokens * HEAVY_SHARE)
      .flatMap((child) => rowsOf(child, depth + 1)),
  ];
  const all = schemaRows(schema);
  const [shown, rest] = splitAt(all, MOST.parameters);
  const tokensOf = (rows: ParameterCost[]): number => sum(rows, ({ tokens }) => tokens);
  // A few tokens are only the schema's frame. More are a union or a description at its root.
  const outside = schemaTokens - tokensOf(all);
  return [
    ...shown.flatMap((parameter) => rowsOf(parameter, 0)),
    ...(rest.length > 0 ? [rowOf(moreOf(rest), tokensOf(rest))] : []),
    ...(outside > Math.max(FRAME_TOKENS, schemaTokens * HEAVY_SHARE)
      ? [rowOf('rest of the schema', outside)]
      : []),
  ];
}

/** The largest changes among a tool's parameters, or else all of them with those inside. */
export function parameterChangeRows(
  changes: readonly ParameterDiff[],
  showsAll: boolean,
  format: TokenFormat,
): GridRow[] {
  const rowsOf = (diff: ParameterDiff, depth: number): GridRow[] => [
    partOf(diff.name, [describeParameterChange(diff), format.delta(diff.delta), ''], depth),
    ...(showsAll ? diff.children.flatMap((child) => rowsOf(child, depth + 1)) : []),
  ];
  const [shown, rest] = splitAt(changes, showsAll ? Infinity : MOST.changes);
  const figures = ['', format.delta(sum(rest, ({ delta }) => delta)), ''];
  return [
    ...shown.flatMap((diff) => rowsOf(diff, 0)),
    ...(rest.length > 0 ? [partOf(moreOf(rest), figures, 0)] : []),
  ];
}

function partOf(name: string, figures: string[], depth: number): GridRow {
  return { name: clip(name, LONGEST_NAME), figures, role: 'part', depth };
}

/** A row that says "1 more" might as well name it. */
function splitAt<Row>(rows: readonly Row[], most: number): [shown: Row[], rest: Row[]] {
  const end = rows.length === most + 1 ? rows.length : most;
  return [rows.slice(0, end), rows.slice(end)];
}

function moreOf(rest: readonly unknown[]): string {
  return `${formatCount(rest.length)} more`;
}
