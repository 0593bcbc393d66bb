import type { ToolDefinition } from '../../../model/snapshot';
import { omitKeys } from '../../count/json-keys';
import { agree, quoteList, wordsOf } from '../kit/phrases';
import { mapSchemas, type Mended, rewritingRule, withSchema } from '../kit/rewriting-rule';

export const paramDescRestatesName = rewritingRule(withoutRestatements, (tools, names) => ({
  title: 'Descriptions that restate a name',
  message:
    `The ${agree(names, 'description', 'descriptions')} of ${quoteList(names)} (in ${quoteList(tools)}) only ` +
    `${agree(names, 'repeats', 'repeat')} the parameter's name. ` +
    `The server's author can say something new there, or nothing.`,
}));

const FILLER = new Set(['a', 'an', 'the', 'this', 'of', 'for', 'parameter', 'argument']);
/** Any other sign, as in "Width (%)", says something. So does any longer text. */
const PLAIN_PHRASE = /^[\p{L}\p{N}\s._'"`-]{1,100}$/u;

function withoutRestatements(tool: ToolDefinition): Mended {
  const culprits: string[] = [];
  const schema = mapSchemas(tool.inputSchema, (parameter, name) => {
    const { description } = parameter;
    if (name === null || typeof description !== 'string' || !restates(description, name)) return parameter;
    culprits.push(name);
    return omitKeys(parameter, ['description']);
  });
  return { tool: withSchema(tool, schema), culprits };
}

function restates(description: string, name: string): boolean {
  if (!PLAIN_PHRASE.test(description)) return false;
  const said = meaningOf(description.replace(/'s\b| to use\b/g, ''));
  const named = meaningOf(name);
  return said.length > 0 && (said.every((word) => named.includes(word)) || said.join('') === named.join(''));
}

function meaningOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !FILLER.has(word))
    .map((word) => (word === 'identifier' ? 'id' : word));
}
