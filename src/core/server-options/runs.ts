// Takes an option's words out of a list, such as the arguments or a URL's query, and puts them back where they were.
import { type Json, stringsOf, valueAt } from '../../model/json';

export interface Range {
  start: number;
  end: number;
}

/**
 * Each run of the option's words, and the names of the flags or keys that follow it. An index would no longer
 * hold once the user has edited the list, and could put the words between another flag and its value.
 */
export function recordRuns(list: readonly string[], ranges: readonly Range[]): Json {
  return runsOf(ranges).map(({ start, end }) => ({
    words: list.slice(start, end),
    before: list
      .slice(end)
      .flatMap((word, index) => (isWithin(ranges, end + index) ? [] : (nameOf(word) ?? []))),
  }));
}

/** The list with `words` in place of the first range, or at its end, and without the other ranges. */
export function replaceRanges(
  list: readonly string[],
  ranges: readonly Range[],
  words: readonly string[],
): string[] {
  const rest = list.filter((_, index) => !isWithin(ranges, index));
  return rest.toSpliced(ranges[0]?.start ?? rest.length, 0, ...words);
}

/** The list with what `recordRuns` saw in place of the ranges. Nothing goes before the index `from`. */
export function restoreRuns(
  list: readonly string[],
  ranges: readonly Range[],
  record: Json | undefined,
  from: number,
): string[] {
  const runs = Array.isArray(record) ? record : [];
  let restored = replaceRanges(list, ranges, []);
  let earliest = from;
  for (const run of runs) {
    const [words, before] = [stringsOf(valueAt(run, ['words'])), stringsOf(valueAt(run, ['before']))];
    const next = restored.findIndex(
      (word, index) => index >= earliest && before.includes(nameOf(word) ?? ''),
    );
    const inPlace = run === runs[0] ? ranges[0]?.start : undefined;
    const at = inPlace ?? (next < 0 ? restored.length : next);
    restored = restored.toSpliced(at, 0, ...words);
    earliest = at + words.length;
  }
  return restored;
}

function runsOf(ranges: readonly Range[]): Range[] {
  const runs: Range[] = [];
  for (const { start, end } of ranges) {
    const last = runs.at(-1);
    if (last?.end === start) last.end = end;
    else runs.push({ start, end });
  }
  return runs;
}

function isWithin(ranges: readonly Range[], index: number): boolean {
  return ranges.some(({ start, end }) => index >= start && index < end);
}

/** Of `--name`, `-n` or `name=value`. A value is never taken, as it may be a secret and the record is stored. */
function nameOf(word: string): string | undefined {
  return /^(?:--[a-z][a-zA-Z-]*(?==|$)|-[a-z]$|[a-z_]+(?==[^=]))/.exec(word)?.[0];
}
