import { formatCount } from '../../../model/format';
import type { ToolDefinition } from '../../../model/snapshot';
import { agree, describeList, namesOf, quote } from '../kit/phrases';
import { AUTHOR_HINT, eachListing } from '../kit/rule';

const FEWEST_DESCRIPTIONS = 4;
/** A tag such as "Read-only." is cheap, and of use only where it stands. Bytes put all scripts on a par. */
const FEWEST_BYTES = 20;
/** The sentences of megabytes of text take many times that in memory, and such a tool is reported as bloated. */
const LONGEST_DESCRIPTION = 100_000;

/** Parameters are left out: one that many tools share needs its description in each. */
export const repeatedBoilerplate = eachListing(({ definitions }) => {
  const holders = new Map<string, ToolDefinition[]>();
  for (const tool of definitions) {
    for (const sentence of piecesOf(tool).map(normalise).filter(isSubstantial)) {
      const tools = holders.get(sentence);
      if (!tools) holders.set(sentence, [tool]);
      else if (tools.at(-1) !== tool) tools.push(tool);
    }
  }
  const repeated = [...holders]
    .filter(([, tools]) => tools.length >= FEWEST_DESCRIPTIONS)
    .sort(([a, ofA], [b, ofB]) => b.length * ofB.length - a.length * ofA.length);
  if (repeated.length === 0) return null;

  const sentences = new Set(repeated.map(([sentence]) => sentence));
  const concerned = new Set(repeated.flatMap(([, tools]) => tools));
  const examples = describeList(
    repeated,
    ([sentence, tools]) => `${quote(sentence)} (${formatCount(tools.length)} tools)`,
    2,
  );
  return {
    ...AUTHOR_HINT,
    tools: namesOf(definitions.filter((tool) => concerned.has(tool))),
    title: 'Repeated boilerplate',
    message: `Descriptions repeat ${examples}. The server's author can shorten ${agree(repeated, 'it', 'each')}, or say it once for all of those tools.`,
    edit: { rewrite: (tools) => sayOnce(tools, sentences) },
  };
});

function sayOnce(tools: readonly ToolDefinition[], sentences: ReadonlySet<string>): ToolDefinition[] {
  const said = new Set<string>();
  return tools.map((tool) => {
    const pieces = piecesOf(tool);
    const kept = pieces.filter((piece) => {
      const sentence = normalise(piece);
      if (said.has(sentence)) return false;
      if (sentences.has(sentence)) said.add(sentence);
      return true;
    });
    return kept.length === pieces.length ? tool : { ...tool, description: kept.join('').trim() };
  });
}

function piecesOf({ description }: ToolDefinition): string[] {
  return typeof description === 'string' && description.length <= LONGEST_DESCRIPTION
    ? sentencesOf(description)
    : [];
}

function normalise(piece: string): string {
  return piece.replace(/\s+/g, ' ').trim();
}

/** A heading by itself, or a rule of dashes, says nothing that could be said once. */
function isSubstantial(sentence: string): boolean {
  return Buffer.byteLength(sentence) >= FEWEST_BYTES && /\p{L}/u.test(sentence) && !/:\**$/.test(sentence);
}

const FENCE = /^\s*(?:```|~~~)/;
// A line that starts in lower case goes on from the one before, as in a wrapped docstring.
const LINE_BREAK = /(?<=\n)(?![ \t]*\p{Ll})/u;
const SENTENCE_BREAK = /(?<=[.!?]\s)(?<!\b(?:e\.g|i\.e|vs)\.\s)(?!\p{Ll})|(?<=[。！？])/u;

/**
 * Cuts a description into the pieces that could each be deleted whole. Joined, they are the text again.
 * A heading such as "Returns:" stays with the lines under it, and a code block stays in one piece.
 */
export function sentencesOf(text: string): string[] {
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
