import { formatCount, formatList, plainLine, plural } from '../../model/format';
import { isObject, type Json, type JsonObject } from '../../model/json';
import type { Snapshot, ToolDefinition } from '../../model/snapshot';
import { LIMITS } from './limits';

const LONGEST_NAME = 80;
const TOOL_LIMITS = `a tool's limit of ${formatCount(LIMITS.toolValues)} JSON values or of ${LIMITS.nesting} levels`;

/** Sets aside what cannot be counted, so that one bad tool never costs the others. The rest is untouched. */
export function siftTools(items: readonly Json[]): Pick<Snapshot, 'tools' | 'uncountedTools'> {
  const tools: ToolDefinition[] = [];
  const uncountedTools: string[] = [];
  for (const item of items) {
    if (!isTool(item)) continue;
    if (isOverLimits(item)) uncountedTools.push(item.name);
    else tools.push(item);
  }
  return uncountedTools.length > 0 ? { tools, uncountedTools } : { tools };
}

/** What a user should know about a list. `mask` sees each name before it is shortened. */
export function notesOnTools(
  items: readonly Json[],
  { tools, uncountedTools = [] }: Snapshot,
  mask: (name: string) => string = (name) => name,
): string[] {
  const nameless = items.filter((item) => !isTool(item)).length;
  const namesOf = (test: (tool: ToolDefinition) => boolean): string[] =>
    tools.filter(test).map(({ name }) => name);
  const seen = new Set<string>();
  const groups: [string, string[]][] = [
    [`Not counted, being over ${TOOL_LIMITS}`, uncountedTools],
    ['Counted without a valid input schema', namesOf(({ inputSchema }) => !isObject(inputSchema))],
    [
      'Listed more than once, and counted each time',
      namesOf(({ name }) => seen.size === seen.add(name).size),
    ],
  ];
  const shorten = (name: string): string => plainLine(mask(name).slice(0, LONGEST_NAME));
  return [
    ...(nameless > 0 ? [`Not counted, having no name: ${plural(nameless, 'item')} of the tool list.`] : []),
    ...groups
      .filter(([, names]) => names.length > 0)
      .map(([what, names]) => `${what}: ${formatList([...new Set(names)].map(shorten))}.`),
  ];
}

/** The value, if it is an object that is safe to serialise. */
export function shallowObject(value: Json | undefined): JsonObject | undefined {
  return isObject(value) && !isOverLimits(value) ? value : undefined;
}

export function isTool(item: Json | undefined): item is ToolDefinition {
  return isObject(item) && typeof item.name === 'string' && item.name !== '';
}

function isOverLimits(tool: JsonObject): boolean {
  let values = 0;
  const isOver = (value: Json | undefined, level: number): boolean => {
    if (++values > LIMITS.toolValues) return true;
    if (typeof value !== 'object' || value === null) return false;
    return level === LIMITS.nesting || Object.values(value).some((item) => isOver(item, level + 1));
  };
  return isOver(tool, 0);
}
