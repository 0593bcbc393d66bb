import type { ConfigContext } from '../config/entry';
import type { Conversation } from './conversation';

/** How one client records its conversations. */
export interface Transcripts {
  find(context: ConfigContext): Promise<TranscriptFile[]>;
  /** Tells `conversation` what the file holds. To tell it something twice does no harm. It throws when it cannot read. */
  read(file: string, conversation: Conversation, reading: Reading): Promise<void>;
  /** What the names of a server's tools begin with, for a client that records only the names that the model sees. */
  prefixOf?(server: string): string;
  /** How it respells a tool's own name in its records, if it does. */
  respell?(tool: string): string;
  /** What it names when it records what it offered to the model. */
  offers?: 'tools' | 'servers';
  /** A sentence on how far the counts can be trusted. */
  caveat?: string;
}

export interface TranscriptFile {
  path: string;
  /** The working folder, where the file itself does not tell it. */
  folder?: string;
  /** A second file whose change is a change of this one. */
  companion?: string;
}

export interface Reading {
  signal: AbortSignal;
  /** Takes the number of bytes of this file that are done. */
  onProgress(bytes: number): void;
}

/**
 * A tool by its server's key and its own name, or by the name that the model sees. That one is never split, as it
 * can fit several servers: `prefixes` are all the starts of it that could stand for one.
 */
export type ToolName = { server: string; tool: string } | { sentName: string; prefixes: string[] };

/** A name that the model sees, in which `separator` stands between the server and the tool. */
export function joinedName(sentName: string, separator: string): ToolName {
  const prefixes = [...sentName.matchAll(new RegExp(`(?=${separator})`, 'g'))];
  return { sentName, prefixes: prefixes.map(({ index }) => sentName.slice(0, index)) };
}
