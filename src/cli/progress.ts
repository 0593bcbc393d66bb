import { clip } from '../core/formats/sections/outline';
import { formatList, plainLine, tokenFormat } from '../model/format';
import type { ServerRow } from '../model/report';
import { STATUS_LABELS } from '../model/wording';
import { output } from './output';

export interface Progress {
  update: (rows: ServerRow[]) => void;
  clear: () => void;
}

/** Each result is shown as it comes, so that a slow server holds up no other. */
export function showProgress(): Progress {
  const start = Date.now();
  const shown = new Set<string>();
  const newResults = (rows: ServerRow[]): string[] =>
    rows
      .filter(({ id, weighedAt }) => (weighedAt ?? 0) >= start && !shown.has(id) && shown.add(id))
      .map(describeResult);
  if (process.stderr.isTTY && process.env.TERM !== 'dumb') return liveProgress(newResults);
  return {
    update: (rows) => newResults(rows).forEach((line) => output.stderr(`${line}\n`)),
    clear: () => undefined,
  };
}

/** A block that is redrawn in place, and that makes way for the report. */
function liveProgress(newResults: (rows: ServerRow[]) => string[]): Progress {
  const results: string[] = [];
  let height = 0;
  const draw = (lines: string[]): void => {
    const erase = height > 0 ? `\r\x1b[${height}A\x1b[J` : '';
    // With wrapping off, a line is one row whatever its width, so the next erase is exact.
    output.stderr(erase + lines.map((line) => `\x1b[?7l${line}\x1b[?7h\n`).join(''));
    height = lines.length;
  };
  return {
    update(rows) {
      results.push(...newResults(rows));
      const waiting = rows.filter(({ weighing }) => weighing).map(({ id }) => plainLine(id));
      const status = waiting.length > 0 ? [`Weighing ${formatList(waiting)}…`] : [];
      draw([...results, ...status].slice(-Math.max(1, (process.stderr.rows || 24) - 2)));
    },
    clear: () => draw([]),
  };
}

function describeResult({ id, tokens, status, model }: ServerRow): string {
  return `${plainLine(clip(id, 60))}: ${tokens === null ? STATUS_LABELS[status].toLowerCase() : tokenFormat({ model }).words(tokens)}`;
}
