import type { Snapshot } from '../../model/snapshot';
import type { Entry } from '../config/entry';
import { digest } from '../base/digest';
import { parseSnapshot } from '../snapshots/parse-snapshot';
import type { RecordFolder, Stamp } from './record-folder';
import { labelOf, lastSeen, latestChange, partsOf, timelineOf } from './timeline';

const MAX_RECORDS = 50;
const MAX_BYTES = 10_000_000;
// Of all entries together, as the history of one that was renamed or removed is never written again.
const MAX_STORE_BYTES = 200_000_000;
// However large a server is, its latest change can be shown.
const MIN_RECORDS = 2;

export interface Version {
  key: string;
  at: number;
  snapshot: Snapshot;
}

/** A server's latest change. */
export interface Trend {
  before: Version;
  after: Version;
  /** What the server was when the user last acknowledged it, or when it was first seen. Null when up to date. */
  acknowledged: Version | null;
}

export interface Arrivals {
  at: number;
  /** 0 for a tool that was there from the start. */
  tools: ReadonlyMap<string, number>;
}

/** Each entry's snapshots over time. It follows the file and the name, so a new version pin keeps it. */
export class History {
  private readonly trends = new Map<string, Trend | null>();
  private readonly knownArrivals = new Map<string, Arrivals & { path: string }>();
  private shrinking: Promise<void> | undefined;

  constructor(
    private readonly files: RecordFolder,
    private readonly maxStoreBytes = MAX_STORE_BYTES,
  ) {}

  /** Keeps a masked snapshot, unless it is the one seen last. */
  async record(entry: Entry, capabilitiesKey: string, snapshot: Snapshot): Promise<void> {
    const topic = `history/${placeKey(entry)}`;
    const label = labelOf(capabilitiesKey, snapshot);
    const own = (await this.files.list(topic)).filter(
      (stamp) => partsOf(stamp).capabilitiesKey === capabilitiesKey,
    );
    const lastLabel = await this.files.readNewest(own, (_record, stamp) => stamp.label);
    if (lastLabel !== label) {
      await this.files.append(topic, label, { file: entry.place.file, name: entry.name, snapshot });
      await this.prune(topic);
      await (this.shrinking ??= this.files.shrink('history', this.maxStoreBytes));
    }
    await this.load(entry, capabilitiesKey);
  }

  /** Known once `record` or `load` has finished. */
  trendOf(entry: Entry, capabilitiesKey: string): Trend | null {
    return this.trends.get(placeKey(entry) + capabilitiesKey) ?? null;
  }

  async load(entry: Entry, capabilitiesKey: string): Promise<void> {
    const stamps = await this.files.list(`history/${placeKey(entry)}`);
    const timeline = timelineOf(stamps, capabilitiesKey);
    const change = latestChange(timeline);
    if (!change) {
      this.trends.set(placeKey(entry) + capabilitiesKey, null);
      return;
    }
    const seen = lastSeen(timeline, await this.acknowledgedAt(entry), stamps) ?? timeline[0] ?? change[0];
    const loaded = Object.values(this.trendOf(entry, capabilitiesKey) ?? {}) as (Version | null)[];
    const [before, after, acknowledged] = await Promise.all(
      [...change, seen].map(
        async (stamp) => loaded.find((known) => known?.key === stamp.path) ?? this.open(stamp),
      ),
    );
    // The folder no longer lists a record that it could not read, so the next try passes over it.
    if (!before || !after || !acknowledged) return this.load(entry, capabilitiesKey);
    const isUpToDate = acknowledged.at >= after.at;
    this.trends.set(placeKey(entry) + capabilitiesKey, {
      before,
      after,
      acknowledged: isUpToDate ? null : acknowledged,
    });
  }

  /** Oldest first. */
  async versions(entry: Entry, capabilitiesKey: string): Promise<Version[]> {
    const versions = await Promise.all(
      (await this.timeline(entry, capabilitiesKey)).map((stamp) => this.open(stamp)),
    );
    return versions.filter((version) => version !== null);
  }

  /** When an entry was first weighed, and when each tool came that it did not have then. Null before that. */
  async arrivals(entry: Entry, capabilitiesKey: string): Promise<Arrivals | null> {
    const timeline = await this.timeline(entry, capabilitiesKey);
    const [first, last] = [timeline[0], timeline.at(-1)];
    if (!first || !last) return null;
    const known = this.knownArrivals.get(placeKey(entry) + capabilitiesKey);
    if (known?.path === last.path) return known;
    const lists = (await this.versions(entry, capabilitiesKey)).map(({ at, snapshot }) => ({
      at,
      names: snapshot.tools.map(({ name }) => name),
    }));
    if (lists.length === 0) return null;
    const tools = lists.reduce(
      (earlier, { at, names }, index) =>
        new Map(names.map((name) => [name, index === 0 ? 0 : (earlier.get(name) ?? at)])),
      new Map<string, number>(),
    );
    const arrivals = { at: first.at, tools, path: last.path };
    this.knownArrivals.set(placeKey(entry) + capabilitiesKey, arrivals);
    return arrivals;
  }

  async acknowledge(entry: Entry, capabilitiesKey: string): Promise<void> {
    const seenAt = (await this.timeline(entry, capabilitiesKey)).at(-1)?.at;
    if (seenAt === undefined) return;
    const topic = `acknowledged/${placeKey(entry)}`;
    await this.files.append(topic, '', { seenAt });
    await this.files.discard((await this.files.list(topic)).slice(0, -1));
    await this.load(entry, capabilitiesKey);
  }

  private async timeline(entry: Entry, capabilitiesKey: string): Promise<Stamp[]> {
    return timelineOf(await this.files.list(`history/${placeKey(entry)}`), capabilitiesKey);
  }

  private async acknowledgedAt(entry: Entry): Promise<number> {
    const stamps = await this.files.list(`acknowledged/${placeKey(entry)}`);
    return (
      (await this.files.readNewest(stamps, ({ seenAt }) => (typeof seenAt === 'number' ? seenAt : null))) ?? 0
    );
  }

  private open(stamp: Stamp): Promise<Version | null> {
    return this.files.read(stamp, (record) => ({
      key: stamp.path,
      at: stamp.at,
      snapshot: parseSnapshot(record.snapshot).snapshot,
    }));
  }

  private async prune(topic: string): Promise<void> {
    const newestFirst = (await this.files.list(topic)).reverse();
    let bytes = 0;
    for (const [index, stamp] of newestFirst.entries()) {
      bytes += await this.files.sizeOf(stamp);
      if (index >= MAX_RECORDS || (bytes > MAX_BYTES && index >= MIN_RECORDS))
        await this.files.discard([stamp]);
    }
  }
}

// One file can hold a name several times, once per project. A position in a list is not part of the place.
export function placeKey({ place, name }: Entry): string {
  return digest([place.file, place.keyPath.filter((key) => typeof key === 'string'), name]);
}
