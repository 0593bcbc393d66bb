import type { CountBasis } from './basis';
import type { ServerDiff } from './diff';

/** A server's latest change, in loaded tokens. */
export interface Growth extends Pick<CountBasis, 'model'> {
  /** Zero when definitions changed at equal size. */
  delta: number;
  /** When the change was first seen, in milliseconds since the epoch. */
  at: number;
  fromVersion: string | null;
  toVersion: string | null;
  comparable: boolean | null;
  reason: string | null;
  /** Growth since the user last acknowledged this server, once that is notable. */
  unacknowledged: number | null;
  /** The tool that grew by `unacknowledged`, when the server as a whole grew by less. */
  grownTool: string | null;
}

export interface HistoryPoint {
  /** Names the stored snapshot. */
  key: string;
  at: number;
  serverVersion: string | null;
  tokens: number;
  /** The change from the point before; null for the first. */
  diff: ServerDiff | null;
  /** On the last point, when several changes are not acknowledged: all of them, from the point `from`. */
  unacknowledged: { from: string; diff: ServerDiff } | null;
}

/** One tool's definition on both sides of a change, as YAML. A side without the tool is empty. */
export interface ToolVersions {
  before: string;
  after: string;
}
