// Fixed to English digits and separators, so that a report reads the same on every machine.
import type { CountBasis } from './basis';

/** `38,738` */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `912`, `38.7k`, `200k`, `1m` */
export function formatCompact(count: number): string {
  const size = Math.abs(count);
  if (size < 1_000) return String(count);
  if (size < 999_500) return `${Number((count / 1_000).toFixed(size < 99_950 ? 1 : 0))}k`;
  return `${Number((count / 1_000_000).toFixed(1))}m`;
}

/** `19%`, `4.5%`, `<0.1%` */
export function formatShare(share: number): string {
  const percent = share * 100;
  if (percent > 0 && percent < 0.1) return '<0.1%';
  return `${Number(percent.toFixed(percent < 10 ? 1 : 0))}%`;
}

/** `+2,094`, `-1,023`, `0` */
function formatDelta(delta: number): string {
  return `${delta > 0 ? '+' : ''}${formatCount(delta)}`;
}

/** `1 tool`, `1,200 tools` */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b and c`, or `a, b, c and 4 more` beyond `most`. */
export function formatList(items: readonly string[], most = 3): string {
  const shown =
    items.length > most ? [...items.slice(0, most), `${formatCount(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1) ?? ''}`;
}

const AGE_UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** `just now`, `3 hours ago` */
export function formatAge(at: number, now: number): string {
  const unit = AGE_UNITS.find(([, length]) => now - at >= length);
  return unit ? `${plural(Math.floor((now - at) / unit[1]), unit[0])} ago` : 'just now';
}

// Control codes move a terminal's cursor, and direction marks reorder the text around them.
const UNPRINTABLE = /[\p{Cc}\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

/** A stranger's text on one line, with nothing in it that a terminal or a layout would act on. */
export function plainLine(text: string): string {
  return text.replace(/[\t\n\r\u2028\u2029]+/g, ' ').replace(UNPRINTABLE, '\ufffd');
}

/** A stranger's text as literal Markdown: no links, images, HTML, table breaks, mentions or `$(icons)`. */
export function escapeMarkdown(text: string): string {
  return (
    plainLine(text)
      .replace(/[\\`*_{}[\]()<>#+!|~&$]/g, '\\$&')
      // Bare addresses, mentions, `#12` and `:emoji:` are linked even when escaped, so a zero-width space breaks them.
      .replace(/(?<=:)(?=\/\/|[\w\\+-]+:)|(?<=\bwww)(?=\.)|(?<=@)(?=\w)|(?<=#)(?=\d)/gi, '\u200b')
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Writes numbers of tokens. */
export interface TokenFormat {
  /** `33,300` */
  count: (tokens: number) => string;
  /** `≈33,300`, for a figure that stands alone. An exact count has the mark only if it is `approximate`. */
  marked: (tokens: number, approximate?: boolean) => string;
  /** `≈33,300 tokens` */
  words: (tokens: number, approximate?: boolean) => string;
  /** `+2,090` */
  delta: (tokens: number) => string;
}

/** A count in a model's tokens is an estimate, so it is marked, and rounded to three digits. */
export function tokenFormat({ model }: Pick<CountBasis, 'model'>): TokenFormat {
  const round = (tokens: number): number => (model ? Number(tokens.toPrecision(3)) : tokens);
  const markOf = (tokens: number, approximate = false): string =>
    (model && tokens !== 0) || approximate ? '≈' : '';
  return {
    count: (tokens) => formatCount(round(tokens)),
    marked: (tokens, approximate) => markOf(tokens, approximate) + formatCount(round(tokens)),
    words: (tokens, approximate) => markOf(tokens, approximate) + plural(round(tokens), 'token'),
    delta: (tokens) => formatDelta(round(tokens)),
  };
}

/** One word for a POSIX shell. */
export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
