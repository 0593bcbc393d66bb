import { amountInTokens } from '../../model/amount';
import type { ServerDiff } from '../../model/diff';
import type { Growth, HistoryPoint, ToolVersions } from '../../model/history';
import type { Snapshot } from '../../model/snapshot';
import { diffSetups } from '../diff/diff-setups';
import type { Version } from '../store/history';
import type { Ledger, Line } from './client-count';
import { profileOf } from './server-state';
import type { Survey } from '../inventory/inventory';

/** A server's latest change, with both sides counted again as its row is. */
export function growthOf({ memory, options }: Survey, line: Line, ledger: Ledger): Growth | null {
  const profile = line.reading.found?.profile;
  const trend = line.entry && profile !== undefined ? memory.history.trendOf(line.entry, profile) : null;
  if (!trend) return null;
  const { before, after, acknowledged } = trend;
  const latest = compare(before, after, line, ledger);
  if (!latest) return null;

  // Small steps add up, and a jump still counts after an earlier drop.
  const unseen = acknowledged ? [latest, compare(acknowledged, after, line, ledger) ?? latest] : [];
  const notable = unseen
    .filter(
      (diff) =>
        diff.delta > 0 && diff.delta >= amountInTokens(options.settings.notableGrowth, diff.before ?? 0),
    )
    .map(({ delta }) => delta);
  // A change can lie wholly in what this client does not send.
  if (latest.change === 'unchanged' && notable.length === 0) return null;
  return {
    delta: latest.delta,
    at: after.at,
    fromVersion: versionOf(before.snapshot),
    toVersion: versionOf(after.snapshot),
    comparable: latest.comparable,
    reason: latest.reason,
    unacknowledged: notable.length > 0 ? Math.max(...notable) : null,
  };
}

export async function historyOf(survey: Survey, line: Line, ledger: Ledger): Promise<HistoryPoint[]> {
  const versions = await versionsOf(survey, line, ledger);
  return versions.map((version, index) => {
    const diff = compare(versions[index - 1], version, line, ledger);
    const { key, at, snapshot } = version;
    return {
      key,
      at,
      serverVersion: versionOf(snapshot),
      tokens: diff?.after ?? 0,
      diff: index > 0 ? diff : null,
    };
  });
}

export async function toolVersionsOf(
  survey: Survey,
  { line, ledger }: { line: Line; ledger: Ledger },
  key: string,
  toolName: string,
): Promise<ToolVersions | null> {
  const versions = await versionsOf(survey, line, ledger);
  const index = versions.findIndex((version) => version.key === key);
  if (index < 0) return null;
  const { toolText } = await import('../diff/tool-text');
  const textOf = (version: Version | undefined): string => {
    const tool = version?.snapshot.tools.find(({ name }) => name === toolName);
    return tool ? toolText(tool) : '';
  };
  return { before: textOf(versions[index - 1]), after: textOf(versions[index]) };
}

/** The capabilities whose history a row shows. */
export function historyProfileOf({ reading }: Line, { client }: Ledger): string {
  return reading.found?.profile ?? profileOf(client);
}

export function versionOf({ serverInfo }: Snapshot): string | null {
  return typeof serverInfo?.version === 'string' ? serverInfo.version : null;
}

async function versionsOf({ memory }: Survey, line: Line, ledger: Ledger): Promise<Version[]> {
  return line.entry ? memory.history.versions(line.entry, historyProfileOf(line, ledger)) : [];
}

function compare(
  before: Version | undefined,
  after: Version,
  { terms }: Line,
  { scale }: Ledger,
): ServerDiff | null {
  const comparison = {
    before: before ? [{ ...terms, snapshot: before.snapshot }] : [],
    after: [{ ...terms, snapshot: after.snapshot }],
    unmeasured: [],
  };
  return diffSetups(comparison, scale, 'loaded').servers[0] ?? null;
}
