import { formatCount } from '../../../model/format';
import type { ToolDefinition } from '../../../model/snapshot';
import { agree, describeList, namesOf, quote } from '../kit/phrases';
import { AUTHOR_HINT, eachListing } from '../kit/rule';
import { sentencesOf, warns } from '../kit/sentences';

const FEWEST_DESCRIPTIONS = 4;
/** A tag such as "Read-only." is cheap, and of use only where it stands. Bytes put all scripts on a par. */
const FEWEST_BYTES = 20;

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
    .filter(([sentence, tools]) => tools.length >= FEWEST_DESCRIPTIONS && !warns(sentence))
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
    message: `Descriptions repeat ${examples}. The server's author can shorten ${agree(repeated, 'it', 'each')}, or say it once in the server's instructions.`,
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
  return typeof description === 'string' ? sentencesOf(description) : [];
}

function normalise(piece: string): string {
  return piece.replace(/\s+/g, ' ').trim();
}

/** A heading by itself, or a rule of dashes, says nothing that could be said once. */
function isSubstantial(sentence: string): boolean {
  return Buffer.byteLength(sentence) >= FEWEST_BYTES && /\p{L}/u.test(sentence) && !/:\**$/.test(sentence);
}
