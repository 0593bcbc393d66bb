import { formatCount, formatShare } from '../../../model/format';
import type { Report, ServerRow, Total } from '../../../model/report';
import { figureOf, isActive, isUnknown, sum, tally } from '../../../model/totals';
import { STATUS_LABELS } from '../../../model/wording';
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
      const figures = columns.figures(counts.tools.length, counts, row.cost?.approximate ? '≈' : '');
      return [
        { name: row.id, figures, bar: figureOf(counts, report.figure) / heaviest },
        ...partRow('instructions', counts.instructionsTokens),
      ];
    });
  if (rows.length === 0) return { blocks: [] };

  const upFrontOverhead = total.upFront - sum([...tallies.values()], (counts) => counts.upFront);
  const overhead = { tokens: total.overheadTokens, upFront: defers ? upFrontOverhead : total.overheadTokens };
  if (overhead.tokens !== 0 || overhead.upFront !== 0) {
    rows.push({ name: 'Once per request', figures: columns.figures(null, overhead, '') });
  }
  rows.push({
    name: total.complete || isUnknown(total) ? 'Total' : 'Total (partial)',
    figures: columns.total(total),
    role: 'total',
  });
  const wrappers = sum([...tallies.values()], (counts) => counts.overheadTokens);
  rows.push(...partRow(report.method === 'client' ? 'server wrappers' : 'array remainder', wrappers));
  return { title: 'Servers', blocks: gridOf(['Server', ...columns.headings], rows) };
}

/** Each client has a context of its own. One line would only repeat the total, unless its rules differ. */
export function clientSection(report: Report): Section {
  const clients = report.clients.filter((client) => report.clients.length > 1 || client.id !== report.client);
  const columns = columnsFor(
    report,
    clients.some((client) => client.upFront !== client.tokens),
  );
  const rows = clients.map((client): GridRow => {
    const marks = [...(client.provenance ? [] : ['generic']), ...(client.complete ? [] : ['partial'])];
    const name = marks.length > 0 ? `${client.name} (${marks.join(', ')})` : client.name;
    return { name, figures: columns.total(client) };
  });
  return { title: 'What each client sends', blocks: gridOf(['As sent by', ...columns.headings], rows) };
}

function columnsFor(
  report: Report,
  showsBoth: boolean,
): {
  headings: string[];
  figures: (tools: number | null, counts: Counts, mark: string) => string[];
  total: (total: Total) => GridRow['figures'];
} {
  const figures = (tools: number | null, counts: Counts, mark: string, share?: number): string[] => [
    tools === null ? '' : formatCount(tools),
    ...(showsBoth ? [counts.tokens, counts.upFront] : [counts.tokens]).map(
      (count) => mark + formatCount(count),
    ),
    shareCell(share ?? figureOf(counts, report.figure) / report.window),
  ];
  return {
    headings: ['Tools', ...(showsBoth ? ['Loaded', 'Up front'] : ['Tokens']), 'Window'],
    figures,
    total: (total) =>
      isUnknown(total) ? 'Unknown' : figures(total.tools, total, total.approximate ? '≈' : '', total.share),
  };
}

function unmeasuredRow({ id, status }: ServerRow): GridRow {
  const tone = status === 'failed' ? 'bad' : 'caution';
  return { name: id, figures: STATUS_LABELS[status], tone: isActive(status) ? tone : 'muted' };
}

function partRow(name: string, tokens: number): GridRow[] {
  return tokens === 0 ? [] : [{ name, figures: ['', formatCount(tokens)], role: 'part' }];
}

/** Always one decimal, so that the points line up. */
function shareCell(share: number): string {
  return share < 0.001 ? formatShare(share) : `${(share * 100).toFixed(1)}%`;
}
