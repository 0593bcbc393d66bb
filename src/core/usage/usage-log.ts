import * as z from 'zod/mini';
import { DAY_MS } from '../../model/usage';
import { idNumber } from './keys';

/** Clients delete their transcripts much sooner, so these counts are all that is left of them. */
const KEPT_DAYS = 400;
/** After this a day's ids are dropped, and so the day takes no more events. */
const OPEN_DAYS = 45;

const count = z.optional(z.number());

/** Of one tool or server. One that was only offered to the model has none of these. */
const counts = z.object({
  calls: count,
  errors: count,
  denied: count,
  loads: count,
  lastUsed: count,
  /** The tokens of its results, by the encoding (`plain`) and by each family of models. */
  results: z.optional(z.record(z.string(), z.number())),
});

/** What happened in one working folder on one day. */
const activity = z.object({
  requests: z.number(),
  conversations: z.number(),
  first: z.number(),
  last: z.number(),
  /** Whether the client recorded which tools it offered. */
  hasOffers: z.boolean(),
  byKey: z.record(z.string(), counts),
});

/** How far a file has been read, and what is needed to go on from there. */
const bookmark = z.object({
  /** The sizes and times that the file had. */
  stamp: z.string(),
  changedAt: z.number(),
  /** In bytes, or in whatever else its reader counts. */
  position: z.number(),
  /** A digest of the bytes before `position`, which tells a file that was rewritten. */
  before: z.string(),
  folder: z.string(),
  hasRequest: z.boolean(),
  /** The calls that wait for a result: each one's id, and the key of its tool. */
  waiting: z.array(z.tuple([z.string(), z.string()])),
  /** What its reader has to remember. */
  flags: z.array(z.string()),
  trouble: z.nullable(z.string()),
});

const stored = z.object({
  days: z.record(
    z.string(),
    z.object({ ids: z.nullable(z.string()), byFolder: z.array(z.tuple([z.string(), activity])) }),
  ),
  bookmarks: z.array(z.tuple([z.string(), bookmark])),
  covered: z.nullable(z.object({ from: z.number(), to: z.number() })),
  isCutShort: z.boolean(),
});

export type Counts = z.infer<typeof counts>;
export type Activity = z.infer<typeof activity>;
export type Bookmark = z.infer<typeof bookmark>;

interface Day {
  /** Null once the day is closed. */
  ids: number[] | null;
  byFolder: Map<string, Activity>;
}

/** One client's daily counts. Forks and resumed conversations copy their past, so each event counts once, by its id. */
export class UsageLog {
  private readonly days = new Map<number, Day>();
  private seen: Set<number> | undefined;
  /** By the digest of a file's path. */
  bookmarks = new Map<string, Bookmark>();
  /** Every file that changed between these times has been read. */
  covered: { from: number; to: number } | null = null;
  /** Whether the last scan was cancelled, so that calls may be missing. */
  isCutShort = false;

  /** Throws when the record is not a log. */
  static parse(record: unknown): UsageLog {
    const { data } = stored.safeParse(record);
    if (!data) throw new Error('it holds no counts of use');
    const log = new UsageLog();
    for (const [day, { ids, byFolder }] of Object.entries(data.days))
      log.days.set(Number(day), { ids: ids === null ? null : unpack(ids), byFolder: new Map(byFolder) });
    log.bookmarks = new Map(data.bookmarks);
    log.covered = data.covered;
    log.isCutShort = data.isCutShort;
    return log;
  }

  get isEmpty(): boolean {
    return this.days.size === 0 && this.bookmarks.size === 0;
  }

  toRecord(): z.infer<typeof stored> {
    const days = [...this.days].map(
      ([day, { ids, byFolder }]) => [day, { ids: ids && pack(ids), byFolder: [...byFolder] }] as const,
    );
    return {
      days: Object.fromEntries(days) as z.infer<typeof stored>['days'],
      bookmarks: [...this.bookmarks],
      covered: this.covered,
      isCutShort: this.isCutShort,
    };
  }

  /** Where to count an event, or null if it has been counted. One without an id can be told any number of times. */
  admit(id: string | null, at: number, folder: string): Activity | null {
    if (!(at > Date.now() - KEPT_DAYS * DAY_MS && at < Date.now() + DAY_MS)) return null;
    const number = id === null ? null : idNumber(id);
    this.seen ??= new Set([...this.days.values()].flatMap(({ ids }) => ids ?? []));
    const day = this.days.get(dayOf(at)) ?? { ids: [], byFolder: new Map<string, Activity>() };
    if (!day.ids || (number !== null && this.seen.has(number))) return null;
    if (number !== null) {
      this.seen.add(number);
      day.ids.push(number);
    }
    const own = day.byFolder.get(folder) ?? {
      requests: 0,
      conversations: 0,
      first: at,
      last: at,
      hasOffers: false,
      byKey: {},
    };
    [own.first, own.last] = [Math.min(own.first, at), Math.max(own.last, at)];
    this.days.set(dayOf(at), day);
    day.byFolder.set(folder, own);
    return own;
  }

  /** Notes that a scan has read every file that changed since `from`, and lets go of what is too old. */
  finishScan(from: number, now: number): void {
    this.covered = { from: Math.min(from, this.covered?.from ?? from), to: now };
    for (const [number, day] of this.days) {
      if (number < dayOf(now) - KEPT_DAYS) this.days.delete(number);
      else if (number < dayOf(now) - OPEN_DAYS && number > dayOf(this.covered.from)) day.ids = null;
    }
    this.isCutShort = false;
    this.seen = undefined;
  }

  /** Oldest first. */
  since(from: number): (Activity & { folder: string })[] {
    return [...this.days.values()]
      .flatMap(({ byFolder }) => [...byFolder].map(([folder, own]) => ({ ...own, folder })))
      .filter(({ last }) => last >= from)
      .sort((a, b) => a.first - b.first);
  }

  /** What kept files that changed since `from` from being read, with how many each concerns. */
  troublesSince(from: number): Map<string, number> {
    const troubles = new Map<string, number>();
    for (const { trouble, changedAt } of this.bookmarks.values())
      if (trouble !== null && changedAt >= from) troubles.set(trouble, (troubles.get(trouble) ?? 0) + 1);
    return troubles;
  }
}

export function dayOf(at: number): number {
  return Math.floor(at / DAY_MS);
}

function pack(ids: number[]): string {
  return Buffer.from(new Float64Array(ids).buffer).toString('base64');
}

function unpack(text: string): number[] {
  return [...new Float64Array(new Uint8Array(Buffer.from(text, 'base64')).buffer)];
}
