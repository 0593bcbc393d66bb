import type { Json, KeyPath } from '../../model/json';
import type { KeyChange, Target } from './tool-filter';

interface Table {
  file: Target;
  path: KeyPath;
  members: [string, Json][];
  keys: string[];
}

/** Gathers single switches into one change for each table, so that a file is not parsed again for every tool. */
export class ChangeBatch {
  private readonly preparations = new Map<string, KeyChange>();
  private readonly tables = new Map<string, Table>();

  /** A change that has to be made before any switch. Asking for it again adds nothing. */
  prepare(change: KeyChange): void {
    this.preparations.set(JSON.stringify({ ...change, file: change.file.path }), change);
  }

  set(file: Target, path: KeyPath, key: string, value: Json): void {
    this.tableAt(file, path).members.push([key, value]);
  }

  unset(file: Target, path: KeyPath, key: string): void {
    this.tableAt(file, path).keys.push(key);
  }

  changes(blank?: Json): KeyChange[] {
    const switches = [...this.tables.values()].flatMap(({ file, path, members, keys }): KeyChange[] => [
      { kind: 'set', file, path, members: [...new Map(members)] },
      { kind: 'unset', file, path, keys, blank },
    ]);
    return [...this.preparations.values(), ...switches];
  }

  private tableAt(file: Target, path: KeyPath): Table {
    const key = JSON.stringify([file.path, path]);
    const table = this.tables.get(key) ?? { file, path, members: [], keys: [] };
    this.tables.set(key, table);
    return table;
  }
}
