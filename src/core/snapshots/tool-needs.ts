import { isObject, type Json, valueAt } from '../../model/json';
import type { Snapshot, ToolDefinition } from '../../model/snapshot';
import { memoize } from '../base/weak-cache';

// A quoted phrase may be a tool's title. A bare word is taken for a name only if no sentence would hold it by chance.
const MENTION = /(?<![\w])(?:[`'"‘“]([^`'"’”\n]{1,80})[`'"’”](?!\w)|[\w-]+(?:\.[\w-]+)*)/g;
const LIKE_A_NAME = /[_.-]|[a-z][A-Z]/;
const CALLED = /\b(?:call|calling|invoke|run) (?:the )?$/i;
const NAMED_AS_TOOL = /^(?:\(| (?:tool|function)\b)/;
const ADVISED_AGAINST =
  /\b(?:instead of|rather than|unlike|(?:not|n't|never) (?:use|call)|prefer this(?: tool)? (?:over|to)\b[^.;:]*)(?: the)? $/i;
const COMES_FIRST = /\bthis(?: tool| function)? before(?: (?:calling|using))?(?: the)? $/i;
const CONTEXT = 80;

/** For each tool, the tools of its server that its text sends the model to. It errs towards naming one too many. */
export const needsOf = memoize(({ tools }: Snapshot): ReadonlyMap<string, ReadonlySet<string>> => {
  const names = new Set(tools.map(({ name }) => name));
  const byTitle = new Map<Json | undefined, string>(
    tools.map((tool) => [tool.title ?? valueAt(tool, ['annotations', 'title']), tool.name]),
  );
  const needs = new Map<string, Set<string>>();
  const add = (tool: string, needed: string): void => {
    if (tool !== needed) needs.set(tool, (needs.get(tool) ?? new Set<string>()).add(needed));
  };
  const read = (tool: string, text: string): void => {
    for (const { 0: whole, 1: quoted, index } of text.matchAll(MENTION)) {
      const word = quoted ?? whole;
      const other = names.has(word) ? word : quoted === undefined ? undefined : byTitle.get(quoted);
      if (other === undefined) {
        if (quoted !== undefined) read(tool, quoted);
        continue;
      }
      const before = text.slice(Math.max(0, index - CONTEXT), index);
      const after = text.slice(index + whole.length, index + whole.length + CONTEXT);
      const isName =
        quoted !== undefined || LIKE_A_NAME.test(word) || CALLED.test(before) || NAMED_AS_TOOL.test(after);
      if (!isName || ADVISED_AGAINST.test(before)) continue;
      if (COMES_FIRST.test(before)) add(other, tool);
      else add(tool, other);
    }
  };
  for (const tool of tools) for (const text of textsOf(tool)) read(tool.name, text);
  return needs;
});

/** `staying`, and all that those need in turn, among `on` if given. Each maps to the tool that needs it, or to null for one of `staying`. */
export function withNeeds(
  snapshot: Snapshot,
  staying: Iterable<string>,
  on?: ReadonlySet<string>,
): Map<string, string | null> {
  const needs = needsOf(snapshot);
  const kept = new Map<string, string | null>([...staying].map((name) => [name, null]));
  // A map is iterated to its end while it grows.
  for (const name of kept.keys())
    for (const needed of needs.get(name) ?? [])
      if (on?.has(needed) !== false && !kept.has(needed)) kept.set(needed, name);
  return kept;
}

export function isReadOnly(tool: ToolDefinition): boolean {
  return valueAt(tool, ['annotations', 'readOnlyHint']) === true;
}

function textsOf(tool: ToolDefinition): string[] {
  const properties = valueAt(tool, ['inputSchema', 'properties']);
  const parameters = Object.values(isObject(properties) ? properties : {});
  return [tool, ...parameters]
    .map((part) => valueAt(part, ['description']))
    .filter((text) => typeof text === 'string');
}
