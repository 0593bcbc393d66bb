import type { ToolDetail } from '../../model/detail';
import type { Diff } from '../../model/diff';
import type { HistoryPoint, ToolVersions } from '../../model/history';
import type { Json } from '../../model/json';
import type { ClientTotal, Report, ServerRow } from '../../model/report';
import type { Settings } from '../../model/settings';
import type { NamedSnapshot } from '../../model/snapshot';
import type { ClaimChanges, FilterRule, Selection, TrimPlan } from '../../model/trim';
import type { ConfigContext, Discovery } from '../config/entry';
import type { Launch } from '../base/launch';

export interface SessionOptions {
  context: ConfigContext;
  settings: Settings;
  /** What to weigh. `null` discovers the configs of `settings.client`, or of every client. */
  named: NamedServers | null;
  /** Names or ids to keep. Empty keeps all. */
  only: string[];
  /** What may run without a stored approval. */
  consent: 'nothing' | 'user-level' | 'everything';
  /** False bars what the workspace defines or gives a value to, and starts the rest apart from it. */
  trusted: boolean;
  /** The editor's own list of tools, from `vscode.lm.tools`. */
  editorTools: EditorTool[];
  /** One line per probe, problems with the store, and an `alert` for what the user must act on. Already masked. */
  log: (level: 'info' | 'warning' | 'alert', message: string) => void;
}

export interface NamedServers {
  configFiles: string[];
  direct: { name: string; launch: Launch }[];
  saved: NamedSnapshot[];
}

export interface EditorTool {
  name: string;
  description: string;
  inputSchema: Json;
  tags: string[];
  /** `<config name>/<tool>`, where the editor has it. */
  reference: string | null;
}

export interface WeighOptions {
  /** Row ids, or null for every row that may run. */
  servers: string[] | null;
  signal: AbortSignal;
  /** Called when the run starts, and after each result with that server's id. */
  onChange?: (finished: string | null) => void;
}

/** A set of servers and what is known about them. Each front end drives one. */
export interface Session {
  report(): Report;
  /** The rows alone, which is cheaper than a report. */
  rows(): ServerRow[];
  sources(): Pick<Discovery, 'watch' | 'editorVariables'>;
  /** Reads the stored results of the approved rows. Without it, a session knows only what it weighs. */
  recall(): Promise<void>;
  /** The rows that last succeeded, and are older than this or were probed for another client. None for 0. */
  due(maxAgeHours: number): string[];
  /** Probes what may run, several at once. Resolves when every process that it started has ended. */
  weigh(options: WeighOptions): Promise<void>;
  /** Stores approvals by `LaunchSummary.approvalKey`, and returns the ids of the rows that they free. */
  approve(approvalKeys: string[]): Promise<string[]>;
  /** The snapshots of the measured rows in view, masked. */
  snapshots(): NamedSnapshot[];
  /** Compares the rows in view with a baseline, counting both sides by the report's basis. */
  diff(baseline: NamedSnapshot[]): Diff;
  toolDetail(server: string, tool: string): ToolDetail | null;
  instructions(server: string): string | null;
  compareClients(): ClientTotal[];
  history(server: string): Promise<HistoryPoint[]>;
  toolVersions(server: string, key: string, tool: string): Promise<ToolVersions | null>;
  acknowledgeGrowth(server: string): Promise<void>;
  /** Plans the edits for the client on view, and writes nothing. */
  planTrim(selection: Selection, confirmedGuards: FilterRule[]): Promise<TrimPlan>;
  /** Remembers what a plan claims, once it is written. */
  recordClaims(claims: ClaimChanges): Promise<void>;
}
