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
  // Each option's place in a list depends on those that were set after it, so they go one by one.
  for (const [claim] of optionClaimsOf(base.setup, held)) {
    const left = await planning.after(edits);
    const step = new PlanJob(client, left, claims);
    const changes = optionClaimsOf(left.setup, [claim]).flatMap(([, entry]) =>
      undoOption(claim, entry, step),
    );
    edits = joined(edits, step.edit(changes).edits, base);
  }
  const after = edits.length > 0 ? (await planning.after(edits)).report : planning.now;
  return conclude(planning, job, { edits, notes: [...rules.notes, ...(agent?.notes ?? [])] }, after);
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
