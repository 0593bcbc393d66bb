import { isSent } from '../../model/cost';
import { formatAge, formatCompact, formatCount, plural } from '../../model/format';
import type { Report, ServerRow } from '../../model/report';
import { isActive, sum } from '../../model/totals';
import { action, markdownLink, nextStep } from '../ui/commands';
import { COLUMN_GAP, literalMarkdown } from '../ui/literal';
import { summarize } from './lenses';
import { isCountedHere, type ServerPlace } from './server-places';

const MOST_TOOLS = 5;

/** The hover on a server's key, as Markdown. */
export function hoverText(place: ServerPlace, report: Report, now: number): string {
  const { row, source } = place;
  const isUsed = isActive(source.status);
  const step = isUsed ? nextStep(row) : null;
  const links = [action('Show in Context Budget', 'showPanel', row.id), ...(step ? [step] : [])];
  const sections = [
    `**${literalMarkdown(source.name)}** · ${literalMarkdown(summarize(place, report))}`,
    // The cause of a failure is in the same hover already, as a diagnostic.
    source.problem &&
      !['failed', 'needs_auth', 'shadowed'].includes(source.status) &&
      literalMarkdown(source.problem.message),
    isUsed && heaviestTools(place),
    isUsed && row.notes.map(literalMarkdown).join('  \n'),
    isUsed && row.cost && literalMarkdown(provenance(row, report, now)),
    links.map(markdownLink).join(' · '),
  ];
  return sections.filter(Boolean).join('\n\n');
}

function heaviestTools(place: ServerPlace): string {
  const { cost, sources } = place.row;
  if (!cost) return '';
  const tools = cost.tools.filter(isSent).sort((a, b) => b.tokens - a.tokens);
  const rest = tools.slice(MOST_TOOLS);
  const lines = [
    ...tools
      .slice(0, MOST_TOOLS)
      .map((tool) =>
        line(literalMarkdown(tool.name), tool.tokens, tool.descriptionTokens, tool.schemaTokens),
      ),
    ...(rest.length > 0
      ? [
          line(
            `_${plural(rest.length, 'other tool')}_`,
            sum(rest, (tool) => tool.tokens),
          ),
        ]
      : []),
    ...(cost.instructionsTokens > 0 ? [line('_instructions_', cost.instructionsTokens)] : []),
  ];
  if (lines.length === 0) return '';
  const heading = isCountedHere(place)
    ? 'Heaviest tools'
    : `Heaviest in ${literalMarkdown(sources[0]?.clientName ?? '')}`;
  return [
    `| ${heading} | ${COLUMN_GAP}Tokens | ${COLUMN_GAP}Description | ${COLUMN_GAP}Schema |`,
    '|:--|--:|--:|--:|',
    ...lines,
  ].join('\n');
}

function line(name: string, ...counts: number[]): string {
  return `| ${name} | ${counts.map(formatCount).join(' | ')} |`;
}

function provenance(row: ServerRow, report: Report, now: number): string {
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
