import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { installEnvironment } from './isolate';

/** A Node that can read SQLite: this one from 22.13, or the one that SQLITE_NODE names. */
export const SQLITE_NODE = process.getBuiltinModule('node:sqlite')
  ? process.execPath
  : installEnvironment.SQLITE_NODE;

const WRITE = `
  const database = new (require('node:sqlite').DatabaseSync)(process.argv[1]);
  database.exec('CREATE TABLE ItemTable (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB)');
  for (const [key, value] of Object.entries(JSON.parse(process.argv[2])))
    database.prepare('INSERT INTO ItemTable VALUES (?, ?)').run(key, typeof value === 'string' ? value : JSON.stringify(value));`;

/** Writes a database as VS Code keeps its state in. */
export function writeStateDatabase(file: string, values: object) {
  mkdirSync(dirname(file), { recursive: true });
  execFileSync(SQLITE_NODE, ['--no-warnings', '-e', WRITE, `${file}.new`, JSON.stringify(values)]);
  renameSync(`${file}.new`, file);
}
