import type { ClientId, Figure } from './basis';
import type { ToolDetail } from './detail';
import type { Diff } from './diff';
import type { HistoryPoint } from './history';
import type { ClientTotal, Report } from './report';
import type { ReportUpdate } from './report-parts';
import type { Preferences, Review, ShownPlan } from './review';
import type { TrimGoal } from './trim';

export interface PanelState {
  /** Null until the configs have been read. */
  report: Report | null;
  trusted: boolean;
  /** The remote machine that the configs come from, in a remote window. */
  remote: string | null;
  /** Set when the worker could not do its job at all. */
  failure: string | null;
}

/** What an exported page carries in place of a host. */
export interface ExportData {
  report: Report;
  diff: Diff | null;
}

export type PanelTab = 'breakdown' | 'findings' | 'changes' | 'compare';

/** What the panel can ask the extension. */
export interface PanelQueries {
  toolDetail(server: string, tool: string): Promise<ToolDetail | null>;
  instructions(server: string): Promise<string | null>;
  /** Oldest first. */
  history(server: string): Promise<HistoryPoint[]>;
  compareClients(): Promise<ClientTotal[]>;
  /** It starts no server and writes nothing. */
  planTrim(client: ClientId, goal: TrimGoal): Promise<ShownPlan>;
}

/** What the panel can have the extension do. The extension tells the user when one fails. */
export interface PanelActions {
  /** Opens the editor's own approval step, for one server or all that wait. The page cannot approve. */
  approve(server?: string): void;
  reweigh(server?: string): void;
  signIn(server: string): void;
  cancel(): void;
  answerInputs(server: string): void;
  /** `source` indexes the row's sources, and `problem` the report's problems. */
  openSource(server: string, source: number): void;
  openProblem(problem: number): void;
  /** Without a client, the editor asks for one. */
  chooseClient(client?: ClientId): void;
  setFigure(figure: Figure): void;
  /** These name a plan by its id, and one of its files by its index. */
  applyTrim(plan: string): void;
  showDiff(plan: string, file: number): void;
  useToolPicker(plan: string): void;
  endReview(): void;
  remember(client: ClientId, preferences: Preferences): void;
  /** Opens the editor's own questions, which end in a trial start. The page cannot start one. */
  tryOptions(server: string): void;
  openProjectFile(): void;
  /** Says whether there are ticks that are not applied, which an export leaves out. */
  noteTicks(hasTicks: boolean): void;
  useCustomAgent(): void;
  useDefaultAgent(): void;
  disableRule(rule: string, server?: string): void;
  enableRule(rule: string, server?: string): void;
  /** `finding` indexes the report's findings. */
  copyFinding(finding: number): void;
  acknowledgeGrowth(server: string): void;
  /** Opens the change that led to the history point `key`, from the one before or from `from`. */
  openToolDiff(server: string, key: string, tool: string, from?: string): void;
  chooseModel(): void;
  /** Opens the editor's own question whether transcripts may be read. The page cannot agree. */
  showUsage(): void;
  showLog(): void;
  /** All of the extension's, or one by its full name. */
  openSettings(name?: string): void;
  manageTrust(): void;
  addServer(): void;
  showMcpServers(): void;
}

export interface PanelHost extends PanelQueries, PanelActions {
  /** A page says this each time it is loaded, and is then sent the whole state. */
  ready(): void;
}

/** What the extension can tell the panel. */
export interface PanelPage {
  showState(state: Omit<PanelState, 'report'>, report: ReportUpdate | null): void;
  reveal(tab: PanelTab, server: string | null): void;
  /** What the user chose in this workspace before, by client. */
  recall(preferences: Record<ClientId, Preferences>): void;
  review(review: Review): void;
  /** The plan was written, so the panel can forget its review and its ticks. */
  trimApplied(client: ClientId): void;
}
