import { randomBytes } from 'node:crypto';
import { mkdir, readdir, readFile, rm, rmdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf } from '../../model/format';
import { isObject, type JsonObject } from '../../model/json';
import { explainFileError } from '../files/file-error';
import { writeWhole } from '../files/write-whole';

const FORMAT_VERSION = 1;
const RECORD_NAME = /^(\d+)-([\w.]*)-[\da-f]+\.json$/;

/** What a record's file name says about it, so that most questions need no file opened. */
export interface Stamp {
  /** Relative to the store. */
  path: string;
  /** Milliseconds since the epoch. */
  at: number;
  label: string;
}

/**
 * The store's files: one folder per topic, one file per record. A record is written once under a name of its
 * own and never changed. So writers need no lock, and a damaged or newer file costs that record alone.
 * Nothing here throws, as a store that fails must not fail a weighing.
 */
export class RecordFolder {
  private readonly unreadable = new Set<string>();
  private hasWarnedOfWriting = false;

  constructor(
    private readonly folder: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** Oldest first, without the records that are known to be unreadable. */
  async list(topic: string): Promise<Stamp[]> {
    const stamps = (await this.namesIn(topic)).flatMap((name) => {
      const [, at, label = ''] = RECORD_NAME.exec(name) ?? [];
      return at === undefined ? [] : [{ path: `${topic}/${name}`, at: Number(at), label }];
    });
    return stamps.filter(({ path }) => !this.unreadable.has(path)).sort((a, b) => a.at - b.at);
  }

  /** `parse` throws when the record is not what it should be. */
  async read<T>(stamp: Stamp, parse: (record: JsonObject) => T): Promise<T | null> {
    const file = join(this.folder, stamp.path);
    try {
      const record: unknown = JSON.parse(await readFile(file, 'utf8'));
      if (!isObject(record) || typeof record.version !== 'number')
        throw new Error('it has no format version');
      if (record.version > FORMAT_VERSION) throw new Error('a newer MCP Tare wrote it');
      return parse(record);
    } catch (error) {
      // Another window may have pruned it since it was listed.
      const isGone = isObject(error) && error.code === 'ENOENT';
      const cause = error instanceof SyntaxError ? 'it is damaged' : messageOf(error);
      if (!isGone && !this.unreadable.has(stamp.path))
        this.warn(`Skipped ${file} and left it as it is: ${cause}.`);
      this.unreadable.add(stamp.path);
      return null;
    }
  }

  /** The newest of `stamps` that can be read. */
  async readNewest<T>(stamps: Stamp[], parse: (record: JsonObject, stamp: Stamp) => T): Promise<T | null> {
    for (const stamp of [...stamps].reverse()) {
      const value = await this.read(stamp, (record) => parse(record, stamp));
      if (value !== null) return value;
    }
    return null;
  }

  /** Returns whether the record was written. */
  async append(topic: string, label: string, record: object): Promise<boolean> {
    // A clock that was set back must not file the new record before the old ones.
    const at = Math.max(Date.now(), ((await this.list(topic)).at(-1)?.at ?? 0) + 1);
    const file = join(this.folder, topic, `${at}-${label}-${randomBytes(4).toString('hex')}.json`);
    try {
      await mkdir(dirname(file), { recursive: true, mode: 0o700 });
      // A topic may never be written again, so what a killed writer leaves must lie where the next one looks.
      const options = { mode: 0o600, stagingFolder: this.folder };
      await writeWhole(file, JSON.stringify({ version: FORMAT_VERSION, ...record }), options);
      return true;
    } catch (error) {
      if (!this.hasWarnedOfWriting) {
        this.warn(
          `Approvals and history are not being saved in ${this.folder}. ${explainFileError(error)} MCP_TARE_HOME moves the store.`,
        );
      }
      this.hasWarnedOfWriting = true;
      return false;
    }
  }

  /** Removes those of `stamps` that this version can read. The others may matter to someone. */
  async discard(stamps: Stamp[]): Promise<void> {
    for (const stamp of stamps) {
      if (await this.read(stamp, () => true)) await rm(join(this.folder, stamp.path)).catch(ignore);
    }
  }

  /** Removes a topic and all below it, at the user's wish. So, unlike the rest, this throws when it fails. */
  async remove(topic: string): Promise<void> {
    await rm(join(this.folder, topic), { recursive: true, force: true });
  }

  /** Discards old records in every topic below `parent`. */
  async expire(parent: string, maxAgeMs: number): Promise<void> {
    for (const name of await this.namesIn(parent)) {
      const topic = `${parent}/${name}`;
      const expired = (await this.list(topic)).filter(({ at }) => at < Date.now() - maxAgeMs);
      await this.discard(expired);
      if (expired.length > 0) await rmdir(join(this.folder, topic)).catch(ignore);
    }
  }

  /** Discards the oldest records of the topics below `parent`, until the rest fit in `maxBytes`. */
  async shrink(parent: string, maxBytes: number): Promise<void> {
    const topics = await Promise.all(
      (await this.namesIn(parent)).map((name) => this.list(`${parent}/${name}`)),
    );
    const newestFirst = topics.flat().sort((a, b) => b.at - a.at);
    const sizes = await Promise.all(newestFirst.map((stamp) => this.sizeOf(stamp)));
    let bytes = 0;
    await this.discard(newestFirst.filter((_, index) => (bytes += sizes[index] ?? 0) > maxBytes));
  }

  async sizeOf(stamp: Stamp): Promise<number> {
    return (await stat(join(this.folder, stamp.path)).catch(ignore))?.size ?? 0;
  }

  private async namesIn(topic: string): Promise<string[]> {
    return (await readdir(join(this.folder, topic)).catch(ignore)) ?? [];
  }
}

function ignore(): undefined {
  return undefined;
}
