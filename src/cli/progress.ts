import { clip } from '../core/formats/sections/outline';
import { formatList, plainLine, plural } from '../model/format';
import type { ServerRow } from '../model/report';
import { STATUS_LABELS } from '../model/wording';
import { output } from './output';

export interface Progress {
  /** `finished` is the id of the server whose result has just come. */
  update: (rows: ServerRow[], finished: string | null) => void;
  clear: () => void;
}

/** Each result is shown as it comes, so that a slow server holds up no other. */
export function showProgress(): Progress {
  return process.stderr.isTTY && process.env.TERM !== 'dumb' ? liveProgress() : loggedProgress();
}

function loggedProgress(): Progress {
  return {
    update(rows, finished) {
      const row = rows.find(({ id }) => id === finished);
      if (row) output.stderr(`${describeResult(row)}\n`);
    },
    clear: () => undefined,
  };
}

/** A block that is redrawn in place, and that makes way for the report. */
function liveProgress(): Progress {
  const results: string[] = [];
  let height = 0;
  const draw = (lines: string[]): void => {
    const erase = height > 0 ? `\r\x1b[${height}A\x1b[J` : '';
    // With wrapping off, a line is one row whatever its width, so the next erase is exact.
    output.stderr(erase + lines.map((line) => `\x1b[?7l${line}\x1b[?7h\n`).join(''));
    height = lines.length;
  };
  return {
    update(rows, finished) {
      const row = rows.find(({ id }) => id === finished);
      if (row) results.push(describeResult(row));
      const waiting = rows.filter(({ weighing }) => weighing).map(({ id }) => plainLine(id));
      const status = waiting.length > 0 ? [`Weighing ${formatList(waiting)}…`] : [];
      draw([...results, ...status].slice(-Math.max(1, (process.stderr.rows || 24) - 2)));
    },
    clear: () => draw([]),
  };
}

function describeResult({ id, tokens, status }: ServerRow): string {
  return `${plainLine(clip(id, 60))}: ${tokens === null ? STATUS_LABELS[status].toLowerCase() : plural(tokens, 'token')}`;
}
