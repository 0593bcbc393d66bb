import { isOn } from '../../model/cost';
import { formatList, plainLine } from '../../model/format';
import type { Report } from '../../model/report';
import { nameOf, type Selection, switchableTools, type ToolRef } from '../../model/selection';
import { describeChoices } from '../../model/server-options';
import { figureOf } from '../../model/totals';
import { type CutGoal, type FileEdit, toolsOf, type TrimGoal, type TrimPlan } from '../../model/trim';
import { InputError } from '../base/input-error';
import type { Client } from '../clients/kit/client';
import { fileEdit } from '../filters/file-edit';
import type { OwnedRules } from '../filters/owned-rules';
import { claimOn } from '../filters/server-switch';
import { takeBack } from '../filters/take-back';
import { idPart } from '../filters/tool-names';
import type { PlannedEdits, TrimBase } from '../filters/trim-base';
import { optionClaimsOf, rulesOf } from '../inventory/trim-state';
import { optionChanges, undoOption } from '../server-options/option-changes';
import { changesBetween, counterpartIn, withSelection } from './compare';
import { serversToRestore, withoutPatterns } from './patterns';
import { planFilter } from './plan-filter';
import { PlanJob } from './plan-job';
import { knowsUse, type Proposal, propose } from './propose';
import { lossWarnings, manualWarnings, proposalWarnings } from './warnings';

/** What a plan is made from. */
export interface Planning {
  client: Client;
  /** What is in force now. */
  now: Report;
  /** The same, but with the client's custom agent chosen if it has one, since a trim builds on that. */
  base: TrimBase;
  claims: OwnedRules;
  /** The client as it would be with these edits. */
  after(edits: readonly FileEdit[]): Promise<TrimBase>;
}

export type Plan = Omit<TrimPlan, 'approvals'>;

/** Works out the edits that a goal takes, and what they come to. It writes nothing. */
export function planTrim(planning: Planning, goal: TrimGoal): Promise<Plan> {
  if (goal.kind === 'cut') return planCut(planning, goal);
  return goal.kind === 'undo' ? planUndo(planning) : planOptions(planning, goal);
}

async function planCut(planning: Planning, asked: CutGoal): Promise<Plan> {
  const { now, base: start } = planning;
  const byPattern = serversToRestore(now, asked);
  const claims = planning.claims.fork();
  const switching = switchOn(planning, [...asked.switchOn, ...byPattern], claims);
  const base = switching.edits.length > 0 ? await planning.after(switching.edits) : start;
  let goal = withKeptRestored(withoutPatterns(base.report, asked, byPattern), now, base.report);

  const settled = new Set(goal.ticks.drop.map(nameOf));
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
    if (withdrawn.length === 0) return plan;
    for (const tool of withdrawn) settled.add(nameOf(tool));
    goal = { ...goal, keep: [...goal.keep, ...withdrawn] };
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
  const own = client.filter ? planFilter(client.filter, base, selection, job) : agent?.plan(base, selection);
  const edits = joined(earlier, own?.edits ?? [], base);
  const byHand = { drop: selection.drop, restore: [] };
  const after = !own
    ? withSelection(base.report, byHand)
    : edits.length > 0
      ? (await planning.after(edits)).report
      : base.report;

  const { missed, extra } = differences(selection, base.report, after);
  // A tool that only waits for a guard's confirmation is not the user's to switch by hand.
  const manual = own ? [...missed.drop, ...(job.guards.size > 0 ? [] : missed.restore)] : selection.drop;
  const plan = conclude(planning, job, { edits, notes: own?.notes ?? [byHandNote(client)] }, after);
  const byUse = goal.unused || ranking === 'use';
  if (extra.length > 0)
    plan.notes.push(`The same rules switch ${formatList(extra.map(nameOf))} too. The figure includes that.`);
  plan.warnings.push(
    ...proposalWarnings(base, proposal, plan.servers, byUse),
    ...(own ? manualWarnings(base, manual) : []),
  );
  if (goal.unused && !knowsUse(base))
    plan.warnings.unshift({ code: 'no_history', server: null, message: whyUseIsUnknown(base.report) });
  return { ...plan, isByHand: !own, ranking, manual, extra };
}

async function planUndo(planning: Planning): Promise<Plan> {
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

async function planOptions(
  planning: Planning,
  { server, choices }: Extract<TrimGoal, { kind: 'options' }>,
): Promise<Plan> {
  const { client, base } = planning;
  const [row, entry] = [base.report.servers.find(({ id }) => id === server), base.entries.get(server)];
  if (!row?.cost || !entry)
    throw new InputError(plainLine(`No server "${server}" with an entry in a config file has been weighed.`));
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

function conclude(
  { client, now, base }: Planning,
  job: PlanJob,
  { edits, notes }: PlannedEdits,
  next: Report,
): Plan {
  const { model, figure } = now;
  const servers = changesBetween(now, next);
  const [before, after] = [figureOf(now.total, figure), figureOf(next.total, figure)];
  const isComplete = now.total.complete && next.total.complete;
  const onlyCuts = servers.every(({ restored, switched }) => restored.length === 0 && switched !== 'on');
  return {
    ...{ model, figure, before, after, isComplete, servers, edits },
    loaded: { before: now.total.tokens, after: next.total.tokens },
    claims: job.claims.changes(),
    guards: [...job.guards.values()],
    warnings: lossWarnings({ ...base, report: now }, servers),
    notes: [
      ...notes,
      ...(isComplete ? [] : ['Some servers are not weighed, so the figures leave them out.']),
      ...(after > before && onlyCuts && next.total.tokens < now.total.tokens
        ? [`With so few tools ${client.name} no longer defers them, so the figure goes up.`]
        : []),
    ],
    isByHand: false,
    ranking: null,
    manual: [],
  };
}

function switchOn({ client, base }: Planning, servers: readonly string[], claims: OwnedRules): PlannedEdits {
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
  const without = (tools: readonly ToolRef[], others: readonly ToolRef[]): ToolRef[] => {
    const names = new Set(others.map(nameOf));
    return tools.flatMap(({ server, tool }) => (names.has(nameOf({ server, tool })) ? [] : { server, tool }));
  };
  return {
    missed: { drop: without(asked.drop, achieved), restore: without(asked.restore, achieved) },
    extra: without(achieved, [...asked.drop, ...asked.restore]),
  };
}

/** Two rounds of edits as one. */
function joined(first: readonly FileEdit[], second: readonly FileEdit[], { setup }: TrimBase): FileEdit[] {
  const edits = new Map(first.map((edit) => [edit.file, edit]));
  for (const edit of second) {
    const earlier = edits.get(edit.file);
    edits.set(edit.file, earlier ? fileEdit(edit.file, earlier.before, edit.after, setup.entries) : edit);
  }
  return [...edits.values()].filter(({ before, after }) => before !== after);
}

function byHandNote({ name, agent }: Client): string {
  return agent
    ? 'A custom agent needs an open folder. Untick the tools in the tool picker instead.'
    : `${name} keeps no tool filter in a file. Switch the tools off in its own settings; what is set there cannot be seen from here.`;
}

function whyUseIsUnknown({ clientInfo }: Report): string {
  const { name = 'this client', usage } = clientInfo ?? {};
  const cause = !usage
    ? `MCP Tare has not read any transcripts of ${name}.`
    : (usage.troubles[0] ?? `No request of ${name} is on record in the last ${usage.days} days.`);
  return `No tool can be called unused. ${cause}`;
}
