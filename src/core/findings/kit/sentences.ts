/** The sentences of megabytes of text take many times that in memory, and such a tool is reported as bloated. */
const LONGEST_DESCRIPTION = 100_000;
const FENCE = /^\s*(?:```|~~~)/;
// A line that starts in lower case goes on from the one before, as in a wrapped docstring.
const LINE_BREAK = /(?<=\n)(?![ \t]*\p{Ll})/u;
const SENTENCE_BREAK = /(?<=[.!?]\s)(?<!\b(?:e\.g|i\.e|vs)\.\s)(?!\p{Ll})|(?<=[。！？])/u;

/**
 * Cuts a description into the pieces that could each be deleted whole. Joined, they are the text again.
 * A heading such as "Returns:" stays with the lines under it, and a code block stays in one piece.
 */
export function sentencesOf(text: string): string[] {
  if (text.length > LONGEST_DESCRIPTION) return [text];
  const pieces: string[] = [];
  let block = '';
  let inCode = false;
  for (const line of text.split(LINE_BREAK)) {
    if (FENCE.test(line)) inCode = !inCode;
    const content = line.trim();
    if (inCode || FENCE.test(line) || (block && content) || startsWithHeading(content)) {
      block += line;
      continue;
    }
    if (block) pieces.push(block);
    block = '';
    for (const sentence of line.split(SENTENCE_BREAK)) pieces.push(sentence);
  }
  return block ? [...pieces, block] : pieces;
}

function startsWithHeading(lines: string): boolean {
  const line = lines.split('\n', 1).join('').trimEnd();
  return /^#{1,6} |:\*{0,2}$/.test(line) && !/[.!?] /.test(line);
}

const WARNING = /\b(?:warning|caution|be careful|destructive|irreversibl[ey]|cannot be undone)\b/i;

/** A warning has to stand on the tool that it warns of, however many others have it too. */
export function warns(text: string): boolean {
  return WARNING.test(text);
}
