// What the clients' own transcripts tell of the use of their tools. It is counts, and never a word of a conversation.

export interface UsageSettings {
  days: number;
  allProjects: boolean;
}

/** The values of the editor's setting. With `ask`, no transcript is read until the user has agreed. */
export const USAGE_CHOICES = ['ask', 'project', 'all', 'off'] as const;
export type UsageChoice = (typeof USAGE_CHOICES)[number];

export const USUAL_DAYS = 30;
/** "Unused" takes this many days of history while the tool was there. */
export const LEAST_DAYS = 7;
export const DAY_MS = 86_400_000;

/** One client's history in the period. Times are milliseconds since the epoch. */
export interface ClientUsage extends UsageSettings {
  /** Null when there is no request on record, so that every count is unknown. */
  history: { from: number; to: number; requests: number } | null;
  /** Why transcripts could not be read, in sentences. While there is one, nothing is called unused. */
  troubles: string[];
  /** How far the counts of this client can be trusted. */
  caveat: string | null;
}

/**
 * `elsewhere` was called only in other projects. `new` is too young to judge, and `unsure` has too little
 * history, or is switched off.
 */
export type UseState = 'used' | 'elsewhere' | 'unused' | 'new' | 'unsure';

interface Use {
  state: UseState;
  /** Errors and denials included. */
  calls: number;
  lastUsed: number | null;
  /** Measured, as the model got them. */
  resultTokens: number;
  /** Its cost in use: what rode along on the requests, what searches loaded, and its results. */
  tokens: number;
}

export interface ToolUse extends Use {
  errors: number;
  denied: number;
  /** How often a search for tools returned it. */
  loads: number;
  /** Its calls in all the projects that have its server, which a cut is judged by. Null when none would prove nothing. */
  callsAnywhere: number | null;
}

export interface ServerUse extends Use {
  /** Those in which it was offered, where the client records that, and else all. */
  requests: number;
  /** Worked out from today's definitions. */
  sentTokens: number;
  loadedTokens: number;
  /** At API prices. Null when the model has none. */
  dollars: number | null;
  tools: { all: number; called: number };
  evidence: UseEvidence;
}

/** What "unused" is judged on: the `days` of history in which a server is known to have been there, and whether in all projects. */
export interface UseEvidence extends UsageSettings {
  /** The length of that whole history. Null when it has no request. */
  historyDays: number | null;
}

export interface UseOfServer {
  server: ServerUse;
  /** By name. */
  tools: ReadonlyMap<string, ToolUse>;
}

/** How far a scan of the transcripts is, in bytes. */
export interface ScanProgress {
  read: number;
  all: number;
}
