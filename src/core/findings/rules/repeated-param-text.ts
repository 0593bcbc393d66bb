import { formatCount } from '../../../model/format';
import type { ToolDefinition } from '../../../model/snapshot';
import { agree, describeList, namesOf, quote } from '../kit/phrases';
import { mapSchemas, withSchema } from '../kit/rewriting-rule';
import { AUTHOR_HINT, eachListing } from '../kit/rule';
import { sentencesOf, warns } from '../kit/sentences';

const FEWEST_TOOLS = 4;
/** Less than a line is not worth sending the model elsewhere for. */
const FEWEST_BYTES_TO_MOVE = 60;

interface Repeat {
  name: string;
  tools: Set<ToolDefinition>;
}

/** A parameter needs some description in each tool, so its first sentence stays in all of them. */
export const repeatedParamText = eachListing(({ definitions }) => {
  if (definitions.length < FEWEST_TOOLS) return null;
  const repeated = [...textsOf(definitions)]
    .filter(
      ([text, { tools }]) => tools.size >= FEWEST_TOOLS && isMovable(sentencesOf(text).slice(1).join('')),
    )
    .sort(([a, ofA], [b, ofB]) => b.length * ofB.tools.size - a.length * ofA.tools.size);
  if (repeated.length === 0) return null;

  const openings = new Map(repeated.map(([text]) => [text, sentencesOf(text)[0]?.trim()]));
  const concerned = new Set(repeated.flatMap(([, { tools }]) => [...tools]));
  const names = namesOf(definitions.filter((tool) => concerned.has(tool)));
  const examples = describeList(
    repeated,
    ([, { name, tools }]) => `${quote(name)} (${formatCount(tools.size)} tools)`,
  );
  return {
    ...AUTHOR_HINT,
    tools: names,
    title: 'Repeated parameter text',
    message:
      `${agree(repeated, 'A long description is', 'Long descriptions are')} repeated for ${examples}. ` +
      "The server's author can keep the first sentence in each tool, and say the rest once in the server's instructions.",
    edit: { rewrite: (tools) => sayOnce(tools, new Set(names), openings) },
  };
});

function textsOf(tools: readonly ToolDefinition[]): Map<string, Repeat> {
  const texts = new Map<string, Repeat>();
  for (const tool of tools)
    mapSchemas(tool.inputSchema, (schema, _, owner) => {
      const { description } = schema;
      if (owner === null || typeof description !== 'string') return schema;
      const repeat = texts.get(description) ?? { name: owner, tools: new Set() };
      texts.set(description, repeat);
      repeat.tools.add(tool);
      return schema;
    });
  return texts;
}

function isMovable(text: string): boolean {
  return Buffer.byteLength(text) >= FEWEST_BYTES_TO_MOVE && !warns(text);
}

/** The first copy stays whole, and stands for the one in the instructions. */
function sayOnce(
  tools: readonly ToolDefinition[],
  concerned: ReadonlySet<string>,
  openings: ReadonlyMap<string, string | undefined>,
): ToolDefinition[] {
  const said = new Set<string>();
  return tools.map((tool) => {
    if (!concerned.has(tool.name)) return tool;
    const shortened = mapSchemas(tool.inputSchema, (schema) => {
      const { description } = schema;
      if (typeof description !== 'string' || !openings.has(description)) return schema;
      if (said.has(description)) return { ...schema, description: openings.get(description) };
      said.add(description);
      return schema;
    });
    return withSchema(tool, shortened);
  });
}
