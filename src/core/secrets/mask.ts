import { isObject, type Json } from '../../model/json';
import type { Snapshot } from '../../model/snapshot';
import { findKeys, occurrences, type Span } from './find-keys';
import { looksRandom } from './recognize';
import { SHORTEST_SECRET, type Secrets } from './secrets';

const MASK = '***';
/** A shorter password is masked only where it stands alone, or it would take letters out of every other word. */
const SHORTEST_INSIDE_A_WORD = 4;
/** A tool without these could no longer be read, and they tell nothing of a password that happens to be one. */
const STRUCTURE = new Set(
  'name description inputSchema type properties required items enum object array string number integer boolean'.split(
    ' ',
  ),
);
/** What follows a name and a colon in `API_KEY: required` and `Missing key: GITHUB_TOKEN`. */
const PROSE = /^(?:[A-Z]?[a-z]+|[A-Z]+(?:_[A-Z]+)+)\.?$/;

/** For what a server or the system said. Keys that we never knew of go too, where the text gives them away. */
export function maskMessage(text: string, { values, short }: Secrets): string {
  const found = findKeys(text).filter(
    ([start, end]) =>
      text[end] === '@' || (end - start >= SHORTEST_SECRET && !PROSE.test(text.slice(start, end))),
  );
  return maskSpans(text, [...spansOf(text, [...values, ...short]), ...found]);
}

/** Only known keys go: an example key in a description is part of what is weighed. */
export function maskToolText(text: string, { keys }: Secrets): string {
  return maskSpans(text, spansOf(text, keys));
}

/** Whether a name has lost a secret, so that it is not the one that a client knows. */
export function isMasked(name: string): boolean {
  return name.includes(MASK);
}

/** For a config file or a diff of one, which may hold the keys of any entry. No line is added or lost. */
export function maskConfigText(text: string, values: readonly string[]): string {
  const random = [...text.matchAll(/[\w+/=.~-]{16,}/g)]
    .filter(([word]) => looksRandom(word))
    .map(({ 0: word, index }): Span => [index, index + word.length]);
  const oneLiners = values.filter((value) => !value.includes('\n'));
  return maskSpans(text, [...spansOf(text, oneLiners), ...findKeys(text), ...random]);
}

/** The same object when there was nothing to mask. Otherwise every untouched tool still keeps its identity. */
export function maskSnapshot(snapshot: Snapshot, secrets: Secrets): Snapshot {
  if (secrets.keys.length === 0) return snapshot;
  const mask = <Value extends Json>(value: Value): Value => maskJson(value, secrets) as Value;
  const masked = { ...snapshot, tools: mask(snapshot.tools) };
  if (snapshot.serverInfo) masked.serverInfo = mask(snapshot.serverInfo);
  if (snapshot.serverCapabilities) masked.serverCapabilities = mask(snapshot.serverCapabilities);
  if (snapshot.instructions) masked.instructions = mask(snapshot.instructions);
  if (snapshot.uncountedTools) masked.uncountedTools = mask(snapshot.uncountedTools);
  const isSame = (Object.keys(masked) as (keyof Snapshot)[]).every((key) => masked[key] === snapshot[key]);
  return isSame ? snapshot : masked;
}

export function spansOf(text: string, values: readonly string[]): Span[] {
  const isAlone = ([start, end]: Span): boolean =>
    !/[\p{L}\d]/u.test(text.charAt(start - 1) + text.charAt(end));
  return values.flatMap((value) =>
    occurrences(text, value).filter((span) => value.length >= SHORTEST_INSIDE_A_WORD || isAlone(span)),
  );
}

/** Spans that overlap or touch become one mask, so that no end of a secret is left showing. */
export function maskSpans(text: string, spans: readonly Span[]): string {
  let masked = '';
  let done = -1;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (start === end) continue;
    if (start > done) masked += text.slice(Math.max(done, 0), start) + MASK;
    done = Math.max(done, end);
  }
  return done < 0 ? text : masked + text.slice(done);
}

function maskJson(value: Json, secrets: Secrets): Json {
  if (typeof value === 'string') return maskString(value, secrets);
  if (Array.isArray(value)) {
    const items = value.map((item) => maskJson(item, secrets));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(
    ([key, item]) => [maskString(key, secrets), item && maskJson(item, secrets)] as const,
  );
  const isSame = entries.every(([key, item]) => Object.hasOwn(value, key) && value[key] === item);
  return isSame ? value : Object.fromEntries(entries);
}

/** Nearly every string of a long list is clean, and this finds that out without allocating. */
function maskString(text: string, secrets: Secrets): string {
  const isClean = !secrets.keys.some((key) => text.includes(key)) || STRUCTURE.has(text);
  return isClean ? text : maskToolText(text, secrets);
}
