import type { Basis, Figure } from './basis';
import type { KeyPath } from './json';
import { NO_CHANGE, type Selection, type ToolRef } from './selection';
import type { OptionChoices } from './server-options';
import type { ToolUse } from './usage';

/** Where a client's tools can be switched off: in a filter in a file, in a custom agent, or by hand only. */
export type TrimSupport = 'filter' | 'agent' | 'manual';

/** What the user wants of a trim. `options` sets a server's own, and `undo` takes back all that trims did. */
export type TrimGoal =
  CutGoal | { kind: 'undo' } | { kind: 'options'; server: string; choices: OptionChoices };

export interface CutGoal {
  kind: 'cut';
  /** What the user has chosen tool by tool. It stands. */
  ticks: Selection;
  /** Tools that are never proposed. */
  keep: ToolRef[];
  /** The ids of servers that a trim switched off, and that are to come back. */
  switchOn: string[];
  /** The ids of servers that are to go altogether, even if none of their tools is on any more. */
  switchOff?: string[];
  /** The same choices, as `SERVER/TOOL` with wildcards. */
  patterns?: Partial<Record<'keep' | 'drop' | 'restore', string[]>>;
  /** Proposes every tool without a call. */
  unused: boolean;
  /** Proposes every tool of these servers that is not marked as read-only. */
  readOnly: string[];
  /** Proposes further cuts, until the figure is at most this. */
  target: number | null;
  /** The figure to fit, when that is not the one that leads. */
  figure?: Figure;
  /** Rules of the user's own that may go. */
  confirmedGuards: FilterRule[];
}

export const NO_CUT: CutGoal = {
  kind: 'cut',
  ticks: NO_CHANGE,
  keep: [],
  switchOn: [],
  unused: false,
  readOnly: [],
  target: null,
  confirmedGuards: [],
};

export interface FileEdit {
  file: string;
  /** The text that the plan was made from, or null for a new file. It can hold secrets: never show or log it. */
  before: string | null;
  /** Null when the file goes: a trim created it, and nothing is left in it. */
  after: string | null;
  /** Both texts with their secrets masked. */
  shown: { before: string; after: string };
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
    /** One of a server's own options was set. `value` is how it was written before, and `wrote` how after; null is not at all. */
    | { kind: 'option'; name: string; value: string | null; wrote: string | null }
    /** The key was not there. An empty path stands for the file. */
    | { kind: 'created' }
    /** What the trim wrote took the place of `value`, or of a default when that is null. */
    | { kind: 'replaced'; value: string | null }
  );

export type OptionClaim = Extract<Claim, { kind: 'option' }>;

/** How one trim changes what is claimed. Swapping the two lists undoes it. */
export interface ClaimChanges {
  claimed: Claim[];
  released: Claim[];
}

export interface ToolChange {
  tool: string;
  /** In the plan's figure. */
  tokens: number;
  loaded: number;
  use: ToolUse | null;
}

/** What a plan does to one server. The tools are heaviest first. */
export interface ServerChange {
  server: string;
  cut: ToolChange[];
  restored: ToolChange[];
  /** How many of its tools are on afterwards. */
  left: number;
  /** In the plan's figure. Null for a server that comes back, and has to be weighed first. */
  delta: number | null;
  loadedDelta: number | null;
  /** Set when the whole server is switched, by the client's own switch. */
  switched: 'off' | 'on' | null;
}

export interface TrimWarning {
  code:
    | 'cuts_used'
    | 'cuts_needed'
    | 'splits_pair'
    | 'empties_server'
    | 'keeps_needed'
    | 'cannot_switch'
    | 'little_history'
    | 'no_history';
  /** Null when it concerns no one server. */
  server: string | null;
  message: string;
}

/** What a plan comes to. It holds no text of a file, so any view may have it. */
export interface TrimOutcome extends Pick<Basis, 'model' | 'figure'> {
  /** The total in `figure`, now and afterwards. The second is counted from the edited texts, not assumed. */
  before: number;
  after: number;
  /** The same two with every tool loaded. */
  loaded: { before: number; after: number };
  /** False when a server is missing from the figures. */
  isComplete: boolean;
  /** What the edits achieve, which can differ from what was asked. The largest saving comes first. */
  servers: ServerChange[];
  /** No file can make these changes, so all of them are the user's to make. */
  isByHand: boolean;
  /** What the cuts for a target were ranked by. Null when there are none. */
  ranking: 'use' | 'size' | null;
  warnings: TrimWarning[];
  /** Deny rules that someone else wrote and that a restore needs gone. Each stays until it is confirmed. */
  guards: FilterRule[];
  /** Tools that no edit can switch, for the user to switch by hand. */
  manual: ToolRef[];
  notes: string[];
}

/** What lets one entry start, in one project. */
export interface Approval {
  fingerprint: string;
  name: string;
  file: string;
  project: string | null;
}

/** All that writing a trim changes. */
export interface TrimWrite {
  edits: Pick<FileEdit, 'file' | 'before' | 'after'>[];
  /** To be recorded once the edits are made: what a trim claims can later go without a question. */
  claims: ClaimChanges;
  /** An approval lapses when its entry changes, so those of an entry that gets an option are given anew. */
  approvals: Approval[];
}

export interface TrimPlan extends TrimOutcome, TrimWrite {
  edits: FileEdit[];
}

export function toolsOf(servers: readonly ServerChange[], change: 'cut' | 'restored'): ToolRef[] {
  return servers.flatMap(({ server, [change]: tools }) => tools.map(({ tool }) => ({ server, tool })));
}
