import type { Json, KeyPath } from '../../model/json';
import type { Claim } from '../../model/trim';
import type { ClientConfig, ConfigContext, ConfigFile, Entry } from '../config/entry';
import type { OwnedRules, Denial } from './owned-rules';

/** How one client's tools are switched off. */
export interface ToolFilter {
  allows(entry: Entry, setup: ClientConfig): (tool: string) => boolean;
  /** The syntax of the client's files, when that is not JSON. */
  format?: 'toml' | 'yaml';
  /** The changes that bring about what is wanted. What cannot be granted is left out, and the plan finds that out. */
  changes(wanted: ToolChanges, job: TrimJob): KeyChange[];
  /** Takes back what trims left out of an allow list. Rules need no such help, as they are simply removed. */
  takeBack?(entry: Entry, claims: readonly Claim[]): TakeBack[];
  /** What an object on the way to a table of rules held when a trim created it, if that was more than nothing. */
  blankAbove?(table: KeyPath): Json;
}

/** The changes that undo some claims. */
export interface TakeBack {
  claims: Claim[];
  changes: KeyChange[];
}

/** What should change for one server. `drop` is on now, and `restore` is off. */
export interface ToolChanges {
  entry: Entry;
  /** Every tool that the server is known to have. */
  tools: string[];
  drop: string[];
  restore: string[];
}

/** What a filter can ask of the plan that it is part of. */
export interface TrimJob {
  setup: ClientConfig;
  context: ConfigContext;
  claims: OwnedRules;
  /** Whether all of these may go, which releases them. Those neither claimed nor confirmed become the plan's guards. */
  mayLift(rules: readonly Denial[]): boolean;
  /** Whether the file is the user's to edit. If not, the plan says so. */
  mayEdit(file: Target): boolean;
  note(text: string): void;
}

/** A file to edit, which need not exist. */
export type Target = Pick<ConfigFile, 'path' | 'scope'>;

/** A change to the list or the object at `path`. `add` and `set` create it, and the way to it. */
export type KeyChange = { file: Target; path: KeyPath } & (
  | { kind: 'add' | 'remove'; items: string[] }
  /** Replaces `count` members of a list that exists, from the index `start`. Its items may repeat. */
  | { kind: 'splice'; start: number; count: number; items: string[] }
  /** A key that exists keeps its place, and a new one comes last. */
  | { kind: 'set'; members: [string, Json][] }
  /** `blank` is what an object on the way held when a trim created it, if that was more than nothing. */
  | { kind: 'unset'; keys: string[]; blank?: Json }
);
