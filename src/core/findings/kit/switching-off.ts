import type { ToolCost } from '../../../model/cost';
import { sum } from '../../../model/totals';
import { withNeeds } from '../../snapshots/tool-needs';
import { agree, namesOf, quoteList } from './phrases';
import { type Advice, AUTHOR_HINT, type Review, USER_WARNING } from './rule';
import type { Subject } from './subject';

/** Those of `names` that the server can do without: some tool stays, and none that stays sends the model to them. */
export function dispensable(names: readonly string[], { server, tools }: Subject): string[] {
  const [going, on] = [new Set(names), new Set(namesOf(tools))];
  const staying = [...on].filter((name) => !going.has(name));
  if (names.length === 0 || staying.length === 0) return [];
  const needed = withNeeds(server.snapshot, staying, on);
  return names.filter((name) => !needed.has(name));
}

/** The user switches off the heavy tools that can go. Where none can, it falls to the author. */
export function adviceOnHeavy(
  heavy: readonly ToolCost[],
  problem: string,
  subject: Subject,
  { uses }: Review,
): Omit<Advice, 'title'> {
  const tools = namesOf(heavy);
  const use = uses.get(subject.server.id)?.tools;
  const uncalled = tools.filter((name) => !['used', 'elsewhere'].includes(use?.get(name)?.state ?? ''));
  const drop = dispensable(uncalled, subject);
  const them = agree(heavy, 'it', 'them');

  if (drop.length > 0) {
    const which = drop.length < tools.length ? `off ${quoteList(drop)}` : `${them} off`;
    const advice =
      drop.length === tools.length && drop.length > 1
        ? 'Switch off those that you do not use.'
        : `Switch ${which} if you do not use ${agree(drop, 'it', 'them')}.`;
    return { ...USER_WARNING, tools, message: `${problem} ${advice}`, edit: { drop } };
  }

  let reason = `Other tools send the model to ${them}`;
  if (uncalled.length === 0) reason = `You use ${them}`;
  else if (uncalled.length === subject.tools.length)
    reason = `${agree(heavy, 'It is', 'They are')} the whole server`;
  else if (uncalled.length < tools.length) reason = 'You use them, or other tools send the model to them';
  const isWordy = sum(heavy, (tool) => tool.descriptionTokens - tool.schemaTokens) > 0;
  const part = `${isWordy ? 'description' : 'schema'}${agree(heavy, '', 's')}`;
  return {
    ...AUTHOR_HINT,
    tools,
    message: `${problem} ${reason}, so the fix is for the server's author to shorten the ${part}.`,
  };
}
