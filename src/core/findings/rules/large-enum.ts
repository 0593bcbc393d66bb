import type { ToolDefinition } from '../../../model/snapshot';
import { omitKeys } from '../../count/json-keys';
import { agree, quoteList } from '../kit/phrases';
import { mapSchemas, type Mended, rewritingRule, withSchema } from '../kit/rewriting-rule';

/** A list of the languages or countries that a service supports is mostly shorter, and worth its tokens. */
const MOST_VALUES = 100;
const EXAMPLES = 5;

export const largeEnum = rewritingRule(withoutLargeEnums, (tools, names) => ({
  title: `Very large ${agree(names, 'enum', 'enums')}`,
  message:
    `${quoteList(names)} (in ${quoteList(tools)}) ${agree(names, 'lists', 'each list')} over ${MOST_VALUES} values. ` +
    "The server's author can give a few examples instead. The schema then allows any text, " +
    'so the server must check the value, and answer a wrong one with the valid ones.',
}));

function withoutLargeEnums(tool: ToolDefinition): Mended {
  const culprits: string[] = [];
  const schema = mapSchemas(tool.inputSchema, (own, _, owner) => {
    const values = own.enum;
    if (owner === null || !Array.isArray(values) || values.length <= MOST_VALUES) return own;
    if (!values.every((value) => typeof value === 'string' || value === null)) return own;
    culprits.push(owner);
    const type = values.includes(null) ? ['string', 'null'] : 'string';
    return { type, ...omitKeys(own, ['enum']), examples: values.slice(0, EXAMPLES) };
  });
  return { tool: withSchema(tool, schema), culprits };
}
