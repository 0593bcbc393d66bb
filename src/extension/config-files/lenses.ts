import { isSent } from '../../model/cost';
import { formatCount, formatShare, plural } from '../../model/format';
import type { Report } from '../../model/report';
import { figureOf, isActive } from '../../model/totals';
import { describeGrowth, FIGURE_LABELS, STATUS_LABELS } from '../../model/wording';
import { type Action, action, nextStep } from '../ui/commands';
import { isCountedHere, type ServerPlace } from './server-places';

/** What stands above a server's line: its cost or status, its latest change, and the next step. */
export function lensesOf(place: ServerPlace, report: Report): Action[] {
  const { row, source } = place;
  const summary = action(summarize(place, report), 'showPanel', row.id);
  if (!isActive(source.status)) return [summary];
  const growth = row.growth && action(describeGrowth(row.growth), 'showChanges', row.id);
  return [summary, growth, nextStep(row)].filter((lens) => lens !== null);
}

/** `1,524 tokens · 0.8% · 14 tools`, in the entry's own client. */
export function summarize(place: ServerPlace, report: Report): string {
  const { row, source } = place;
  const { tokens, upFront } = source;
  if (row.weighing && isActive(source.status)) return 'Weighing…';
  if (tokens === null || upFront === null) return STATUS_LABELS[source.status];

  const figure = report.clients.find(({ id }) => id === source.client)?.figure ?? report.figure;
  const other = figure === 'loaded' ? 'up-front' : 'loaded';
  const leading = figureOf({ tokens, upFront }, figure);
  const differ = tokens !== upFront;
  const where = source.client === report.client ? '' : ` in ${source.clientName}`;
  const parts = [
    `${row.cost?.approximate ? '~' : ''}${plural(leading, 'token')}${differ ? ` ${FIGURE_LABELS[figure]}` : ''}${where}`,
    formatShare(leading / report.window),
    differ && `${formatCount(figureOf({ tokens, upFront }, other))} ${FIGURE_LABELS[other]}`,
    isCountedHere(place) && countTools(place),
  ];
  return parts.filter(Boolean).join(' · ');
}

function countTools({ row }: ServerPlace): string {
  const tools = row.cost?.tools ?? [];
  const sent = tools.filter(isSent).length;
  return `${sent < tools.length ? `${formatCount(sent)} of ` : ''}${plural(tools.length, 'tool')}`;
}
