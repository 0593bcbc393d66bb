import { isObject, type Json } from '../../../model/json';
import type { ToolDefinition } from '../../../model/snapshot';
import { omitKeys } from '../../count/json-keys';
import { agree, quoteList, wordsOf } from '../kit/phrases';
import { mapSchemas, type Mended, rewritingRule, withSchema } from '../kit/rewriting-rule';
import { findValueList, type ValueList } from '../kit/value-list';

export const enumListedTwice = rewritingRule(withoutValueLists, (tools, names) => ({
  title: `${agree(names, 'Enum', 'Enums')} listed twice`,
  message:
    `The values of ${quoteList(names)} (in ${quoteList(tools)}) are in the schema and again in a description. ` +
    `The server's author can drop the list from the text.`,
}));

/** "By name or size" is ordinary prose, and so is a tool's "Create, update or delete a label". */
const FEWEST_UNMARKED_VALUES = 3;
/** Each is a pass over the tool's description. */
const MOST_ENUMS_PER_DESCRIPTION = 50;

function withoutValueLists(tool: ToolDefinition): Mended {
  const culprits: string[] = [];
  const enums: { name: string; values: string[] }[] = [];
  const schema = mapSchemas(tool.inputSchema, (parameter, name) => {
    const values = name === null ? [] : valuesOf(parameter);
    if (name === null || values.length < 2) return parameter;
    enums.push({ name, values });
    const { description } = parameter;
    if (typeof description !== 'string') return parameter;
    const list = findValueList(description, values);
    if (!list || (!list.marked && isProse(description, list, values))) return parameter;
    culprits.push(name);
    const rest = cut(description, list);
    return rest ? { ...parameter, description: rest } : omitKeys(parameter, ['description']);
  });

  let mended = withSchema(tool, schema);
  for (const { name, values } of enums.slice(0, MOST_ENUMS_PER_DESCRIPTION)) {
    if (typeof mended.description !== 'string') break;
    const list = findValueList(mended.description, values);
    if (!list?.marked || !isAbout(name, mended.description, list)) continue;
    culprits.push(name);
    mended = { ...mended, description: cut(mended.description, list) };
  }
  return { tool: mended, culprits };
}

/** In "Return open, closed or all issues" the sentence is built on the values, and falls apart without them. */
function isProse(text: string, { end }: ValueList, values: readonly string[]): boolean {
  return values.length < FEWEST_UNMARKED_VALUES || /^ +\p{Ll}/u.test(text.slice(end, end + 8));
}

/** A list in a tool's description may be of its results, unless the sentence names the parameter. */
function isAbout(name: string, text: string, { start }: ValueList): boolean {
  const sentence =
    text
      .slice(0, start)
      .split(/[.!?]\s|\n/)
      .at(-1) ?? '';
  return sentence.toLowerCase().includes(wordsOf(name).at(-1) ?? name);
}

/** An enum can also be a list's items, or a union of constants. */
function valuesOf(schema: Json | undefined): string[] {
  if (!isObject(schema)) return [];
  const own = Array.isArray(schema.enum) ? schema.enum : [schema.const];
  const values = own.filter((value) => typeof value === 'string' || typeof value === 'number').map(String);
  if (values.length > 0) return values;
  const branches = schema.anyOf ?? schema.oneOf;
  return Array.isArray(branches) ? branches.flatMap(valuesOf) : valuesOf(schema.items);
}

function cut(text: string, { start, end }: ValueList): string {
  const before = text.slice(0, start).trimEnd();
  const after = text.slice(end);
  const wasWholeSentence = before === '' || before.endsWith('.');
  return `${before}${wasWholeSentence ? after.replace(/^\./, '') : after}`.trim();
}
