import type { ToolDetail } from '../model/detail';
import type { HistoryPoint, ToolVersions } from '../model/history';
import type { ClientTotal, Report } from '../model/report';
import type { Settings } from '../model/settings';
import type { ClaimChanges, FilterRule, Selection, TrimPlan } from '../model/trim';
import type { ConfigContext, Discovery } from '../core/config/entry';
import type { EditorTool } from '../core/session/session';

/** All that the worker needs to know about the window. */
export interface WorkerSetup {
  context: ConfigContext;
  settings: Settings;
  trusted: boolean;
  editorTools: EditorTool[];
}

/** Calls into the worker. `load` comes first, and again whenever a file, a setting or an answer changes. */
export interface WorkerCalls {
  /** Reads the configs and the stored results, and emits a report. Starts no server and stops none. */
  load: { params: WorkerSetup; result: Pick<Discovery, 'watch' | 'editorVariables'> };
  /** Weighs these rows, or every approved one. Resolves when the run is over. */
  weigh: { params: { servers: string[] | null }; result: null };
  /**
   * Weighs the approved rows that last succeeded and are due: older than `maxAgeHours`, or
   * not yet probed with the capabilities of the client on view. Never retries a failure, and 0 weighs none.
   */
  refresh: { params: { maxAgeHours: number }; result: null };
  cancel: { params: null; result: null };
  /** Returns the ids of the rows that were approved. It does not weigh them. */
  approve: { params: { approvalKeys: string[] }; result: string[] };
  toolDetail: { params: { server: string; tool: string }; result: ToolDetail | null };
  instructions: { params: { server: string }; result: string | null };
  compareClients: { params: null; result: ClientTotal[] };
  history: { params: { server: string }; result: HistoryPoint[] };
  toolVersions: { params: { server: string; key: string; tool: string }; result: ToolVersions | null };
  acknowledgeGrowth: { params: { server: string }; result: null };
  planTrim: { params: { selection: Selection; confirmedGuards: FilterRule[] }; result: TrimPlan };
  recordClaims: { params: ClaimChanges; result: null };
  render: { params: { format: 'json' | 'markdown' | 'html' }; result: string };
}

export type CallName = keyof WorkerCalls;

export type ToWorker = {
  [Name in CallName]: { id: number; name: Name; params: WorkerCalls[Name]['params'] };
}[CallName];

/** A call that changes the report emits the new one before it answers. */
export type FromWorker =
  | { type: 'answer'; id: number; result: WorkerCalls[CallName]['result'] }
  | { type: 'refusal'; id: number; message: string }
  | { type: 'report'; report: Report }
  | { type: 'log'; level: 'info' | 'warning' | 'alert' | 'error'; message: string };
