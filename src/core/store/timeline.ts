import type { Snapshot } from '../../model/snapshot';
import { digest } from '../base/digest';
import type { Stamp } from './record-folder';

/** The label of a history record. It tells what changed between two records without opening them. */
export function labelOf(capabilitiesKey: string, snapshot: Snapshot): string {
  const definitions = digest([snapshot.instructions, snapshot.tools]);
  const conditions = digest([snapshot.envNames, snapshot.headerNames]);
  const version = digest(snapshot.serverInfo?.version ?? null);
  return [capabilitiesKey, definitions, conditions.slice(0, 8), version.slice(0, 8)].join('.');
}

export function partsOf({ label }: Stamp): { capabilitiesKey: string; definitions: string; version: string } {
  const [capabilitiesKey = '', definitions = '', , version = ''] = label.split('.');
  return { capabilitiesKey, definitions, version };
}

/**
 * A server's history as one set of capabilities sees it. A server may list other tools to other capabilities,
 * which is no change over time. So another set's records count only for the time before this one's first,
 * and only if the server agreed on the list or had a new version in between.
 */
export function timelineOf(stamps: readonly Stamp[], capabilitiesKey: string): Stamp[] {
  const own = stamps.filter((stamp) => partsOf(stamp).capabilitiesKey === capabilitiesKey);
  const [first] = own;
  const earlier = first ? stamps.slice(0, stamps.indexOf(first)) : [];
  const last = earlier.at(-1);
  if (!first || !last) return own;

  const [before, after] = [partsOf(last), partsOf(first)];
  const inherited = earlier.filter((stamp) => partsOf(stamp).capabilitiesKey === before.capabilitiesKey);
  const isOtherList = before.definitions !== after.definitions && before.version === after.version;
  return isOtherList ? own : [...inherited, ...own];
}

/** The latest record that the user has seen. Definitions acknowledged for one client are so for all. */
export function lastSeen(
  timeline: readonly Stamp[],
  seenAt: number,
  stamps: readonly Stamp[],
): Stamp | undefined {
  const acknowledged = stamps.find(({ at }) => at === seenAt);
  const next = timeline.find(({ at }) => at > seenAt);
  const isSame = next && acknowledged && partsOf(next).definitions === partsOf(acknowledged).definitions;
  return isSame ? next : timeline.findLast(({ at }) => at <= seenAt);
}

/** The records on both sides of the latest change of definitions. */
export function latestChange(timeline: readonly Stamp[]): [before: Stamp, after: Stamp] | null {
  for (let index = timeline.length - 1; index > 0; index--) {
    const [before, after] = [timeline[index - 1], timeline[index]];
    if (before && after && partsOf(before).definitions !== partsOf(after).definitions) return [before, after];
  }
  return null;
}
