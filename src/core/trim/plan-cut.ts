import { isOn } from '../../model/cost';
import { formatList } from '../../model/format';
import type { Report } from '../../model/report';
import { nameOf, type Selection, switchableTools, type ToolRef, without } from '../../model/selection';
import { type CutGoal, type FileEdit, toolsOf } from '../../model/trim';
import type { Client } from '../clients/kit/client';
import { idPart } from '../filters/tool-names';
import { changesBetween, withSelection } from './compare';
import { historyRemarks } from './history-remarks';
import { serversToRestore, withoutPatterns } from './patterns';
import { conclude, joined, type Plan, type Planning } from './plan';
import { planFilter } from './plan-filter';
import { PlanJob } from './plan-job';
import { switchOn } from './plan-undo';
import { type Proposal, propose } from './propose';
import { manualWarnings, sparedWarnings } from './warnings';

export async function planCut(planning: Planning, asked: CutGoal): Promise<Plan> {
  const { now, base: start } = planning;
  const byPattern = serversToRestore(now, asked);
  const claims = planning.claims.fork();
  const switching = switchOn(planning, [...asked.switchOn, ...byPattern], claims);
  const base = switching.edits.length > 0 ? await planning.after(switching.edits) : start;
  let goal = withKeptRestored(withoutPatterns(base.report, asked, byPattern), now, base.report);

  const kept = new Set(goal.keep.map(nameOf));
  const settled = new Set(goal.ticks.drop.map(nameOf));
  const blocked: ToolRef[] = [];
  for (;;) {
    const proposal = propose(base, goal);
    const { extra, ...plan } = await planSelection(
      { ...planning, base, claims },
      goal,
      proposal,
      switching.edits,
    );
    // A proposed cut is withdrawn when its rule would take another tool along. On the way to a target, so is one that
    // no edit can make, and others take its place.
    const alongside = new Set(extra.map(({ tool }) => idPart(tool)));
    const withdrawn = [
      ...proposal.selection.drop.filter(({ tool }) => alongside.has(idPart(tool))),
      ...(goal.target === null || plan.isByHand ? [] : plan.manual),
    ].filter((tool) => !settled.has(nameOf(tool)));
    // The user's own cut is withdrawn only for the sake of a tool that they keep.
    const guarded = new Set(extra.flatMap((tool) => (kept.has(nameOf(tool)) ? idPart(tool.tool) : [])));
    const drop = goal.ticks.drop.filter(({ tool }) => !guarded.has(idPart(tool)));
    const refused = goal.ticks.drop.filter(({ tool }) => guarded.has(idPart(tool)));
    if (withdrawn.length + refused.length === 0)
      return { ...plan, notes: [...plan.notes, ...blockedNote(blocked)] };
    blocked.push(...refused);
    for (const tool of withdrawn) settled.add(nameOf(tool));
    goal = { ...goal, ticks: { ...goal.ticks, drop }, keep: [...goal.keep, ...withdrawn, ...refused] };
  }
}

async function planSelection(
  planning: Planning,
  goal: CutGoal,
  proposal: Proposal,
  earlier: FileEdit[],
): Promise<Plan & { extra: ToolRef[] }> {
  const { client, base } = planning;
  const { selection, ranking } = proposal;
  const job = new PlanJob(client, base, planning.claims.fork(), goal.confirmedGuards);
  const agent = client.agent?.pathIn(base.context) ? client.agent : undefined;
  const own = client.filter
    ? planFilter(client.filter, base, { ...selection, switchOff: goal.switchOff }, job)
    : agent?.plan(base, selection);
  const edits = joined(earlier, own?.edits ?? [], base);
  const byHand = { drop: selection.drop, restore: [] };
  const after = !own
    ? withSelection(base.report, byHand)
    : edits.length + earlier.length > 0
      ? (await planning.after(edits)).report
      : base.report;

  const { missed, extra } = differences(selection, base.report, after);
  // A tool that only waits for a guard's confirmation is not the user's to switch by hand.
  const manual = own ? [...missed.drop, ...(job.guards.size > 0 ? [] : missed.restore)] : selection.drop;
  const plan = conclude(planning, job, { edits, notes: own?.notes ?? [byHandNote(client)] }, after);
  if (extra.length > 0)
    plan.notes.push(`The same rules switch ${formatList(extra.map(nameOf))} too. The figure includes that.`);
  const history = historyRemarks(base.report, goal, { servers: plan.servers, ranking });
  plan.warnings.unshift(...history.warnings);
  plan.warnings.push(...sparedWarnings(base, proposal), ...(own ? manualWarnings(base, manual) : []));
  plan.notes.unshift(...history.notes);
  return { ...plan, isByHand: !own, ranking, manual, extra };
}

/** A tool that is on now, and is to be kept, has to come back into a custom agent that leaves it out. */
function withKeptRestored(goal: CutGoal, now: Report, base: Report): CutGoal {
  const [kept, dropped] = [new Set(goal.keep.map(nameOf)), new Set(goal.ticks.drop.map(nameOf))];
  const wanted = new Set(
    switchableTools(now).flatMap((tool) => (isOn(tool.cost) && kept.has(nameOf(tool)) ? nameOf(tool) : [])),
  );
  const restore = switchableTools(base).filter(
    (tool) => !isOn(tool.cost) && wanted.has(nameOf(tool)) && !dropped.has(nameOf(tool)),
  );
  return { ...goal, ticks: { ...goal.ticks, restore: [...goal.ticks.restore, ...restore] } };
}

/** What was asked for and does not change, and what changes unasked. */
function differences(
  asked: Selection,
  before: Report,
  after: Report,
): { missed: Selection; extra: ToolRef[] } {
  const changes = changesBetween(before, after);
  const achieved = [...toolsOf(changes, 'cut'), ...toolsOf(changes, 'restored')];
  return {
    missed: { drop: without(asked.drop, achieved), restore: without(asked.restore, achieved) },
    extra: without(achieved, [...asked.drop, ...asked.restore]),
  };
}

function blockedNote(tools: readonly ToolRef[]): string[] {
  return tools.length > 0
    ? [
        `The rule for ${formatList(tools.map(nameOf))} would also switch off a tool that you keep, so it is not written.`,
      ]
    : [];
}

function byHandNote({ name, agent }: Client): string {
  return agent
    ? 'A custom agent needs an open folder. Untick the tools in the tool picker instead.'
    : `${name} keeps no tool filter in a file. Switch the tools off in its own settings; what is set there cannot be seen from here.`;
}
