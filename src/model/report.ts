import type { Basis, ClientId, Provenance } from './basis';
import type { RequestCost, ServerCost, ToolCost } from './cost';
import type { Finding } from './finding';
import type { Growth } from './history';
import type { KeyPath } from './json';
import type { ProjectInfo } from './project-file';
import type { ServerOptions } from './server-options';
import type { TrimSupport } from './trim';
import type { ClientUsage, ServerUse } from './usage';

/** Everything that a view shows. Plain data, free of secrets and of tool text. */
export interface Report extends Basis {
  /** The selected client. Null when the distinct servers are totalled. */
  clientInfo: ClientInfo | null;
  /** The client that the running editor is. */
  editor: ClientId | null;
  budget: Budget | null;
  /** Null when no project file applies. */
  project: ProjectInfo | null;
  /** The ids of the servers in use that were left out on request. */
  leftOut: string[];
  toolLimit: number;
  total: Total;
  request: RequestCost;
  /** Heaviest first, then the unmeasured. */
  servers: ServerRow[];
  /** Every client that has a server, heaviest first. */
  clients: ClientTotal[];
  /** The same clients as each one's user meets it: in its model's tokens, by the figure that leads for it. */
  ownTotals: ClientTotal[];
  /** In fix order. */
  findings: Finding[];
  /** The findings that the user has hidden, each as `rule` or `rule:server`. */
  disabledRules: readonly string[];
  /** The findings that fail a gate, named in the same way. */
  failOn: readonly string[];
  /** Loaded tokens saved by making every edit in view together, so overlaps count once. */
  combinedSaving: number;
  problems: ConfigProblem[];
  /** Each server as each of its clients counts it, for their config files. Only an editor gets these. */
  entries: EntryDetail[];
}

export interface Budget extends Pick<Basis, 'figure' | 'model'> {
  limit: number;
  /** The figure that is held to the limit. */
  tokens: number;
  /** Where several clients are each held to it, the name of the one that stands worst. */
  client: string | null;
  exceeded: boolean;
}

export interface ClientInfo {
  id: ClientId;
  name: string;
  /** Null when the client's rules are unknown, and the generic method stands in. */
  provenance: Provenance | null;
  trim: TrimSupport;
  /** Whether an edit of a trim is still in its files. */
  isTrimmed: boolean;
  /** The custom agent that a trim wrote, and the total with it. The report follows it while it `isChosen`. */
  agent: { name: string; file: string; isChosen: boolean; total: Total } | null;
  /** Says what is unknown about how this client shows tools to this model. */
  caveat: string | null;
  /** Says which of the client's own switches could not be read, so that they count as on. */
  unseen: string | null;
  /** Whether to offer to read its transcripts. */
  offersUsage: boolean;
  /** Null while use is not asked for. */
  usage: ClientUsage | null;
}

export interface EntryDetail extends Pick<
  ServerRow,
  'growth' | 'notes' | 'origin' | 'weighedAt' | 'serverVersion' | 'use'
> {
  server: string;
  client: ClientId;
  /** Of the tools that are on, only the heaviest few are listed. */
  tools: { all: number; on: number; heaviest: ToolCost[]; otherTokens: number };
  instructionsTokens: number;
  approximate: boolean;
  findings: Finding[];
}

/** How much of the window is taken: under 5%, under 10%, up to 20%, or more. */
export type Band = 'light' | 'moderate' | 'heavy' | 'very-heavy';

export interface Total {
  /** With every enabled tool loaded. */
  tokens: number;
  overheadTokens: number;
  /** What enters the context on the first request. */
  upFront: number;
  /** What `upFront` would be if the model had tool search; null unless that is the open question. */
  withToolSearch: number | null;
  tools: number;
  /** How many servers the figures stand on. With none, and `complete` false, they are unknown, not 0. */
  measuredServers: number;
  share: number;
  band: Band;
  complete: boolean;
  approximate: boolean;
}

export interface ClientTotal extends Total, Pick<Basis, 'model' | 'window'> {
  id: ClientId;
  name: string;
  provenance: Provenance | null;
  /** Which of the two figures `share` and `band` follow. */
  figure: Basis['figure'];
  servers: number;
  /** The title of a finding that breaks it. */
  fault: string | null;
}

export type Status =
  'ok' | 'failed' | 'needs_auth' | 'needs_input' | 'needs_approval' | 'disabled' | 'shadowed' | 'not_weighed';

export interface Problem {
  /** A stable snake_case word, such as `command_not_found`. */
  code: string;
  /** The cause, then the next step. */
  message: string;
}

export type Transport = 'stdio' | 'http' | 'sse';

export interface ServerRow {
  id: string;
  name: string;
  /** What views call it: its name, or its id where the name would not tell it from another row in view. */
  label: string;
  transport: Transport | null;
  status: Status;
  problem: Problem | null;
  /** The source that the row is counted for comes first. */
  sources: Source[];
  /** False for a server that only other clients use. It is counted by their rules and is in no total here. */
  inView: boolean;
  /** True while it waits for a probe or is in one. Earlier figures stay meanwhile. */
  weighing: boolean;
  /** The model that it is counted for. */
  model: Basis['model'];
  /** Null when unknown. */
  cost: ServerCost | null;
  tokens: number | null;
  upFront: number | null;
  /** A probe, the list that a sign-in stored, a saved snapshot, or the editor's own list of tools. */
  origin: 'probe' | 'sign-in' | 'snapshot' | 'editor' | null;
  /** Milliseconds since the epoch. */
  weighedAt: number | null;
  serverVersion: string | null;
  /** Oddities that did not stop the count. */
  notes: string[];
  /** What weighing would do, or null when there is nothing to start. */
  launch: LaunchSummary | null;
  /** Inputs that still need an answer. */
  inputs: InputRequest[];
  /** Inputs that have an answer, which the user may want to give again. */
  answered: InputRequest[];
  growth: Growth | null;
  /** Null while its client's history, or its list of tools, is unknown. */
  use: ServerUse | null;
  /** `free` when a trim would use the client's own switch once the last tool goes, and `trimmed` when one has. */
  serverSwitch: 'free' | 'trimmed' | null;
  /** Whether it marks some of its tools as read-only, and others are on too. */
  canBeReadOnly: boolean;
  /** Its own ways to list fewer tools, where it is in the catalogue. */
  options: ServerOptions | null;
}

export type Scope = 'user' | 'workspace' | 'local' | 'managed' | 'plugin' | 'named';

export interface Place {
  file: string;
  /** From 1, in the file as saved. */
  line: number;
  /** Finds the place again in an edited text. */
  keyPath: KeyPath;
}

export interface Source extends Place {
  client: ClientId;
  clientName: string;
  scope: Scope;
  name: string;
  status: Status;
  problem: Problem | null;
  /** The cost in this source's own client. */
  tokens: number | null;
  upFront: number | null;
  /** The entry that wins over a shadowed one. */
  shadowedBy: Place | null;
}

export interface LaunchSummary {
  /** The command line or URL, secrets masked. */
  target: string;
  /** Where its client starts it. */
  cwd: string | null;
  /** It would now start in an empty folder instead. */
  inEmptyFolder: boolean;
  /** It may start, but away from the project, for which it is not approved. */
  isApart: boolean;
  envNames: string[];
  headerNames: string[];
  /** What else the user agrees to: a helper command, an env file, a sandbox that is not applied. */
  cautions: string[];
  /** A server that fails away from the project needs consent once more. */
  consent: 'given' | 'needed' | 'untrusted_workspace';
  /** Names exactly what was shown. Approving it does nothing once the entry has changed. */
  approvalKey: string;
}

/** An input as a config file declares it. */
export type Input = { id: string; description: string | null; default: string | null } & (
  | { type: 'promptString'; password: boolean }
  | { type: 'pickString'; options: { label: string; value: string }[] }
  | { type: 'command'; command: string; args: unknown }
);

/** An open question. An answer that is given under `key` reaches only the entries of `file`. */
export type InputRequest = Input & { file: string; key: string };

export interface ConfigProblem {
  file: string;
  line: number;
  /** The clients that read the file. */
  clients: ClientId[];
  /** Null for a syntax error, which has only a line. */
  keyPath: KeyPath | null;
  /** An `error` means that servers may be missing from the report. */
  severity: 'error' | 'warning';
  message: string;
  /** Replaces the first `find` inside the value at `keyPath`, or else inside its key. */
  fix: { title: string; find: string; replace: string } | null;
}
