import { cut, type Span, type Splice } from './splice';

/** The line end in use around an offset, since a file can mix them. */
export function newlineAt(text: string, offset: number): string {
  const before = text.lastIndexOf('\n', offset);
  const nearest = before === -1 ? text.indexOf('\n') : before;
  if (nearest === -1) return text.includes('\r') ? '\r' : '\n';
  return text[nearest - 1] === '\r' ? '\r\n' : '\n';
}

/** Where the spaces and tabs that lead up to an offset begin. */
export function blanksBefore(text: string, offset: number): number {
  let start = offset;
  while (isBlank(text[start - 1])) start--;
  return start;
}

export function blanksAfter(text: string, offset: number): number {
  let end = offset;
  while (isBlank(text[end])) end++;
  return end;
}

export function beginsLine(text: string, offset: number): boolean {
  return isLineEdge(text[blanksBefore(text, offset) - 1]);
}

function endsLine(text: string, offset: number): boolean {
  return isLineEdge(text[blanksAfter(text, offset)]);
}

export function lineEnd(text: string, offset: number): number {
  let end = offset;
  while (!isLineEdge(text[end])) end++;
  return end;
}

export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (!isLineEdge(text[start - 1])) start--;
  return start;
}

/** The indentation of the line that an offset is on. */
export function indentAt(text: string, offset: number): string {
  const start = lineStart(text, offset);
  return text.slice(start, blanksAfter(text, start));
}

/** Cuts something that begins a line. The line goes with it, unless a comment is left on it. */
export function cutLine(text: string, { start, end }: Span): Splice {
  return cut(endsLine(text, end) ? lineBreakBefore(text, start) : start, blanksAfter(text, end));
}

/** Where the line break in front of something that begins a line starts. */
export function lineBreakBefore(text: string, offset: number): number {
  const start = blanksBefore(text, offset);
  return Math.max(0, start - (text.endsWith('\r\n', start) ? 2 : 1));
}

function isBlank(character: string | undefined): boolean {
  return character === ' ' || character === '\t';
}

function isLineEdge(character: string | undefined): boolean {
  return character === undefined || character === '\n' || character === '\r';
}
