import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { statsOf } from './paths';

/** What is used of `node:sqlite`, which Node has from 22.13. */
interface Sqlite {
  DatabaseSync: new (file: string) => {
    prepare(sql: string): { get(key: string): { value: unknown } | undefined };
    close(): void;
  };
}

const TRIES = 3;
const RETRY_MS = 100;

/** The texts under some keys in an editor's `state.vscdb`, or why they cannot be had. */
export async function readDatabase(
  file: string,
  keys: readonly string[],
): Promise<(string | null)[] | 'missing' | 'unsupported' | 'unreadable'> {
  if (!statsOf(file)?.isFile()) return 'missing';
  const sqlite = process.getBuiltinModule('node:sqlite') as Sqlite | undefined;
  if (!sqlite) return 'unsupported';
  for (let tries = 1; ; tries++) {
    const texts = await readCopy(sqlite, file, keys).catch(() => null);
    if (texts || tries === TRIES) return texts ?? 'unreadable';
    // A copy that was made during a write is torn.
    await pause(RETRY_MS);
  }
}

/** The editor deletes a database that it finds locked, so its own file is never opened. */
async function readCopy(
  { DatabaseSync }: Sqlite,
  file: string,
  keys: readonly string[],
): Promise<(string | null)[]> {
  const folder = await mkdtemp(join(tmpdir(), 'mcp-tare-state-'));
  try {
    const copy = join(folder, 'copy');
    await copyFile(file, copy);
    if (statsOf(`${file}-wal`)?.isFile()) await copyFile(`${file}-wal`, `${copy}-wal`);
    const database = new DatabaseSync(copy);
    try {
      const query = database.prepare('SELECT CAST(value AS TEXT) AS value FROM ItemTable WHERE key = ?');
      return keys
        .map((key) => query.get(key)?.value)
        .map((value) => (typeof value === 'string' ? value : null));
    } finally {
      database.close();
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
