import type { CountBasis } from './basis';
import type { KeyPath } from './json';
import type { Selection, ToolRef } from './selection';

/** Where a client's tools can be switched off: in a filter in a file, in a custom agent, or by hand only. */
export type TrimSupport = 'filter' | 'agent' | 'manual';

export interface FitRequest {
  /** The most that the report's figure may be. */
  target: number;
  /** Tools that must not be cut. */
  keep: readonly ToolRef[];
  /** What the user has chosen already. It stands, so what it restores is kept too. */
  from: Selection;
}

export interface Fit {
  /** `from` with the proposed cuts. When the target is out of reach, every cut that there is. */
  selection: Selection;
  reached: boolean;
}

export interface FileEdit {
  file: string;
  /** The text that the plan was made from, or null for a new file. It can hold secrets: never show or log it. */
  before: string | null;
  /** Null when the file goes: a trim created it, and nothing is left in it. */
  after: string | null;
  /** A unified diff, secrets masked. */
  diff: string;
}

/** One rule of a client's filter, worded for the user. */
export interface FilterRule {
  file: string;
  rule: string;
}

/** A thing that a trim did at `path` in a file, and that a later one may therefore undo. It is stored as it is. */
export type Claim = { file: string; path: KeyPath } &
  /**
   * The list or table has a rule called `name`; or, as an allow list, it leaves out `name`, which stood at `index`.
   * `project` is set in a file that holds the rules of several.
   */
  (
    | { kind: 'rule' | 'omission'; name: string; index?: number; project?: string }
    /** One of a server's own options was set. `value` is how it was written before, or null if it was not. */
    | { kind: 'option'; name: string; value: string | null }
    /** The key was not there. An empty path stands for the file. */
    | { kind: 'created' }
    /** What the trim wrote took the place of `value`, or of a default when that is null. */
    | { kind: 'replaced'; value: string | null }
  );

/** How one trim changes what is claimed. Swapping the two lists undoes it. */
export interface ClaimChanges {
  claimed: Claim[];
  released: Claim[];
}

export interface TrimPlan extends Pick<CountBasis, 'model'> {
  /** What the edits achieve, which can differ from what was asked. Without a filter, what `manual` would. */
  selection: Selection;
  /** The report's figure for the tools that are on, now and with `selection`. */
  before: number;
  after: number;
  edits: FileEdit[];
  /** To be recorded once the edits are made: what a trim claims can later go without a question. */
  claims: ClaimChanges;
  /** Deny rules that someone else wrote and that a restore needs gone. Each stays until it is confirmed. */
  guards: FilterRule[];
  /** Tools that no edit can switch, for the user to switch by hand. */
  manual: ToolRef[];
  notes: string[];
}
