import type { JsonObject } from './json';

/** A tool exactly as its server listed it. Only the name is known to be well-formed. */
export interface ToolDefinition extends JsonObject {
  name: string;
}

export const SNAPSHOT_VERSION = 1;

/** What can be wrong with a reply to `tools/list` outside the tools that are kept of it. */
export const LIST_FLAWS = ['null_cursor', 'mistyped_cursor', 'nameless_tool'] as const;
export type ListFlaw = (typeof LIST_FLAWS)[number];

/**
 * What a server offered. Tools and keys keep the order received, since order changes the count.
 * A missing field means unknown. Snapshots are never mutated: counts are cached by their identity.
 */
export interface Snapshot {
  version: typeof SNAPSHOT_VERSION;
  serverInfo?: JsonObject;
  serverCapabilities?: JsonObject;
  clientCapabilities?: JsonObject;
  /** Names, never values, of the variables that the entry supplied. */
  envNames?: string[];
  headerNames?: string[];
  instructions?: string;
  tools: ToolDefinition[];
  /** Names of tools that were listed but are beyond a limit, so that the count is a lower bound. */
  uncountedTools?: string[];
  listFlaws?: ListFlaw[];
}

export interface NamedSnapshot {
  /** The row's id, which is also the snapshot's file name. */
  id: string;
  snapshot: Snapshot;
  /** A digest of the config entry that it was taken from, in a project's snapshots. */
  entry?: string;
  /** Oddities of the file that it was read from. */
  notes?: string[];
}
