import type { Basis } from '../../model/basis';
import type { ToolCost } from '../../model/cost';
import { describeLastUse, describeUse } from '../../model/describe-usage';
import {
  formatAge,
  formatCompact,
  formatCount,
  plural,
  tokenFormat,
  type TokenFormat,
} from '../../model/format';
import type { EntryDetail, Report } from '../../model/report';
import { describeSmall, foldFindings } from '../../model/small-findings';
import { isActive } from '../../model/totals';
import { action, markdownLink, stepsFor } from '../ui/commands';
import { COLUMN_GAP, literalMarkdown } from '../ui/literal';
import { summarize } from './lenses';
import { STATUSES_WITH_A_REMARK } from './remarks';
import { basisOf, type ServerPlace } from './server-places';

/** The hover on a server's key, as Markdown. */
export function hoverText(place: ServerPlace, report: Report, now: number): string {
  const { row, source, detail } = place;
  const basis = basisOf(place, report);
  const links = [action('Show in Context Budget', 'showPanel', row.id), ...stepsFor(row, source)];
  const hints = detail?.findings.filter(({ actor }) => actor === 'author') ?? [];
  // The entry's own client may count the server otherwise than its row does.
  const { shown, small } = foldFindings(hints, {
    ...report,
    servers: [{ id: row.id, tokens: source.tokens }],
  });
  const titles = [
    ...new Set(shown.map(({ title }) => title)),
    ...(small.length > 0 ? [describeSmall(small)] : []),
  ];
  const sections = [
    `**${literalMarkdown(source.name)}** · ${literalMarkdown(summarize(place, report))}`,
    // The cause of a failure is in the same hover already, as a diagnostic.
    source.problem &&
      !STATUSES_WITH_A_REMARK.includes(source.status) &&
      literalMarkdown(source.problem.message),
    detail?.use && literalMarkdown(describeUse(detail.use, tokenFormat(basis))),
    detail && heaviestTools(detail, tokenFormat(basis), now),
    hints.length > 0 && literalMarkdown(`For its author: ${titles.join(' · ')}`),
    isActive(source.status) && (detail ?? row).notes.map(literalMarkdown).join('  \n'),
    detail && literalMarkdown(provenance(detail, { ...report, ...basis }, now)),
    links.map(markdownLink).join(' · '),
  ];
  return sections.filter(Boolean).join('\n\n');
}

/** Where use is known, it takes the place of a tool's parts. */
function heaviestTools(
  { tools: { on, heaviest, otherTokens }, instructionsTokens, use }: EntryDetail,
  format: TokenFormat,
  now: number,
): string {
  const line = (name: string, tokens: number, ...cells: string[]): string =>
    `| ${[name, format.count(tokens), ...cells].join(' | ')} |`;
  const cellsOf = (tool: ToolCost): string[] =>
    tool.use
      ? [formatCount(tool.use.calls), describeLastUse(tool.use, now)]
      : [tool.descriptionTokens, tool.schemaTokens].map(format.count);
  const lines = [
    ...heaviest.map((tool) => line(literalMarkdown(tool.name), tool.tokens, ...cellsOf(tool))),
    ...(on > heaviest.length ? [line(`_${plural(on - heaviest.length, 'other tool')}_`, otherTokens)] : []),
    ...(instructionsTokens > 0 ? [line('_instructions_', instructionsTokens)] : []),
  ];
  if (lines.length === 0) return '';
  const headings = ['Tokens', ...(use ? ['Calls', 'Last used'] : ['Description', 'Schema'])];
  return [
    `| Heaviest tools | ${headings.map((heading) => COLUMN_GAP + heading).join(' | ')} |`,
    '|:--|--:|--:|--:|',
    ...lines,
  ].join('\n');
}

function provenance(
  row: EntryDetail,
  basis: Pick<Basis, 'model' | 'window' | 'encoding'>,
  now: number,
): string {
  const parts = [
    row.origin === 'editor'
      ? 'From the editor’s list of tools'
      : row.weighedAt !== null && `Weighed ${formatAge(row.weighedAt, now)}`,
    row.origin === 'snapshot' && 'From the project’s committed snapshot',
    row.serverVersion !== null && `version ${row.serverVersion}`,
    `${formatCompact(basis.window)} window`,
    basis.model ? `estimated for ${basis.model.name}` : basis.encoding,
  ];
  return parts.filter(Boolean).join(' · ');
}
