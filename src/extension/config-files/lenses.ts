import { describeCalls } from '../../model/describe-usage';
import { formatCount, formatShare, plural, tokenFormat } from '../../model/format';
import type { EntryDetail, Report } from '../../model/report';
import { describeSignIn } from '../../model/sign-in';
import { figureOf, isActive } from '../../model/totals';
import { describeGrowth, FIGURE_LABELS, statusLabel } from '../../model/wording';
import { type Action, action, stepsFor } from '../ui/commands';
import { basisOf, type ServerPlace } from './server-places';

/** What stands above a server's line: its cost or status, its calls, its latest change, and the next step. */
export function lensesOf(place: ServerPlace, report: Report): Action[] {
  const { row, source, detail } = place;
  const summary = action(summarize(place, report), 'showPanel', row.id);
  const growth = detail?.growth ? [action(describeGrowth(detail.growth), 'showChanges', row.id)] : [];
  const use =
    detail?.use && !row.weighing ? [action(describeCalls(detail.use, Date.now()), 'showPanel', row.id)] : [];
  return [summary, ...use, ...growth, ...stepsFor(row, source)];
}

/** `1,524 tokens · 0.8% · 14 tools`, in the entry's own client. */
export function summarize(place: ServerPlace, report: Report): string {
  const { row, source, detail } = place;
  const { tokens, upFront } = source;
  if (row.weighing && isActive(source.status)) return 'Weighing…';
  if (tokens === null || upFront === null) return statusLabel(source);

  const basis = basisOf(place, report);
  const { figure, window } = basis;
  const format = tokenFormat(basis);
  const other = figure === 'loaded' ? 'up-front' : 'loaded';
  const leading = figureOf({ tokens, upFront }, figure);
  const differ = tokens !== upFront;
  const where = source.client === report.client ? '' : ` in ${source.clientName}`;
  const parts = [
    `${format.words(leading, detail?.approximate)}${differ ? ` ${FIGURE_LABELS[figure]}` : ''}${where}`,
    formatShare(leading / window),
    differ && `${format.marked(figureOf({ tokens, upFront }, other))} ${FIGURE_LABELS[other]}`,
    detail && countTools(detail),
    detail && describeSignIn(detail),
    detail?.origin === 'snapshot' && 'from its snapshot',
  ];
  return parts.filter(Boolean).join(' · ');
}

function countTools({ tools: { all, on } }: EntryDetail): string {
  return `${on < all ? `${formatCount(on)} of ` : ''}${plural(all, 'tool')}`;
}
