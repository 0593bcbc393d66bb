import {
  beginsLine,
  blanksAfter,
  blanksBefore,
  cutLine,
  indentAt,
  lineBreakBefore,
  newlineAt,
} from './lines';
import { cut, insertion, splice, type Span, type Splice } from './splice';

/** Members between brackets, separated by commas: an array or an object, in JSONC, TOML or YAML. */
export interface Sequence extends Span {
  members: Span[];
  comments: 'slash' | 'hash';
}

/** Writes the new members, which are put at this indentation, or within a line when it is null. */
export type Render = (indent: string | null) => string[];

// Between members there is nothing but blanks, comments, commas and line ends.
const GAP_TOKENS = {
  slash: /\/\/[^\r\n]*|\/\*[^]*?\*\/|[,\r\n]/g,
  hash: /#[^\r\n]*|[,\r\n]/g,
};

/** Adds members at the end, laid out like the last one. An empty sequence is opened up if `step` is an indentation. */
export function append(text: string, sequence: Sequence, render: Render, step: string | null): string {
  const last = sequence.members.at(-1);
  if (!last) return fill(text, sequence, render, step);
  const tokens = tokensIn(text, sequence, last.end, sequence.end - 1);
  if (!beginsLine(text, last.start))
    return splice(text, [insertion(last.end, `, ${render(null).join(', ')}`)]);

  const indent = indentAt(text, last.start);
  const lines = render(indent)
    .map((member) => newlineAt(text, last.start) + indent + member)
    .join(',');
  const comma = tokens.findIndex(({ token }) => token === ',');
  // A comment at the end of the last member's line stays with that member.
  const final = tokens.at(-1);
  const at =
    tokens.slice(comma + 1).find(isLineBreak)?.at ?? (final ? final.at + final.token.length : last.end);
  return splice(
    text,
    comma === -1 ? [insertion(last.end, ','), insertion(at, lines)] : [insertion(at, `${lines},`)],
  );
}

/** Removes members with their commas, and no comment. It undoes `append`. */
export function remove(text: string, sequence: Sequence, isDoomed: (index: number) => boolean): string {
  const { members, start, end } = sequence;
  const gaps = members.map((member, index) =>
    tokensIn(text, sequence, member.end, members[index + 1]?.start ?? end - 1),
  );
  const commas = gaps.map((gap) => gap.find(({ token }) => token === ',')?.at);
  const lastKept = members.findLastIndex((_, index) => !isDoomed(index));
  if (lastKept === -1 && !hasComment(text, sequence)) return splice(text, [cut(start + 1, end - 1)]);

  const doomedCommas = commasToCut(members, commas, isDoomed, lastKept);

  // The closing bracket can move up to the last member kept, unless a comment on the way would swallow it.
  const canClose =
    lastKept !== -1 &&
    !gaps
      .slice(lastKept, -1)
      .flat()
      .some((token) => token.at > (commas[lastKept] ?? 0) && isLineComment(token));
  const cuts = members.flatMap((member, index): Splice[] => {
    const comma = doomedCommas[index];
    const commaCut = comma === undefined ? [] : [cut(comma, comma + 1)];
    if (!isDoomed(index)) return commaCut;
    const span = {
      start: member.start,
      end: comma === blanksAfter(text, member.end) ? comma + 1 : member.end,
    };
    return [cutMember(text, span, index > lastKept && index > 0, canClose), ...commaCut];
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

export function hasComment(text: string, sequence: Sequence): boolean {
  const { members, start, end } = sequence;
  return [start + 1, ...members.map((member) => member.end)].some((from, index) =>
    tokensIn(text, sequence, from, members[index]?.start ?? end - 1).some(isComment),
  );
}

function fill(text: string, sequence: Sequence, render: Render, step: string | null): string {
  const inside = sequence.start + 1;
  const tokens = tokensIn(text, sequence, inside, sequence.end - 1);
  const lineBreak = tokens.find(isLineBreak);
  if (!lineBreak && (step === null || tokens.length > 0)) {
    return splice(text, [insertion(inside, render(null).join(', '))]);
  }
  const margin = indentAt(text, sequence.start);
  const indent = margin + (step ?? '  ');
  const newline = newlineAt(text, sequence.start);
  const lines = render(indent)
    .map((member) => newline + indent + member)
    .join(',');
  return splice(text, [
    lineBreak ? insertion(lineBreak.at, lines) : insertion(inside, lines + newline + margin),
  ]);
}

function cutMember(text: string, span: Span, isTail: boolean, canClose: boolean): Splice {
  if (!beginsLine(text, span.start)) {
    return isTail
      ? cut(blanksBefore(text, span.start), span.end)
      : cut(span.start, blanksAfter(text, span.end));
  }
  const closesHere = /[\]}]/.test(text.charAt(blanksAfter(text, span.end)));
  return closesHere && canClose ? cut(lineBreakBefore(text, span.start), span.end) : cutLine(text, span);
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
