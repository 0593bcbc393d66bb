import { createHash } from 'node:crypto';
import { stringsOf, valueAt } from '../../../model/json';
import type { ClientConfig } from '../../config/entry';
import { ruleAt } from '../../filters/owned-rules';
import type { Target, ToolFilter } from '../../filters/tool-filter';
import { settingsFile } from './files';

const DISABLED = ['disabledTools'];
const LONGEST_ID = 64;

/** One list for all servers, of the exact names that the model sees. */
export const filter: ToolFilter = {
  allows(entry, setup) {
    const rules = rulesOf(setup);
    return (tool) => !rules.has(toolId(entry.name, tool));
  },

  changes({ entry, drop, restore }, job) {
    const file: Target = { path: settingsFile(job.context.machine), scope: 'user' };
    if (!job.mayEdit(file)) return [];
    const rules = rulesOf(job.setup);
    const added = drop.map((tool) => toolId(entry.name, tool));
    for (const id of added) job.claims.add(ruleAt(file, DISABLED, id));
    const lifted = restore
      .map((tool) => rules.get(toolId(entry.name, tool)) ?? [])
      .filter((spellings) => job.mayLift(spellings.map((rule) => ruleAt(file, DISABLED, rule))));
    return [
      { kind: 'add', file, path: DISABLED, items: added },
      { kind: 'remove', file, path: DISABLED, items: lifted.flat() },
    ];
  },
};

/** The items of the list, by the name that they stand for. Cline ignores blanks around one. */
function rulesOf({ settings }: ClientConfig): Map<string, string[]> {
  const rules = new Map<string, string[]>();
  for (const rule of settings.flatMap(({ value }) => stringsOf(valueAt(value, DISABLED))))
    rules.set(rule.trim(), [...(rules.get(rule.trim()) ?? []), rule]);
  return rules;
}

/** A name that has to be changed or shortened ends in a hash of what it was. */
function toolId(server: string, tool: string): string {
  const whole = `${server}__${tool}`;
  const clean = whole.replace(/[^\w-]+/g, '_');
  if (clean === whole && whole.length <= LONGEST_ID) return whole;
  const suffix = `_${createHash('sha1').update(whole).digest('hex').slice(0, 8)}`;
  return clean.slice(0, LONGEST_ID - suffix.length) + suffix;
}
