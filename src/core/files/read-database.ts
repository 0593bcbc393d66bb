import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { JsonObject } from '../../model/json';
import { statsOf } from './paths';

/** What is used of `node:sqlite`, which Node has from 22.13. */
interface Sqlite {
  DatabaseSync: new (file: string, options?: { readOnly: boolean }) => Database & { close(): void };
}

export interface Database {
  prepare(sql: string): { all(...values: (string | number)[]): JsonObject[] };
}

/** A larger database is not copied for the sake of its last few changes. */
const LARGEST_COPY = 256 * 2 ** 20;

const TRIES = 3;
const RETRY_MS = 100;

/** The texts under some keys in an editor's `state.vscdb`, or why they cannot be had. */
export async function readDatabase(
  file: string,
  keys: readonly string[],
): Promise<(string | null)[] | 'missing' | 'unsupported' | 'unreadable'> {
  if (!statsOf(file)?.isFile()) return 'missing';
  const sqlite = sqliteOrNone();
  if (!sqlite) return 'unsupported';
  const read = (database: Database): (string | null)[] => {
    const query = database.prepare('SELECT CAST(value AS TEXT) AS value FROM ItemTable WHERE key = ?');
    return keys
      .map((key) => query.all(key)[0]?.value)
      .map((value) => (typeof value === 'string' ? value : null));
  };
  for (let tries = 1; ; tries++) {
    // The editor deletes a database that it finds locked, so its own file is never opened.
    const texts = await withCopy(sqlite, file, read).catch(() => null);
    if (texts || tries === TRIES) return texts ?? 'unreadable';
    // A copy that was made during a write is torn.
    await pause(RETRY_MS);
  }
}

/**
 * Reads another program's database of any size, without a lock on it or a file beside it. SQLite can do that only
 * by leaving out the changes that are still in the write-ahead log, so a small database that has some is copied.
 */
export async function withUntouchedDatabase(
  file: string,
  read: (database: Database) => Promise<void>,
): Promise<void> {
  const sqlite = sqliteOrNone();
  if (!sqlite) throw new Error(`Reading SQLite takes Node 22.15 or later, and this is ${process.version}.`);
  if (statsOf(`${file}-wal`)?.size && (statsOf(file)?.size ?? 0) <= LARGEST_COPY)
    return withCopy(sqlite, file, read);
  const database = new sqlite.DatabaseSync(`${pathToFileURL(file).href}?immutable=1`, { readOnly: true });
  await read(database).finally(() => database.close());
}

function sqliteOrNone(): Sqlite | undefined {
  return process.getBuiltinModule('node:sqlite') as Sqlite | undefined;
}

async function withCopy<T>(
  { DatabaseSync }: Sqlite,
  file: string,
  read: (database: Database) => T | Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'mcp-tare-state-'));
  try {
    const copy = join(folder, 'copy');
    await copyFile(file, copy);
    if (statsOf(`${file}-wal`)?.isFile()) await copyFile(`${file}-wal`, `${copy}-wal`);
    const database = new DatabaseSync(copy);
    try {
      return await read(database);
    } finally {
      database.close();
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
