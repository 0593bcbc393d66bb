import type { ToolDefinition } from '../../../model/snapshot';
import { agree, quoteList } from '../kit/phrases';
import { mapSchemas, type Mended, rewritingRule, withSchema } from '../kit/rewriting-rule';

export const paramsExplainedTwice = rewritingRule(withOneExplanation, (tools, names) => ({
  title: `${agree(names, 'Parameter', 'Parameters')} explained twice`,
  message:
    `${quoteList(names)} (in ${quoteList(tools)}) ${agree(names, 'is', 'are')} explained in the schema and again in ` +
    `the tool's description. The server's author can merge the two texts into the one in the schema.`,
}));

/** "Args:", "**Parameters explained:**" or "## Required inputs" */
const HEADING =
  /^[ \t]*(?:#+ |\*\*)?(?:(?:required|optional|input|key|keyword) )?(?:parameters|params|arguments|args|inputs)(?: explained)?[:* \r]*$/im;
/** "- name: text", "name (str): text" or "* `name` - text" */
const ENTRY = /^(?:[-*•] |\d+\. )?[`*]{0,3}([\w.-]+)[`*]{0,3}(?: \([^()]*\))?(?::\*{0,2}| [-–—]) (.+)/;
/** ":param name: text" or "@param name text", which need no heading. */
const TAGGED_ENTRY = /^[:@]param (?:\w+ (?=\w+:))?(\w+):? (.+)/;
const BULLET = /^(?:[-*•]|\d+\.) /;

interface Explanation {
  name: string;
  text: string;
  /** The lines that it takes. */
  start: number;
  end: number;
  /** The line of the heading above it, or -1. */
  heading: number;
}

/** The longer of the two texts stands for the merged one. */
function withOneExplanation(tool: ToolDefinition): Mended {
  const { description } = tool;
  const unchanged = { tool, culprits: [] };
  if (typeof description !== 'string' || !(HEADING.test(description) || /[:@]param /.test(description)))
    return unchanged;
  const lines = description.split('\n');
  const explanations = explanationsIn(lines, describedIn(tool));
  if (explanations.length === 0) return unchanged;

  const texts = new Map(explanations.map(({ name, text }) => [name, text]));
  const schema = mapSchemas(tool.inputSchema, (parameter, name) => {
    const [own, text] = [parameter.description, name === null ? undefined : texts.get(name)];
    return text && typeof own === 'string' && text.length > own.length
      ? { ...parameter, description: text }
      : parameter;
  });
  return {
    tool: { ...withSchema(tool, schema), description: without(lines, explanations) },
    culprits: [...texts.keys()],
  };
}

/** Of two parameters with one name, it cannot be told which a line is about. */
function describedIn({ inputSchema }: ToolDefinition): Set<string> {
  const [seen, described] = [new Set<string>(), new Set<string>()];
  mapSchemas(inputSchema, (schema, name) => {
    if (name === null) return schema;
    if (seen.has(name)) described.delete(name);
    else if (typeof schema.description === 'string' && schema.description.trim()) described.add(name);
    seen.add(name);
    return schema;
  });
  return described;
}

/** Only a list of parameters counts: under "Returns:" or in an example, the same name is something else. */
function explanationsIn(lines: readonly string[], names: Set<string>): Explanation[] {
  const found: Explanation[] = [];
  const indentAt = (index: number): number => lines[index]?.search(/\S/) ?? -1;
  let heading = -1;
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const line = lines[start]?.trim() ?? '';
    const [, name = '', opening = ''] =
      TAGGED_ENTRY.exec(line) ?? (heading < 0 ? null : ENTRY.exec(line)) ?? [];
    if (names.delete(name)) {
      while (indentAt(end) > indentAt(start)) end++;
      const text = [opening, ...lines.slice(start + 1, end).map((each) => each.trim())].join('\n');
      found.push({ name, text, start, end, heading });
    } else if (HEADING.test(line)) heading = start;
    else if (line && !BULLET.test(line) && (indentAt(start) <= indentAt(heading) || line.endsWith(':')))
      heading = -1;
  }
  return found;
}

/** A heading goes too when nothing is left under it. */
function without(lines: readonly string[], explanations: readonly Explanation[]): string {
  const kept: (string | null)[] = [...lines];
  for (const { start, end } of explanations) kept.fill(null, start, end);
  for (const heading of new Set(explanations.map((each) => each.heading))) {
    let next = heading + 1;
    while (kept[next] === null) next++;
    if (heading >= 0 && next > heading + 1 && !kept[next]?.trim())
      kept.fill(null, lines[heading - 1]?.trim() === '' ? heading - 1 : heading, next);
  }
  return kept
    .filter((line) => line !== null)
    .join('\n')
    .trim();
}
