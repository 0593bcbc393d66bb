import { isDeepStrictEqual } from 'node:util';
import { plainLine } from '../../model/format';
import { valueAt } from '../../model/json';
import type { Claim } from '../../model/trim';
import { groupBy } from '../base/group-by';
import type { ClientConfig } from '../config/entry';
import type { OwnedRules } from '../filters/owned-rules';
import { claimOn } from '../filters/server-switch';
import { takeBack } from '../filters/take-back';
import type { PlannedEdits } from '../filters/trim-base';
import { optionClaimsOf, rulesOf } from '../inventory/trim-state';
import { undoOption } from '../server-options/option-changes';
import { conclude, joined, type Plan, type Planning } from './plan';
import { PlanJob } from './plan-job';

export async function planUndo(planning: Planning): Promise<Plan> {
  const { client, base } = planning;
  const claims = planning.claims.fork();
  const [held, job] = [claims.held(), new PlanJob(client, base, claims)];
  const rules = job.edit(job.takeBack(takeBack(held, rulesOf(client, base.setup, base.context, claims))));
  const agent = client.agent?.undo(base);
  let edits = [...rules.edits, ...(agent?.edits ?? [])];
  const notes = [...rules.notes, ...(agent?.notes ?? []), ...lostEntryNotes(base.setup, held)];
  // Each option's place in a list depends on those that were set after it, so they go one by one.
  for (const [claim] of optionClaimsOf(base.setup, held)) {
    const left = await planning.after(edits);
    const step = new PlanJob(client, left, claims);
    const changes = optionClaimsOf(left.setup, [claim]).flatMap(([, entry]) =>
      undoOption(claim, entry, step),
    );
    const undone = step.edit(changes);
    edits = joined(edits, undone.edits, base);
    notes.push(...undone.notes);
  }
  const after = edits.length > 0 ? (await planning.after(edits)).report : planning.now;
  return conclude(planning, job, { edits, notes: [...new Set(notes)] }, after);
}

/** A trim's edits inside an entry move with it when it is renamed, and are then no longer known as its own. */
function lostEntryNotes({ entries }: ClientConfig, held: readonly Claim[]): string[] {
  const lists = entries.flatMap(({ layers }) =>
    layers.map(({ file, keyPath }) => ({ file, list: keyPath.slice(0, -1) })),
  );
  return [...groupBy(lists, ({ file, list }) => JSON.stringify([file.path, list])).values()].flatMap(
    ([{ file, list }]) =>
      held.flatMap(({ file: claimed, path }) => {
        const name = path[list.length];
        const isInList = claimed === file.path && isDeepStrictEqual(path.slice(0, list.length), list);
        return isInList && typeof name === 'string' && valueAt(file.value, [...list, name]) === undefined
          ? `A trim had edited "${plainLine(name)}", which is no longer in ${file.path}. If you renamed that server, take the edit out by hand.`
          : [];
      }),
  );
}

/** Takes back the switches of some servers, and nothing else. */
export function switchOn(
  { client, base }: Planning,
  servers: readonly string[],
  claims: OwnedRules,
): PlannedEdits {
  if (servers.length === 0) return { edits: [], notes: [] };
  const rules = rulesOf(client, base.setup, base.context, claims);
  const wanted = [...base.entries].flatMap(([id, entry]) =>
    servers.includes(id) ? (rules.byEntry.get(entry) ?? []) : [],
  );
  const job = new PlanJob(client, base, claims);
  return job.edit(
    job.takeBack(
      takeBack(
        wanted.map(claimOn).filter((claim) => claims.has(claim)),
        rules,
      ),
    ),
  );
}
