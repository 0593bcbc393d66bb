/** Where a text names every value of an enum, one after another and with nothing said about any. */
export interface ValueList {
  start: number;
  end: number;
  /** Whether quotes or a lead-in such as "one of" mark the words as values, and not as plain prose. */
  marked: boolean;
}

interface Word {
  text: string;
  start: number;
  end: number;
}

const WORD = /[\p{L}\p{N}]+/gu;
const MOST_WORDS_IN_A_VALUE = 8;
const BETWEEN_VALUES = /^[\s,;|/*'"`“”‘’、，-]*(?:(?:or|and)[\s'"`“‘*]+)?$/i;
const QUOTE = /['"`“”‘’]/;
const LEAD_IN =
  /(?:\b(?:(?:must be |can be )?(?:one of|either)|can be|(?:the )?(?:(?:valid|possible|allowed|available|supported) )?(?:values|options|choices)(?: are| include)?):?|[:([])[\s-]*$/i;
const LONGEST_LEAD_IN = 40;

export function findValueList(text: string, values: readonly string[]): ValueList | null {
  const lowerCase = text.toLowerCase();
  if (values.length < 2 || !values.slice(0, 2).every((value) => lowerCase.includes(value.toLowerCase())))
    return null;
  const wanted = new Set(values.map((value) => keyOf(wordsIn(value))));
  if (wanted.size < values.length) return null;

  let run = { start: 0, end: 0, seen: new Set<string>() };
  for (const { text: value, start, end } of mentions(wordsIn(text), wanted)) {
    const continues = run.seen.size > 0 && BETWEEN_VALUES.test(text.slice(run.end, start));
    run = continues ? { ...run, end } : { start, end, seen: new Set() };
    if (run.seen.add(value).size === wanted.size) return withFraming(text, run.start, end);
  }
  return null;
}

/** Takes the longest value at each place, so that "ultra-fast" is not also "fast". */
function* mentions(words: readonly Word[], wanted: ReadonlySet<string>): Generator<Word> {
  let covered = 0;
  const firstWords = new Set([...wanted].map((value) => value.split(' ', 1).join('')));
  for (const [index, { text: first, start }] of words.entries()) {
    if (start < covered || !firstWords.has(first)) continue;
    let phrase = '';
    let longest: Word | null = null;
    for (const { text, end } of words.slice(index, index + MOST_WORDS_IN_A_VALUE)) {
      phrase += phrase ? ` ${text}` : text;
      if (wanted.has(phrase)) longest = { text: phrase, start, end };
    }
    if (!longest) continue;
    covered = longest.end;
    yield longest;
  }
}

function withFraming(text: string, first: number, last: number): ValueList {
  const quoted = QUOTE.test(text.charAt(first - 1)) && QUOTE.test(text.charAt(last));
  const [start, end] = quoted ? [first - 1, last + 1] : [first, last];
  const leadIn = LEAD_IN.exec(text.slice(Math.max(0, start - LONGEST_LEAD_IN), start))?.[0] ?? '';
  const closesBracket = /^[([]/.test(leadIn) && /[)\]]/.test(text.charAt(end));
  return { start: start - leadIn.length, end: end + Number(closesBracket), marked: quoted || leadIn !== '' };
}

function wordsIn(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    text: word.toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}

function keyOf(words: readonly Word[]): string {
  return words.map(({ text }) => text).join(' ');
}
