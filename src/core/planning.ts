// Runs the three stages on texts that are not written yet, so that a plan can say what it would come to.
import type { ClientId, Figure } from '../model/basis';
import type { Report } from '../model/report';
import { switchableTools } from '../model/selection';
import type { Approval, FileEdit, TrimGoal, TrimPlan } from '../model/trim';
import { InputError } from './base/input-error';
import type { Entry } from './config/entry';
import type { TrimBase } from './filters/trim-base';
import { configOf, type Inventory, type Setup, withSettings } from './inventory/inventory';
import { isActiveEntry, leadEntry } from './inventory/servers';
import { buildReportWithoutFindings } from './report/build-report';
import { countClients } from './report/client-count';
import type { ReportInput } from './report/server-state';
import { isNamedBy } from './trim/patterns';
import { planTrim } from './trim/plan-trim';

/** What the engine lends to a plan. */
export interface Stages {
  input: ReportInput;
  take(setup: Setup): Promise<Inventory>;
  /** Gets figures for servers that the edits would switch on or change: stored ones, or from a trial start. */
  learn(inventory: Inventory, servers: string[]): Promise<void>;
}

export async function plan(id: ClientId, goal: TrimGoal, stages: Stages): Promise<TrimPlan> {
  const figure: Figure | undefined = goal.kind === 'cut' ? goal.figure : undefined;
  const current = withSettings(stages.input.inventory, { client: id, ...(figure && { figure }) });
  // An option leaves the choice of agent alone.
  const setup = { ...current.setup, followsAgent: goal.kind !== 'options' || current.setup.followsAgent };
  const { client } = countClients({ ...stages.input, inventory: current }).selected;
  if (!client) throw new InputError("A trim writes one client's filter. Choose a client first.");

  const baseOf = (inventory: Inventory): TrimBase => {
    const input = { ...stages.input, inventory };
    const counts = countClients(input);
    const rows = [...counts.selected.servers];
    return {
      setup: configOf(inventory, client),
      context: inventory.setup.context,
      report: buildReportWithoutFindings(input, counts),
      entries: new Map(rows.flatMap(([row, { entry }]) => (entry ? [[row, entry]] : []))),
      snapshots: new Map(
        rows.flatMap(([row, { state }]) => (state.found ? [[row, state.found.masked]] : [])),
      ),
    };
  };
  const base = baseOf({ ...current, setup });
  const hasOtherAgent = !current.setup.followsAgent && Boolean(current.agents.get(id));

  const withTexts = (edits: readonly FileEdit[], side: 'before' | 'after'): Promise<Inventory> => {
    const plannedTexts = new Map(edits.map((edit) => [edit.file, edit[side]]));
    return stages.take({ ...setup, context: { ...setup.context, plannedTexts } });
  };
  const known = new Set(activeIn(current, id).map(({ identity }) => identity));
  let approvals: Approval[] = [];
  const after = async (edits: readonly FileEdit[]): Promise<TrimBase> => {
    const edited = await withTexts(edits, 'after');
    const changed = goal.kind === 'options' ? base.entries.get(goal.server) : undefined;
    if (changed) approvals = approvalsFor(changed, await withTexts(edits, 'before'), edited);
    const approved = new Map(edited.approved);
    for (const { fingerprint, project } of approvals)
      approved.set(fingerprint, [...(approved.get(fingerprint) ?? []), project]);
    const inventory = { ...edited, approved, changedSinceListed: current.changedSinceListed };
    const fresh = activeIn(inventory, id).filter(({ identity }) => !known.has(identity));
    for (const { identity } of fresh) known.add(identity);
    if (fresh.length > 0)
      await stages.learn(
        inventory,
        fresh.map((server) => server.id),
      );
    return baseOf(inventory);
  };

  const now = hasOtherAgent ? baseOf(current).report : base.report;
  const planned = await planTrim(
    { client, now, base, claims: current.claims, after },
    withProjectKeep(goal, setup, base.report),
  );
  return { ...planned, approvals };
}

function withProjectKeep(goal: TrimGoal, { project }: Setup, report: Report): TrimGoal {
  if (goal.kind !== 'cut' || !project?.keys.keep) return goal;
  const { keep } = project.keys;
  const kept = switchableTools(report).filter((tool) => keep.some((pattern) => isNamedBy(pattern, tool)));
  return { ...goal, keep: [...goal.keep, ...kept.map(({ server, tool }) => ({ server, tool }))] };
}

function activeIn({ servers }: Inventory, client: ClientId): Inventory['servers'] {
  return servers.filter((server) => {
    const entry = leadEntry(server, client);
    return entry !== undefined && isActiveEntry(entry);
  });
}

/**
 * Carries the approvals of one definition over to its edited form, for each client that reads it. They are taken from
 * the very text that was edited, so that a change which someone else made meanwhile gains none.
 */
function approvalsFor({ place }: Entry, before: Inventory, after: Inventory): Approval[] {
  const entriesOf = ({ discovery }: Inventory): Entry[] =>
    discovery.setups
      .flatMap(({ entries }) => entries)
      .filter(
        (entry) => entry.place.file === place.file && String(entry.place.keyPath) === String(place.keyPath),
      );
  return entriesOf(after).flatMap(({ client, fingerprint, name }) => {
    const old = entriesOf(before).find((entry) => entry.client === client);
    const projects = before.approved.get(old?.fingerprint ?? '') ?? [];
    return projects.map((project) => ({ fingerprint, name, file: place.file, project }));
  });
}
