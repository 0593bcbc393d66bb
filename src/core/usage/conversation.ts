import { serverKey, toolKey } from './keys';
import type { ToolName } from './transcripts';
import type { Activity, Bookmark, Counts, UsageLog } from './usage-log';

/** The tokens of a text, in each unit that a report can ask for. */
export type SizesOf = (text: string) => Record<string, number>;

/** A call that was cut off never gets a result. */
const MOST_WAITING = 32;

export const UNKNOWN_FORMAT = 'The format is not one that this version of MCP Tare knows.';

/**
 * Counts what a reader finds in one transcript. Times are milliseconds since the epoch, and an event without one
 * is left out. No text goes further than here.
 */
export class Conversation {
  private readonly waiting: Map<string, string>;

  constructor(
    private readonly log: UsageLog,
    readonly bookmark: Bookmark,
    private readonly sizesOf: SizesOf,
  ) {
    this.waiting = new Map(bookmark.waiting);
  }

  /** The ids of the calls that have no result yet. */
  get waitingIds(): Iterable<string> {
    return this.waiting.keys();
  }

  /** For a file that holds several conversations, or that is read again from its start. */
  restart(folder = this.bookmark.folder): void {
    Object.assign(this.bookmark, { folder, hasRequest: false, flags: [] });
    this.waiting.clear();
  }

  /** The first folder that is told is the project, wherever the conversation goes later. */
  startsIn(folder: string): void {
    this.bookmark.folder ||= folder;
  }

  /** A request to the model that carried the tools. */
  request(id: string, at: number): void {
    const isFirst = !this.bookmark.hasRequest;
    this.bookmark.hasRequest = true;
    const activity = this.admit(`request ${id}`, at);
    if (!activity) return;
    activity.requests++;
    if (isFirst) activity.conversations++;
  }

  /** Takes back a request that turns out to have been the client's own, such as one for a summary. */
  sideRequest(id: string, at: number): void {
    const activity = this.admit(`side ${id}`, at);
    if (activity?.requests) activity.requests--;
  }

  call(id: string, at: number, name: ToolName): void {
    const isJoined = 'sentName' in name;
    const key = isJoined ? toolKey(name.sentName) : toolKey(name.server, name.tool);
    this.waiting.set(id, key);
    for (const oldest of this.waiting.keys()) {
      if (this.waiting.size <= MOST_WAITING) break;
      this.waiting.delete(oldest);
    }
    const activity = this.admit(`call ${id}`, at);
    if (!activity) return;
    for (const own of [key, ...(isJoined ? name.prefixes : [name.server]).map(serverKey)]) {
      const counts = add(activity, own, 'calls');
      counts.lastUsed = Math.max(counts.lastUsed ?? at, at);
    }
  }

  /** `errors` is for a call that failed at the server, and `denied` for one that never reached it. */
  failure(id: string, at: number, kind: 'errors' | 'denied'): void {
    const key = this.waiting.get(id);
    const activity = key !== undefined && this.admit(`failure ${id}`, at);
    if (activity) add(activity, key, kind);
  }

  /** What the model got for a call, which ends it. */
  result(id: string, at: number, text: string): void {
    const key = this.waiting.get(id);
    this.waiting.delete(id);
    const activity = key !== undefined && this.admit(`result ${id}`, at);
    if (!activity) return;
    const results = ((activity.byKey[key] ??= {}).results ??= {});
    for (const [unit, tokens] of Object.entries(this.sizesOf(text)))
      results[unit] = (results[unit] ?? 0) + tokens;
  }

  /** The tools that one search returned, by the names that the model sees. */
  loads(id: string, at: number, sentNames: readonly string[]): void {
    const activity = sentNames.length > 0 && this.admit(`loads ${id}`, at);
    if (activity) for (const name of new Set(sentNames)) add(activity, toolKey(name), 'loads');
  }

  /** What the client told the model that it could load: tools by the names that it sees, or servers by their prefixes. */
  offers(at: number, { tools = [], servers = [] }: { tools?: string[]; servers?: string[] }): void {
    const activity = this.admit(null, at);
    if (!activity) return;
    activity.hasOffers = true;
    for (const key of [...tools.map((name) => toolKey(name)), ...servers.map(serverKey)])
      activity.byKey[key] ??= {};
  }

  /** For a record that is about an MCP tool and cannot be understood, so that calls may be missing. */
  unknownFormat(): void {
    this.bookmark.trouble = UNKNOWN_FORMAT;
  }

  /** Brings the bookmark up to date. */
  close(): void {
    this.bookmark.waiting = [...this.waiting];
  }

  private admit(id: string | null, at: number): Activity | null {
    return this.log.admit(id, at, this.bookmark.folder);
  }
}

function add(activity: Activity, key: string, field: 'calls' | 'errors' | 'denied' | 'loads'): Counts {
  const counts = (activity.byKey[key] ??= {});
  counts[field] = (counts[field] ?? 0) + 1;
  return counts;
}
