import { formatCount, formatShare, tokenFormat } from '../../../model/format';
import type { Report, ServerRow } from '../../../model/report';
import { figureOf, isActive, isUnknown, sum, tally } from '../../../model/totals';
import { statusLabel } from '../../../model/wording';
import { leadsWithClients } from '../../../model/verdict';
import { isSumOfClients } from './clients';
import { gridOf, type GridRow, type Section } from './outline';

interface Counts {
  tokens: number;
  upFront: number;
}

/** Servers and once-per-request lines add up to the total. A part is included in the row above it. */
export function serverSection(report: Report): Section {
  const { total, servers: tallies, defers } = tally(report);
  const columns = columnsFor(report, total.upFront !== total.tokens);
  const heaviest = [...tallies.values()].reduce(
    (most, counts) => Math.max(most, figureOf(counts, report.figure)),
    1,
  );

  const rows = report.servers
    .filter((row) => row.inView)
    .flatMap((row): GridRow[] => {
      const counts = tallies.get(row.id);
      if (!counts) return [unmeasuredRow(row)];
      const figures = columns.figures(counts.tools.length, counts, row.cost?.approximate);
      return [
        { name: row.id, figures, bar: figureOf(counts, report.figure) / heaviest },
        ...partRow(report, 'instructions', counts.instructionsTokens),
      ];
    });
  const section = (): Section => ({
    title: 'Servers',
    blocks: gridOf(['Server', ...columns.headings], rows),
  });
  if (rows.length === 0 || isSumOfClients(report)) return section();

  const upFrontOverhead = total.upFront - sum([...tallies.values()], (counts) => counts.upFront);
  const overhead = { tokens: total.overheadTokens, upFront: defers ? upFrontOverhead : total.overheadTokens };
  if (overhead.tokens !== 0 || overhead.upFront !== 0) {
    rows.push({ name: 'Once per request', figures: columns.figures(null, overhead) });
  }
  rows.push({
    name: total.complete || isUnknown(total) ? 'Total' : 'Total (partial)',
    figures: isUnknown(total) ? 'Unknown' : columns.figures(total.tools, total, total.approximate),
    role: 'total',
  });
  const wrappers = sum([...tallies.values()], (counts) => counts.overheadTokens);
  rows.push(...partRow(report, report.method === 'client' ? 'server wrappers' : 'array remainder', wrappers));
  return section();
}

function columnsFor(
  report: Report,
  showsBoth: boolean,
): {
  headings: string[];
  figures: (tools: number | null, counts: Counts, approximate?: boolean) => string[];
} {
  const format = tokenFormat(report);
  // Where the clients lead, each has a window of its own.
  const hasShare = !leadsWithClients(report);
  const unit = hasShare ? 'Tokens' : (report.model?.name ?? report.encoding);
  return {
    headings: ['Tools', ...(showsBoth ? ['Loaded', 'Up front'] : [unit]), ...(hasShare ? ['Window'] : [])],
    figures: (tools, counts, approximate) => [
      tools === null ? '' : formatCount(tools),
      ...(showsBoth ? [counts.tokens, counts.upFront] : [counts.tokens]).map((count) =>
        format.marked(count, approximate),
      ),
      ...(hasShare ? [shareCell(figureOf(counts, report.figure) / report.window)] : []),
    ],
  };
}

function unmeasuredRow(row: ServerRow): GridRow {
  const { id, status } = row;
  const tone = status === 'failed' ? 'bad' : 'caution';
  return { name: id, figures: statusLabel(row), tone: isActive(status) ? tone : 'muted' };
}

function partRow(report: Report, name: string, tokens: number): GridRow[] {
  return tokens === 0 ? [] : [{ name, figures: ['', tokenFormat(report).count(tokens)], role: 'part' }];
}

/** Always one decimal, so that the points line up. */
function shareCell(share: number): string {
  return share < 0.001 ? formatShare(share) : `${(share * 100).toFixed(1)}%`;
}
