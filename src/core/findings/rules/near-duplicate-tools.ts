import { plural } from '../../../model/format';
import { isObject, stringsOf, valueAt } from '../../../model/json';
import type { ToolDefinition } from '../../../model/snapshot';
import { groupBy } from '../../base/group-by';
import { omitKeys, sortKeys } from '../../count/json-keys';
import { quoteList, wordsOf } from '../kit/phrases';
import { mapSchemas } from '../kit/rewriting-rule';
import { AUTHOR_HINT, eachListing } from '../kit/rule';

const FEWEST_TOOLS = 4;
/** Tools that take only an id have little to share. */
const FEWEST_PARAMS = 2;
const LAST_PLACE_OF_A_VERB = 5;

/** A tool's name, read as a verb and the rest. */
interface Member {
  tool: ToolDefinition;
  verb: string;
  rest: string;
}

export const nearDuplicateTools = eachListing(({ definitions }) => {
  const families = familiesOf(definitions);
  const [largest] = families.toSorted((a, b) => b.length - a.length);
  if (!largest) return null;
  const others =
    families.length > 1 ? ` The same goes for ${plural(families.length - 1, 'other group')}.` : '';
  return {
    ...AUTHOR_HINT,
    tools: families.flat().map(({ tool }) => tool.name),
    title: 'Near-duplicate tools',
    message:
      `${quoteList(largest.map(({ tool }) => tool.name))} take the same parameters and differ only by the verb.` +
      `${others} The server's author can offer one tool with an action parameter.`,
    edit: { rewrite: (tools) => mergeFamilies(tools, families) },
  };
});

function familiesOf(tools: readonly ToolDefinition[]): Member[][] {
  const taken = new Set<string>();
  return [...groupBy(tools.flatMap(readingsOf), ({ rest }) => rest).values()]
    .filter((named) => named.length >= FEWEST_TOOLS && named.some(({ verb }) => isVerb(verb)))
    .flatMap((named) => {
      const free = named.filter(({ tool }) => !taken.has(tool.name) && countParams(tool) >= FEWEST_PARAMS);
      const families = [...groupBy(free, ({ tool }) => shapeOf(tool)).values()].filter(differByVerb);
      for (const { tool } of families.flat()) taken.add(tool.name);
      return families;
    });
}

/** Any word up to the first known verb may be the verb. After it come nouns, as in `get_import`. */
function readingsOf(tool: ToolDefinition): Member[] {
  const words = wordsOf(tool.name);
  const places = Math.min(words.findIndex(isVerb) + 1 || words.length, LAST_PLACE_OF_A_VERB);
  return words
    .slice(0, places)
    .map((verb, place) => ({ tool, verb, rest: words.with(place, '*').join('_') }));
}

/** No list of verbs is complete, so half of them being known is enough. */
function differByVerb(members: readonly Member[]): boolean {
  const verbs = [...new Set(members.map(({ verb }) => verb))];
  return verbs.length >= FEWEST_TOOLS && verbs.filter(isVerb).length * 2 >= verbs.length;
}

function countParams({ inputSchema }: ToolDefinition): number {
  let count = 0;
  mapSchemas({ properties: valueAt(inputSchema, ['properties']) }, (schema, name) => {
    if (name !== null) count += 1;
    return schema;
  });
  return count;
}

/** Clients grant permission by tool, so one that only reads must stay apart from those that write. */
function shapeOf(tool: ToolDefinition): string {
  const bare = mapSchemas(tool.inputSchema, (schema) => ({
    ...omitKeys(schema, ['description', 'title']),
    required: stringsOf(schema.required).sort(),
  }));
  return JSON.stringify([valueAt(tool, ['annotations', 'readOnlyHint']) === true, sortKeys(bare)]);
}

function mergeFamilies(tools: readonly ToolDefinition[], families: readonly Member[][]): ToolDefinition[] {
  const places = new Map(
    families.flatMap((family) => family.map((member) => [member.tool.name, { ...member, family }] as const)),
  );
  const members = tools.map((tool) => ({ verb: '', rest: '', family: null, ...places.get(tool.name), tool }));
  return [...groupBy(members, ({ family, tool }) => family ?? tool).values()].map(merge);
}

/** Keeps every description, so the saving is only that of the repeated names and parameters. */
function merge(members: readonly [Member, ...Member[]]): ToolDefinition {
  const [{ tool, rest }] = members;
  const schema = tool.inputSchema;
  if (members.length === 1 || !isObject(schema) || !isObject(schema.properties)) return tool;
  const action = 'action' in schema.properties ? 'tool_action' : 'action';
  const lines = members.map(({ verb, tool: { description } }) =>
    typeof description === 'string' ? `${verb}: ${description}` : verb,
  );
  return {
    ...tool,
    name: rest.replace('*', 'manage'),
    description: lines.join('\n'),
    inputSchema: {
      ...schema,
      properties: {
        [action]: { type: 'string', enum: members.map(({ verb }) => verb) },
        ...schema.properties,
      },
      required: [action, ...stringsOf(schema.required)],
    },
  };
}

// Words that tool names use mostly as nouns (comment, label, tag, review, release) are left out.
const VERBS = new Set(
  `abort accept acknowledge activate add analyze append apply approve archive assign attach ban block
  calculate cancel check clear clone close complete confirm connect convert copy count create deactivate
  decline delete deny deploy describe destroy detach disable disconnect dismiss download duplicate edit
  enable escalate execute export fetch find finish follow freeze generate get grant hide import insert
  inspect install invite kill launch list load lock lookup merge modify move mute open patch pause pin
  preview publish pull purge push put query read reboot refresh register reject remove rename replace
  reset resolve restore resume retrieve retry revert revoke run save search send set share show shutdown
  snooze star start stop submit subscribe summarize suspend sync terminate trigger update upload upsert
  validate verify view watch write`.split(/\s+/),
);

/** Knows the common verbs of tool names, and their forms in un- and re-. */
function isVerb(word: string): boolean {
  return VERBS.has(word) || VERBS.has(word.replace(/^(?:un|re)/, ''));
}
