import type { Figure } from '../../../model/basis';
import type { Diff, ServerDiff, ToolDiff } from '../../../model/diff';
import {
  formatCount,
  formatList,
  formatShare,
  plural,
  tokenFormat,
  type TokenFormat,
} from '../../../model/format';
import type { Report } from '../../../model/report';
import { activeRows, sum } from '../../../model/totals';
import { describeGrowth, describeNotableGrowth, FIGURE_LABELS } from '../../../model/wording';
import {
  type Fact,
  factsOf,
  gridOf,
  type GridRow,
  type Item,
  itemsOf,
  remarkIf,
  type RenderOptions,
  type Section,
} from './outline';
import { parameterChangeRows } from './parameters';
import { DEFAULT_TOP, toolLabel } from './tools';

/** The change per server, then per tool, then why a comparison does not hold. */
export function changeSections(diff: Diff, options: RenderOptions): Section[] {
  const reasons = diff.servers
    .filter((server) => server.comparable === false)
    .map(({ id, reason }) => ({
      title: id,
      lines: reason === null ? [] : [reason],
      tone: 'caution' as const,
    }));
  return [
    { title: 'Changes', blocks: gridOf(['Changes', 'Before', 'After', 'Change'], serverRows(diff)) },
    {
      title: 'Changed tools',
      blocks: gridOf(['Changed tools', 'Description', 'Schema', 'Change'], toolRows(diff, options)),
    },
    { title: 'Not comparable', blocks: itemsOf(reasons) },
  ];
}

/** The changes that were first seen in this run. */
export function sinceLastRunSection(report: Report, { startedAt = Infinity }: RenderOptions): Section {
  const rows = activeRows(report).flatMap(({ id, growth }): Item | [] =>
    growth && growth.at >= startedAt
      ? { title: id, aside: describeGrowth({ ...growth, unacknowledged: null }), lines: [], tone: 'caution' }
      : [],
  );
  return { title: 'Changed since the last run', blocks: itemsOf(rows) };
}

/** Each server's latest change, from its history. */
export function growthSection(report: Report): Section {
  const items = activeRows(report).flatMap(({ id, growth }): Item | [] => {
    if (!growth) return [];
    const lines = growth.unacknowledged === null ? [] : [`It ${describeNotableGrowth(growth)}.`];
    return { title: id, aside: lines.length > 0 ? 'not acknowledged' : describeGrowth(growth), lines };
  });
  return { title: 'Changes', blocks: itemsOf(items) };
}

/** The conclusion and basis of a diff that stands alone. */
export function changeSummary(diff: Diff, options: RenderOptions): Section {
  const rules =
    diff.method === 'client'
      ? `as ${diff.client ?? 'the client'} sends them`
      : `by the ${diff.method} method`;
  const unknown = diff.servers.filter(
    ({ change, comparable }) => change === 'changed' && comparable === null,
  );
  const doubt = ` The snapshots of ${formatList(unknown.map(({ id }) => id))} do not say how they were taken, so a key or a header may account for the change.`;
  const basis = `Both sides are counted ${rules}, ${diff.figure === 'loaded' ? '' : `${FIGURE_LABELS[diff.figure]}, `}in ${diff.model ? `the tokens of ${diff.model.name}, as an estimate` : diff.encoding}.${unknown.length > 0 ? doubt : ''}`;
  return { blocks: [...factsOf(changeFacts(diff, options)), ...remarkIf(true, basis)] };
}

export function changeFacts(diff: Diff, { maxGrowth = null }: RenderOptions): Fact[] {
  const facts: Fact[] = [{ label: 'Change', text: describeChange(diff) }];
  const doubt = describeIncomparable(diff);
  if (maxGrowth !== null) {
    facts.push({
      label: 'Growth limit',
      text: describeGrowthLimit(diff, maxGrowth),
      tone: diff.delta > maxGrowth ? 'bad' : doubt === null ? 'good' : 'caution',
    });
  }
  if (doubt !== null) facts.push({ label: 'In doubt', text: doubt, tone: 'caution' });
  if (diff.servers.some((server) => [server, ...server.tools].some(isEqualSize))) {
    facts.push({
      label: 'Equal size',
      text: 'Definitions changed at equal size, which still invalidates a prompt cache.',
    });
  }
  return facts;
}

export function describeGrowthLimit(diff: Diff, limit: number): string {
  const format = tokenFormat(diff);
  const standing = diff.delta > limit ? `${format.words(diff.delta - limit)} over` : 'within';
  return `${format.delta(diff.delta)} is ${standing} the growth limit of ${formatCount(limit)}.`;
}

/** Null unless a baseline is known not to be comparable. */
export function describeIncomparable({ servers }: Diff): string | null {
  const ids = servers.filter(({ comparable }) => comparable === false).map(({ id }) => id);
  return ids.length > 0 ? `The baseline of ${formatList(ids)} is not comparable.` : null;
}

function describeChange(diff: Diff): string {
  const { before, after, delta, servers } = diff;
  const format = tokenFormat(diff);
  const unmeasured = servers.filter(({ change }) => change === 'unmeasured').map(({ id }) => id);
  const caveat = unmeasured.length > 0 ? ` Any change in ${formatList(unmeasured)} is unknown.` : '';
  const isSame = servers.every(({ change }) => change === 'unchanged' || change === 'unmeasured');
  if (isSame && delta === 0) return `${unmeasured.length > 0 ? 'None seen' : 'None'}.${caveat}`;
  const share = before > 0 && delta !== 0 ? ` (${formatShare(Math.abs(delta) / before)})` : '';
  return `${format.delta(delta)} tokens${share}, from ${format.marked(before)} to ${format.marked(after)}.${caveat}`;
}

function serverRows(diff: Diff): GridRow[] {
  const format = tokenFormat(diff);
  const figuresOf = (before: number, after: number): string[] => [
    format.count(before),
    format.count(after),
    format.delta(after - before),
  ];
  const unchanged = diff.servers.filter(({ change }) => change === 'unchanged');
  if (unchanged.length === diff.servers.length && diff.delta === 0) return [];
  const rows = diff.servers
    .filter(({ change }) => change !== 'unchanged')
    .flatMap((server) => rowsOfServer(server, diff.figure, format));
  if (unchanged.length > 0) {
    const tokens = sum(unchanged, ({ after }) => after ?? 0);
    rows.push({
      name: `${formatCount(unchanged.length)} unchanged`,
      figures: figuresOf(tokens, tokens),
      tone: 'muted',
    });
  }
  const before = diff.before - sum(diff.servers, (server) => server.before ?? 0);
  const after = before + diff.delta - sum(diff.servers, (server) => server.delta);
  if (before !== 0 || after !== 0) rows.push({ name: 'Once per request', figures: figuresOf(before, after) });
  return [...rows, { name: 'Total', figures: figuresOf(diff.before, diff.after), role: 'total' }];
}

function rowsOfServer(server: ServerDiff, figure: Figure, format: TokenFormat): GridRow[] {
  const { id, change, before, after, delta } = server;
  if (change === 'unmeasured') {
    return [{ name: id, figures: [before === null ? '' : format.count(before), 'unknown'], tone: 'caution' }];
  }
  const figures = [
    before === null ? 'new' : format.count(before),
    after === null ? 'gone' : format.count(after),
    format.delta(delta),
  ];
  return [{ name: id, figures }, ...(change === 'changed' ? partRows(server, figure, format) : [])];
}

function partRows(
  { tools, delta, instructionsDelta }: ServerDiff,
  figure: Figure,
  format: TokenFormat,
): GridRow[] {
  const parts = (['added', 'removed', 'changed'] as const).flatMap((change): [string, number][] => {
    const group = tools.filter((tool) => tool.change === change);
    return group.length > 0
      ? [[`${plural(group.length, 'tool')} ${change}`, sum(group, (tool) => tool.delta)]]
      : [];
  });
  if (instructionsDelta !== 0) parts.push(['instructions', instructionsDelta]);
  const remainder = delta - sum(parts, ([, tokens]) => tokens);
  if (remainder !== 0) parts.push([figure === 'loaded' ? 'remainder' : 'not up front', remainder]);
  return parts.map(([name, tokens]) => ({ name, figures: ['', '', format.delta(tokens)], role: 'part' }));
}

function toolRows(diff: Diff, { top = DEFAULT_TOP, params = false }: RenderOptions): GridRow[] {
  const { servers } = diff;
  const format = tokenFormat(diff);
  const tools = servers
    .filter(({ change }) => change === 'changed')
    .flatMap(({ id, tools }) =>
      tools.map((tool) => ({ ...tool, name: toolLabel(id, tool.name, servers.length) })),
    )
    .sort((a, b) => Math.abs(b.delta) - Math.abs(a.delta));
  const rows = tools.slice(0, top).flatMap((tool): GridRow[] => {
    const { name, change, descriptionDelta, schemaDelta, delta, parameters = [] } = tool;
    const split = change === 'changed' ? [descriptionDelta, schemaDelta].map(format.delta) : [change, ''];
    return [
      { name, figures: [...split, format.delta(delta)] },
      ...parameterChangeRows(parameters, params, format),
    ];
  });
  const rest = tools.slice(top);
  if (rows.length === 0 || rest.length === 0) return rows;
  const figures = ['', '', format.delta(sum(rest, (tool) => tool.delta))];
  return [...rows, { name: `${formatCount(rest.length)} more`, figures, tone: 'muted' }];
}

function isEqualSize({ change, delta }: ServerDiff | ToolDiff): boolean {
  return change === 'changed' && delta === 0;
}
