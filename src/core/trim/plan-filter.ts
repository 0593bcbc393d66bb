import { isOn } from '../../model/cost';
import { onAfter, type Selection } from '../../model/selection';
import { activeRows } from '../../model/totals';
import type { CutGoal } from '../../model/trim';
import { switchOff } from '../filters/server-switch';
import type { KeyChange, ToolChanges, ToolFilter } from '../filters/tool-filter';
import { idPart, MASKED_NAME_NOTE } from '../filters/tool-names';
import type { PlannedEdits, TrimBase } from '../filters/trim-base';
import { isMasked } from '../secrets/mask';
import { PlanJob } from './plan-job';

/** Plans the edits to a client's own files: its filter for single tools, and its switch for a server that loses all. */
export function planFilter(
  filter: ToolFilter,
  base: TrimBase,
  selection: Selection & Pick<CutGoal, 'switchOff'>,
  job: PlanJob,
): PlannedEdits {
  const { setup, context, entries, report } = base;
  const isWanted = onAfter(selection);
  const changes = activeRows(report).flatMap(({ id, cost, serverSwitch }): KeyChange[] => {
    const tools = cost?.tools ?? [];
    const turning = tools.filter((tool) => isOn(tool) !== isWanted(id, tool));
    const entry = entries.get(id);
    if (turning.length === 0 && !selection.switchOff?.includes(id)) return [];
    if (!entry) {
      job.note('A server that is in no config file has no filter to write.');
      return [];
    }
    const isEmptied = serverSwitch === 'free' && !tools.some((tool) => isWanted(id, tool));
    const own = isEmptied ? job.client.switchOf?.(entry, setup, context) : null;
    if (own) return [switchOff(own, setup, job.claims)];

    const nameable = turning.filter(({ name }) => !isMasked(name));
    if (nameable.length < turning.length) job.note(MASKED_NAME_NOTE);
    const namesOf = (some: typeof tools): string[] => [...new Set(some.map(({ name }) => name))];
    const [drop, restore] = [namesOf(nameable.filter(isOn)), namesOf(nameable.filter((tool) => !isOn(tool)))];
    if (nameable.length === 0) return [];
    const wanted = { entry, tools: namesOf(tools), drop, restore };
    if (!needsMaskedName(filter, wanted, base, job)) return filter.changes(wanted, job);
    job.note(
      `The filter of ${entry.name} would have to name a tool whose name holds a key, so it is left as it is.`,
    );
    return [];
  });
  return job.edit(changes);
}

/** An allow list, or a wide rule that is split up, has to name tools that were not asked about. */
function needsMaskedName(filter: ToolFilter, wanted: ToolChanges, base: TrimBase, job: PlanJob): boolean {
  const names = wanted.tools.filter(isMasked).flatMap((tool) => [tool, idPart(tool)]);
  if (names.length === 0) return false;
  const written = filter
    .changes(wanted, new PlanJob(job.client, base, job.claims.fork(), job.confirmedGuards))
    .flatMap((change) =>
      change.kind === 'add' ? change.items : change.kind === 'set' ? change.members.flat(2) : [],
    );
  return names.some((name) => written.some((text) => typeof text === 'string' && text.includes(name)));
}
