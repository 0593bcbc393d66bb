import { formatList, plainLine } from '../../model/format';
import { describeChoices } from '../../model/server-options';
import type { TrimGoal } from '../../model/trim';
import { InputError } from '../base/input-error';
import { optionChanges } from '../server-options/option-changes';
import { counterpartIn } from './compare';
import { conclude, type Plan, type Planning } from './plan';
import { PlanJob } from './plan-job';

export async function planOptions(
  planning: Planning,
  { server, choices }: Extract<TrimGoal, { kind: 'options' }>,
): Promise<Plan> {
  const { client, base } = planning;
  const [row, entry] = [base.report.servers.find(({ id }) => id === server), base.entries.get(server)];
  if (!row?.cost || !entry)
    throw new InputError(
      plainLine(
        `No server "${server}" with an entry in a config file has been weighed. ${row?.problem?.message ?? ''}`.trim(),
      ),
    );
  const job = new PlanJob(client, base, planning.claims.fork());
  const planned = job.edit(optionChanges(entry, choices, job));
  const after = planned.edits.length > 0 ? (await planning.after(planned.edits)).report : base.report;
  const tried = counterpartIn(after)(row);
  if (planned.edits.length > 0 && tried?.origin !== 'probe') {
    const cause = tried?.problem?.message ?? 'It has not been started with them yet.';
    throw new InputError(plainLine(`${row.label} could not be weighed with these options. ${cause}`));
  }
  const plan = conclude(planning, job, planned, after);
  // The diff may mask the value, as it does that of any variable or header.
  if (row.options && planned.edits.length > 0)
    plan.notes.unshift(`${row.label} was weighed ${describeChoices(row.options, choices)}.`);
  const others = row.sources.filter(
    ({ client: id, file }) => id !== client.id && planned.edits.some((edit) => edit.file === file),
  );
  if (others.length > 0)
    plan.notes.push(
      `This also holds for ${formatList(others.map(({ clientName }) => clientName))}, as the file is shared.`,
    );
  return plan;
}
