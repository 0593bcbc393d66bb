import { valueAt, type Json, type KeyPath } from '../../../model/json';
import type { ConfigFile } from '../../config/entry';
import { ChangeBatch } from '../../filters/change-batch';
import { creationOf, replacementOf, ruleAt, type Denial } from '../../filters/owned-rules';
import type { ToolFilter, TrimJob } from '../../filters/tool-filter';
import { idPart } from '../../filters/tool-names';
import { matchingRules, TABLES, type Rule } from './rules';

export const filter: ToolFilter = {
  allows(entry, { settings }) {
    const matching = matchingRules(settings);
    return (tool) => !matching(idOf(entry.name, tool)).at(-1)?.denies;
  },

  changes({ entry, drop, restore }, job) {
    const { settings } = job.setup;
    const matching = matchingRules(settings);
    const home = settings.find(({ path }) => path === entry.place.file) ?? settings.at(-1);
    const batch = new ChangeBatch();

    const turn = (tool: string, on: boolean): void => {
      const id = idOf(entry.name, tool);
      const [decisive, beneath] = matching(id).reverse();

      // A new rule counts only if it comes after the one that decides now: in its table, in no lower a file.
      const file = settings.findLast((one) => one === home || one === decisive?.file);
      if (decisive?.pattern === id) flip(decisive, beneath, on, batch, job);
      else if (file && job.mayEdit(file)) override(id, decisive, file, on, batch, job);
    };
    for (const tool of restore) turn(tool, true);
    for (const tool of drop) turn(tool, false);
    return batch.changes();
  },
};

/** Turns the tool's own rule round, or takes it away if a trim wrote it and the rule beneath does the same. */
function flip(rule: Rule, beneath: Rule | undefined, on: boolean, batch: ChangeBatch, job: TrimJob): void {
  const { file, path, pattern } = rule;
  const creation = creationOf(file, [...path, pattern]);
  const isOwnKey = job.claims.has(creation);
  const lifted = isOwnKey && beneath?.denies ? [rule, beneath] : [rule];
  if (!job.mayEdit(file) || (on && !job.mayLift(lifted.map(denialOf)))) return;
  if (isOwnKey && on !== (beneath?.denies ?? false)) {
    job.claims.release(creation);
    batch.unset(file, path, pattern);
    return;
  }

  const wasAllowed = replacementOf(file, [...path, pattern], 'allow');
  if (rule.value === 'allow') job.claims.add(wasAllowed);
  else job.claims.release(wasAllowed);
  if (!on) job.claims.add(denialOf(rule));
  batch.set(file, path, pattern, on && job.claims.has(wasAllowed) ? 'allow' : settingOf(path, on));
}

/** Adds a rule for the tool after the wider one that decides, if there is one. */
function override(
  id: string,
  wider: Rule | undefined,
  file: ConfigFile,
  on: boolean,
  batch: ChangeBatch,
  job: TrimJob,
): void {
  const path = wider?.path ?? ['tools'];
  const section = path.slice(0, -1);
  const outranked = job.setup.settings
    .flatMap((one) => TABLES.map((table) => ({ file: one, path: [...section, table] })))
    .filter((table) => valueAt(table.file.value, [...table.path, id]) !== undefined);
  // A key keeps the place where it was first seen, so an earlier mention has to go.
  const elsewhere = outranked.find((table) => table.file !== file);
  if (elsewhere) {
    job.note(`A rule for ${id} has no effect while ${elsewhere.file.path} mentions it. Remove it there.`);
    return;
  }
  if (on && wider && !job.mayLift([denialOf(wider)])) return;
  for (const table of outranked) batch.prepare({ kind: 'unset', ...table, keys: [id] });

  // `"permission": "ask"` is short for `{ "*": "ask" }`, and only the long form can take another rule.
  const short = valueAt(file.value, path);
  if (wider && typeof short === 'string') {
    batch.prepare({ kind: 'set', file, path: section, members: [['permission', { '*': short }]] });
  }
  job.claims.add(creationOf(file, [...path, id]));
  if (!on) job.claims.add(ruleAt(file, path, id));
  batch.set(file, path, id, settingOf(path, on));
}

/** A tool that comes back from a denial must not run unasked. */
function settingOf(table: KeyPath, on: boolean): Json {
  if (table.at(-1) === 'tools') return on;
  return on ? 'ask' : 'deny';
}

function denialOf({ file, path, pattern }: Rule): Denial {
  return ruleAt(file, path, pattern);
}

function idOf(server: string, tool: string): string {
  return `${idPart(server)}_${idPart(tool)}`;
}
