import { stringify } from 'yaml';
import { type Amount, amountInTokens } from '../../model/amount';
import type { Diff, ServerDiff } from '../../model/diff';
import type { Growth, HistoryPoint, ToolVersions } from '../../model/history';
import type { NamedSnapshot, Snapshot } from '../../model/snapshot';
import { mayMissServers } from '../../model/totals';
import { memoize, WeakCache } from '../base/weak-cache';
import { capabilitiesKeyOf } from '../clients/kit/client';
import { withParameters } from '../diff/diff-parameters';
import { diffSetups } from '../diff/diff-setups';
import { secretsOfServer } from '../inventory/consent';
import type { Inventory } from '../inventory/inventory';
import { isAliasOf } from '../inventory/server-ids';
import { maskSnapshot } from '../secrets/mask';
import type { Trend, Version } from '../store/history';
import { activeServers, basisOf, countClients, type ServerCount } from './client-count';
import type { ReportInput } from './server-state';
// What has changed: against a baseline, and over a server's history. Both sides are always counted by today's rules.

export function compareWithBaseline(input: ReportInput, baseline: NamedSnapshot[]): Diff {
  const { setup, discovery, leftOut } = input.inventory;
  const { selected } = countClients(input);
  const active = activeServers(selected);
  // A snapshot beside a config's server of the same name gets a longer id, and is still that server.
  const idOf = (id: string): string =>
    selected.servers.has(id) ? id : (active.find(({ server }) => server.saved?.id === id)?.server.id ?? id);
  // Some clients number the servers in their order, so a baseline in another order would seem to differ.
  const order = new Map([...selected.servers.keys()].map((id, index) => [id, index]));
  const isLeftOut = (id: string): boolean =>
    setup.only.length > 0 || leftOut.some((own) => own === id || own.startsWith(`${id}@`));
  const before = withoutAliases(baseline, [...selected.servers.values()])
    .map((saved) => ({ ...saved, id: idOf(saved.id) }))
    .filter(({ id }) => selected.servers.has(id) || !isLeftOut(id))
    .sort((a, b) => (order.get(a.id) ?? order.size) - (order.get(b.id) ?? order.size))
    .map(({ id, snapshot }) => ({
      ...(selected.servers.get(id)?.config ?? { id, name: id, fields: {}, offBy: () => null }),
      snapshot: maskedLike(selected.servers.get(id), snapshot),
    }));
  // A baseline is masked, so this side must be too, or a secret would look like a change.
  const after = active.flatMap(({ config, state: { found } }) =>
    found ? [{ ...config, snapshot: found.masked }] : [],
  );
  // A server that is missing may only be in the file that could not be read.
  const mayBeMissing = mayMissServers({ client: selected.client?.id, problems: discovery.problems });
  const unmeasured = [
    ...active.filter(({ state }) => !state.found).map(({ config }) => config),
    ...before.filter(({ id }) => mayBeMissing && !selected.servers.has(id)),
  ];
  const comparison = { before, after, unmeasured };
  const diff = diffSetups(comparison, selected.counting, selected.figure);
  return {
    version: 1,
    ...basisOf(selected),
    figure: selected.figure,
    ...diff,
    servers: diff.servers.map((server) => withParameters(server, comparison, selected.counting)),
  };
}

/** Several snapshots of what is one row count as one, or the row could grow by the others' size unnoticed. */
function withoutAliases(baseline: readonly NamedSnapshot[], rows: readonly ServerCount[]): NamedSnapshot[] {
  const taken = new Set(baseline.map(({ id }) => id));
  const ids = new Set(rows.map(({ server }) => server.id));
  return baseline.flatMap((saved) => {
    const id = ids.has(saved.id)
      ? undefined
      : rows.find(({ server }) => isAliasOf(saved.id, server))?.server.id;
    if (id === undefined) return saved;
    if (taken.has(id)) return [];
    taken.add(id);
    return { ...saved, id };
  });
}

/** A baseline that another program saved may still hold the server's secrets. */
function maskedLike(row: ServerCount | undefined, snapshot: Snapshot): Snapshot {
  if (!row || row.state.found?.origin === 'snapshot') return snapshot;
  return maskSnapshot(snapshot, secretsOfServer(row.server));
}

// A report is made again as each result arrives, and the other servers' changes stay as they were.
const growths = memoize<Inventory, WeakCache<Growth | null>>(() => new WeakCache());

/** A server's latest change. */
export function growthOf({ inventory, history }: ReportInput, row: ServerCount): Growth | null {
  const key = row.state.found?.capabilitiesKey;
  const trend = row.entry && key !== undefined ? history.trendOf(row.entry, key) : null;
  if (!trend) return null;
  const { notableGrowth } = inventory.setup.settings;
  return growths(inventory).get(trend, row.client?.id ?? '', () => measureGrowth(trend, row, notableGrowth));
}

function measureGrowth(
  { before, after, acknowledged }: Trend,
  row: ServerCount,
  threshold: Amount,
): Growth | null {
  const latest = compare(before, after, row);
  if (!latest) return null;
  // Small steps add up, and a jump still counts after an earlier drop.
  const sinceSeen =
    acknowledged && acknowledged.key !== before.key ? compare(acknowledged, after, row) : null;
  const diffs = acknowledged ? [latest, sinceSeen ?? latest] : [];
  const largest = (
    growths: { delta: number; tool: string | null; of: number | null }[],
  ): (typeof growths)[number] | undefined =>
    growths
      .filter(({ delta, of }) => delta > 0 && delta >= amountInTokens(threshold, of ?? 0))
      .sort((a, b) => b.delta - a.delta)[0];
  // Tools that left can hide one that grew.
  const notable =
    largest(diffs.map(({ delta, before }) => ({ delta, tool: null, of: before }))) ??
    largest(
      diffs.flatMap(({ tools, before }) =>
        tools
          .filter(({ change }) => change === 'changed')
          .map(({ name, delta }) => ({ delta, tool: name, of: before })),
      ),
    );
  // A change can lie wholly in what this client does not send.
  if (latest.change === 'unchanged' && !notable) return null;
  return {
    model: row.counting.model,
    delta: latest.delta,
    at: after.at,
    fromVersion: versionOf(before.snapshot),
    toVersion: versionOf(after.snapshot),
    comparable: latest.comparable,
    reason: latest.reason,
    unacknowledged: notable?.delta ?? null,
    grownTool: notable?.tool ?? null,
  };
}

export function historyOf(
  versions: readonly Version[],
  row: ServerCount,
  trend: Trend | null,
): HistoryPoint[] {
  const seen = trend?.acknowledged;
  const sinceSeen = seen && seen.key !== trend.before.key ? compare(seen, trend.after, row) : null;
  return versions.map((version, index) => {
    const diff = compare(versions[index - 1], version, row);
    const { key, at, snapshot } = version;
    return {
      key,
      at,
      serverVersion: versionOf(snapshot),
      tokens: diff?.after ?? 0,
      diff: index > 0 ? diff : null,
      unacknowledged:
        seen && sinceSeen && index === versions.length - 1 ? { from: seen.key, diff: sinceSeen } : null,
    };
  });
}

/** About what one side of a diff editor shows on a laptop. */
const DIFF_COLUMNS = 52;

/** As wrapped YAML. In JSON a description is one endless line, with its change off screen. */
export function toolVersionsOf(
  versions: readonly Version[],
  key: string,
  toolName: string,
  from?: string,
): ToolVersions | null {
  const index = versions.findIndex((version) => version.key === key);
  const textOf = (version: Version | undefined): string => {
    const tool = version?.snapshot.tools.find(({ name }) => name === toolName);
    return tool ? stringify(tool, { lineWidth: DIFF_COLUMNS }) : '';
  };
  const earlier = versions.find((version) => version.key === from) ?? versions[index - 1];
  return index < 0 ? null : { before: textOf(earlier), after: textOf(versions[index]) };
}

/** The capabilities whose history a row shows. */
export function historyKeyOf({ state, client }: ServerCount): string {
  return state.found?.capabilitiesKey ?? capabilitiesKeyOf(client);
}

export function versionOf({ serverInfo }: Snapshot): string | null {
  return typeof serverInfo?.version === 'string' ? serverInfo.version : null;
}

function compare(
  before: Version | undefined,
  after: Version,
  { config, counting }: ServerCount,
): ServerDiff | null {
  const comparison = {
    before: before ? [{ ...config, snapshot: before.snapshot }] : [],
    after: [{ ...config, snapshot: after.snapshot }],
    unmeasured: [],
  };
  return diffSetups(comparison, counting, 'loaded').servers[0] ?? null;
}
