import {
  beginsLine,
  blanksAfter,
  blanksBefore,
  cutLine,
  indentAt,
  lineBreakBefore,
  lineStart,
  newlineAt,
} from './lines';
import { cut, insertion, type ListSplice, splice, type Span, type Splice } from './splice';

/** Members between brackets, separated by commas: an array or an object, in JSONC, TOML or YAML. */
export interface Sequence extends Span {
  members: Span[];
  comments: 'slash' | 'hash';
}

/** Writes the new members, which are put at this indentation, or within a line when it is null. */
export type Render = (indent: string | null) => string[];

/** When new members get lines of their own, although the sequence has none yet. */
export interface Layout {
  /** The file's step of indentation. */
  step: string;
  /** When the sequence is empty. */
  opens: boolean;
  /** When they would make the line too long. */
  wraps: boolean;
}

export const WITHIN_LINE: Layout = { step: '  ', opens: false, wraps: false };

const LINE_WIDTH = 100;

// Between members there is nothing but blanks, comments, commas and line ends.
const GAP_TOKENS = {
  slash: /\/\/[^\r\n]*|\/\*[^]*?\*\/|[,\r\n]/g,
  hash: /#[^\r\n]*|[,\r\n]/g,
};

/** Adds members at the end, laid out like the last one. */
export function append(text: string, sequence: Sequence, render: Render, layout: Layout): string {
  const last = sequence.members.at(-1);
  if (!last) return fill(text, sequence, render, layout);
  if (!beginsLine(text, last.start)) {
    const separator = separatorOf(text, sequence);
    const added = separator + render(null).join(separator);
    if (!layout.wraps || fits(text, last.end, added)) return splice(text, [insertion(last.end, added)]);
  }

  const tokens = tokensIn(text, sequence, last.end, sequence.end - 1);
  const isOnFirstLine = lineStart(text, last.start) <= sequence.start;
  const indent = indentAt(text, last.start) + (isOnFirstLine ? layout.step : '');
  const lines = render(indent)
    .map((member) => newlineAt(text, last.start) + indent + member)
    .join(',');
  // A trailing comma that stands apart from its member stays behind them all.
  if (tokens.some(({ token, at }) => token === ',' && at > last.end))
    return splice(text, [insertion(last.end, `,${lines}`)]);
  // A comment at the end of the last member's line stays with that member.
  const final = tokens.at(-1);
  const at = tokens.find(isLineBreak)?.at ?? (final ? final.at + final.token.length : last.end);
  return splice(
    text,
    text[last.end] === ',' ? [insertion(at, `${lines},`)] : [insertion(last.end, ','), insertion(at, lines)],
  );
}

/** Makes a splice whose items are written out. It never wraps, since a long line has to come back as it was. */
export function replace(text: string, sequence: Sequence, change: ListSplice, layout: Layout): string {
  const { start, count, items } = change;
  const end = start + count;
  const resized =
    items.length > count
      ? insert(text, sequence, end, items.slice(count), { ...layout, wraps: false })
      : remove(text, sequence, (index) => index >= start + items.length && index < end);
  return overwrite(resized, sequence.members, change);
}

/** Puts items in the place of members, as far as there are both. Resizing moves none of those, so it can come first. */
export function overwrite(
  text: string,
  members: readonly Span[],
  { start, count, items }: ListSplice,
): string {
  return splice(
    text,
    items.slice(0, count).flatMap((item, index) => {
      const member = members[start + index];
      return member ? [{ ...member, text: item }] : [];
    }),
  );
}

function insert(text: string, sequence: Sequence, index: number, items: string[], layout: Layout): string {
  const next = sequence.members[index];
  if (!next) return append(text, sequence, () => items, layout);
  if (!beginsLine(text, next.start)) {
    const separator = separatorOf(text, sequence);
    return splice(text, [insertion(next.start, items.join(separator) + separator)]);
  }
  // A comment above the next member stays with it, and so does one beside the member before.
  const tokens = tokensIn(text, sequence, sequence.members[index - 1]?.end ?? sequence.start + 1, next.start);
  const at = tokens.slice(tokens.findIndex(({ token }) => token === ',') + 1).find(isLineBreak)?.at;
  const lead = newlineAt(text, next.start) + indentAt(text, next.start);
  return splice(text, [insertion(at ?? next.start, items.map((item) => `${lead}${item},`).join(''))]);
}

function separatorOf(text: string, { members: [first, second] }: Sequence): string {
  return first && second && text.slice(first.end, second.start) === ',' ? ',' : ', ';
}

function fits(text: string, at: number, added: string): boolean {
  return at - lineStart(text, at) + added.length < LINE_WIDTH;
}

/** Removes members with their commas, and no comment. It undoes `append`. */
export function remove(text: string, sequence: Sequence, isDoomed: (index: number) => boolean): string {
  const { members, start, end } = sequence;
  if (!members.some((_, index) => isDoomed(index))) return text;
  const gaps = members.map((member, index) =>
    tokensIn(text, sequence, member.end, members[index + 1]?.start ?? end - 1),
  );
  const commas = gaps.map((gap) => gap.find(({ token }) => token === ',')?.at);
  const lastKept = members.findLastIndex((_, index) => !isDoomed(index));
  if (lastKept === -1 && !hasComment(text, sequence)) return splice(text, [cut(start + 1, end - 1)]);

  const doomedCommas = commasToCut(members, commas, isDoomed, lastKept);

  // The closing bracket can move up to the last member kept, unless a comment on the way would swallow it.
  const way =
    lastKept === -1
      ? [tokensIn(text, sequence, start + 1, members[0]?.start ?? end), ...gaps]
      : gaps.slice(lastKept);
  const canClose = !way
    .slice(0, -1)
    .flat()
    .some((token) => token.at > (commas[lastKept] ?? 0) && isLineComment(token));
  // Members that go from the end of a line take the blanks before them, and others those after them.
  const runEnds = members.map(() => true);
  for (let index = lastKept - 1; index >= 0; index--) {
    const isJoined = gaps[index]?.every(({ token }) => token === ',');
    runEnds[index] = !isJoined || (isDoomed(index + 1) && runEnds[index + 1] === true);
  }
  const cuts = members.flatMap((member, index): Splice[] => {
    const comma = doomedCommas[index];
    const commaCut = comma === undefined ? [] : [cut(comma, comma + 1)];
    if (!isDoomed(index)) return commaCut;
    const span = {
      start: member.start,
      end: comma === blanksAfter(text, member.end) ? comma + 1 : member.end,
    };
    const keepsComma = comma === undefined && commas[index] !== undefined;
    const isClosed = keepsComma || /[\]}]/.test(text.charAt(blanksAfter(text, span.end)));
    return [cutMember(text, span, index > 0 && runEnds[index] === true, canClose && isClosed), ...commaCut];
  });
  return splice(text, cuts);
}

/** A comma goes with its member. The member that comes last afterwards ends as the last one did. */
function commasToCut(
  members: readonly Span[],
  commas: readonly (number | undefined)[],
  isDoomed: (index: number) => boolean,
  lastKept: number,
): (number | undefined)[] {
  const doomed = commas.map((comma, index) => (isDoomed(index) ? comma : undefined));
  const last = members.length - 1;
  if (lastKept === -1 || lastKept === last) return doomed;
  const isSnug = (index: number): boolean => commas[index] === members[index]?.end;
  const endsLoosely = commas[last] === undefined || (!isSnug(last) && isSnug(lastKept));
  return endsLoosely ? doomed.with(lastKept, commas[lastKept]).with(last, undefined) : doomed;
}

function hasComment(text: string, sequence: Sequence): boolean {
  const { members, start, end } = sequence;
  return [start + 1, ...members.map((member) => member.end)].some((from, index) =>
    tokensIn(text, sequence, from, members[index]?.start ?? end - 1).some(isComment),
  );
}

function fill(text: string, sequence: Sequence, render: Render, layout: Layout): string {
  const inside = sequence.start + 1;
  const tokens = tokensIn(text, sequence, inside, sequence.end - 1);
  const lineBreak = tokens.find(isLineBreak);
  const added = render(null).join(', ');
  const opens = layout.opens || (layout.wraps && !fits(text, inside, added));
  if (!lineBreak && (!opens || tokens.length > 0)) {
    const at = tokens.length > 0 ? sequence.end - 1 : inside;
    return splice(text, [insertion(at, text.startsWith('{}', sequence.start) ? ` ${added} ` : added)]);
  }
  const margin = indentAt(text, sequence.start);
  const indent = margin + layout.step;
  const newline = newlineAt(text, sequence.start);
  const lines = render(indent)
    .map((member) => newline + indent + member)
    .join(',');
  return splice(text, [
    lineBreak ? insertion(lineBreak.at, lines) : insertion(inside, lines + newline + margin),
  ]);
}

function cutMember(text: string, span: Span, isTail: boolean, closesUp: boolean): Splice {
  if (!beginsLine(text, span.start)) {
    // In YAML a comment needs the blank in front of it.
    return isTail || text[blanksAfter(text, span.end)] === '#'
      ? cut(blanksBefore(text, span.start), span.end)
      : cut(span.start, blanksAfter(text, span.end));
  }
  return closesUp ? cut(lineBreakBefore(text, span.start), span.end) : cutLine(text, span);
}

interface Token {
  token: string;
  at: number;
}

function tokensIn(text: string, { comments }: Sequence, from: number, to: number): Token[] {
  const found = text.slice(from, to).matchAll(GAP_TOKENS[comments]);
  return [...found].map((match) => ({ token: match[0], at: from + match.index }));
}

function isLineBreak({ token }: Token): boolean {
  return token === '\n' || token === '\r';
}

function isLineComment({ token }: Token): boolean {
  return token.startsWith('//') || token.startsWith('#');
}

function isComment(token: Token): boolean {
  return token.token !== ',' && !isLineBreak(token);
}
