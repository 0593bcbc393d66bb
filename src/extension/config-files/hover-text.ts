import { formatAge, formatCompact, formatCount, plural } from '../../model/format';
import type { EntryDetail, Report } from '../../model/report';
import { isActive } from '../../model/totals';
import { action, markdownLink, stepsFor } from '../ui/commands';
import { COLUMN_GAP, literalMarkdown } from '../ui/literal';
import { summarize } from './lenses';
import { STATUSES_WITH_A_REMARK } from './remarks';
import type { ServerPlace } from './server-places';

/** The hover on a server's key, as Markdown. */
export function hoverText(place: ServerPlace, report: Report, now: number): string {
  const { row, source, detail } = place;
  const links = [action('Show in Context Budget', 'showPanel', row.id), ...stepsFor(row, source)];
  const hints = detail?.findings.filter(({ actor }) => actor === 'author') ?? [];
  const sections = [
    `**${literalMarkdown(source.name)}** · ${literalMarkdown(summarize(place, report))}`,
    // The cause of a failure is in the same hover already, as a diagnostic.
    source.problem &&
      !STATUSES_WITH_A_REMARK.includes(source.status) &&
      literalMarkdown(source.problem.message),
    detail && heaviestTools(detail),
    hints.length > 0 &&
      literalMarkdown(`For its author: ${[...new Set(hints.map(({ title }) => title))].join(' · ')}`),
    isActive(source.status) && (detail ?? row).notes.map(literalMarkdown).join('  \n'),
    detail && literalMarkdown(provenance(detail, report, now)),
    links.map(markdownLink).join(' · '),
  ];
  return sections.filter(Boolean).join('\n\n');
}

function heaviestTools({ tools: { on, heaviest, otherTokens }, instructionsTokens }: EntryDetail): string {
  const lines = [
    ...heaviest.map((tool) =>
      line(literalMarkdown(tool.name), tool.tokens, tool.descriptionTokens, tool.schemaTokens),
    ),
    ...(on > heaviest.length ? [line(`_${plural(on - heaviest.length, 'other tool')}_`, otherTokens)] : []),
    ...(instructionsTokens > 0 ? [line('_instructions_', instructionsTokens)] : []),
  ];
  if (lines.length === 0) return '';
  return [
    `| Heaviest tools | ${COLUMN_GAP}Tokens | ${COLUMN_GAP}Description | ${COLUMN_GAP}Schema |`,
    '|:--|--:|--:|--:|',
    ...lines,
  ].join('\n');
}

function line(name: string, ...counts: number[]): string {
  return `| ${name} | ${counts.map(formatCount).join(' | ')} |`;
}

function provenance(row: EntryDetail, report: Report, now: number): string {
  const parts = [
    row.origin === 'editor'
      ? 'From the editor’s list of tools'
      : row.weighedAt !== null && `Weighed ${formatAge(row.weighedAt, now)}`,
    row.serverVersion !== null && `version ${row.serverVersion}`,
    `${formatCompact(report.window)} window`,
    report.encoding,
  ];
  return parts.filter(Boolean).join(' · ');
}
