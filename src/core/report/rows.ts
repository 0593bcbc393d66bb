import { isOn } from '../../model/cost';
import type { EntryDetail, ServerRow, Source } from '../../model/report';
import { isActive, sum } from '../../model/totals';
import { groupBy } from '../base/group-by';
import { clientById } from '../clients/registry';
import type { Entry } from '../config/entry';
import { summarizeLaunch } from '../inventory/consent';
import { optionsOf } from '../server-options/options-of';
import { isReadOnly } from '../snapshots/tool-needs';
import { growthOf, versionOf } from './changes';
import type { Counts, ServerCount } from './client-count';
import { reviewClient } from './review';
import type { ReportInput } from './server-state';

/** Heaviest first, then the unmeasured. */
export function rowsOf(input: ReportInput, counts: Counts): ServerRow[] {
  const rows = [...counts.rows.values()].map((row) => rowOf(input, counts, row));
  const namesakes = groupBy(
    rows.filter(({ inView }) => inView),
    ({ name }) => name,
  );
  const labelOf = (row: Omit<ServerRow, 'label'>): string => {
    const rivals = (row.inView ? namesakes.get(row.name) : undefined)?.filter((other) => other !== row) ?? [];
    return rivals.every(({ status }) => isActive(row.status) && !isActive(status)) ? row.name : row.id;
  };
  return rows
    .map((row) => ({ ...row, label: labelOf(row) }))
    .sort((a, b) => (b.tokens ?? -1) - (a.tokens ?? -1) || a.id.localeCompare(b.id, 'en'));
}

function rowOf(input: ReportInput, counts: Counts, row: ServerCount): Omit<ServerRow, 'label'> {
  const { server, entry, state, cost, config, tally } = row;
  const leadFirst = entry ? [entry, ...server.entries.filter((other) => other !== entry)] : [];
  return {
    id: server.id,
    name: config.name || server.name,
    transport: state.transport ?? (server.direct ?? entry?.launch)?.transport ?? null,
    status: state.status,
    problem: state.problem,
    sources: leadFirst.map((source) => sourceOf(source, server.id, counts)),
    inView: row.client === counts.selected.client,
    weighing: input.probes.isWeighing(server.identity),
    model: row.counting.model,
    cost,
    tokens: tally?.tokens ?? null,
    upFront: tally?.upFront ?? null,
    origin: state.found?.origin ?? null,
    weighedAt: state.weighedAt,
    serverVersion: state.found ? versionOf(state.found.masked) : null,
    notes: state.notes,
    launch: summarizeLaunch(
      input.inventory,
      server,
      entry,
      state.status === 'failed' || state.status === 'needs_auth',
    ),
    inputs: state.inputs ?? [],
    answered: entry?.answered ?? [],
    growth: growthOf(input, row),
    use: row.use?.server ?? null,
    serverSwitch: (entry && input.inventory.trims.switches.get(entry)) ?? null,
    canBeReadOnly: canBeReadOnly(row),
    options: entry ? optionsOf(entry.fields) : null,
  };
}

function canBeReadOnly({ cost, state: { found } }: ServerCount): boolean {
  const marks = found?.snapshot.tools.map(isReadOnly) ?? [];
  return marks.includes(true) && (cost?.tools.some((tool, index) => isOn(tool) && !marks[index]) ?? false);
}

function sourceOf({ client, scope, name, place, state }: Entry, id: string, { clients }: Counts): Source {
  const own = clients.get(client)?.servers.get(id);
  const tally = state.status === 'disabled' || state.status === 'shadowed' ? undefined : own?.tally;
  // An entry that is enabled, or that the editor's list stands in for, has its server's status.
  const { status, problem } = state.status === 'enabled' || tally ? (own?.state ?? NOT_WEIGHED) : state;
  return {
    ...place,
    client,
    clientName: clientById(client)?.name ?? client,
    scope,
    name,
    status,
    problem,
    tokens: tally?.tokens ?? null,
    upFront: tally?.upFront ?? null,
    shadowedBy: state.status === 'shadowed' ? state.by : null,
  };
}

const NOT_WEIGHED = { status: 'not_weighed', problem: null } as const;

/** As many as fit in a hover. */
const LISTED_TOOLS = 5;

export function entryDetailsOf(input: ReportInput, { clients }: Counts): EntryDetail[] {
  return [...clients.values()].flatMap((count) => {
    const findings = groupBy(reviewClient(input.inventory.setup, count).findings, ({ server }) => server);
    return [...count.servers].flatMap(([server, row]): EntryDetail | [] => {
      const {
        cost,
        tally,
        entry,
        state: { found, notes, weighedAt },
      } = row;
      if (!entry || !cost || !tally || !found) return [];
      const on = cost.tools.filter(isOn).sort((a, b) => b.tokens - a.tokens);
      const otherTokens = sum(on.slice(LISTED_TOOLS), ({ tokens }) => tokens);
      return {
        server,
        client: count.client.id,
        tools: { all: cost.tools.length, on: on.length, heaviest: on.slice(0, LISTED_TOOLS), otherTokens },
        instructionsTokens: tally.instructionsTokens,
        approximate: cost.approximate,
        findings: findings.get(server) ?? [],
        growth: growthOf(input, row),
        use: row.use?.server ?? null,
        origin: found.origin,
        serverVersion: versionOf(found.masked),
        notes,
        weighedAt,
      };
    });
  });
}
