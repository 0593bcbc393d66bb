// Costs are additive by construction, so that any selection of tools can be totalled without a tokenizer.
import type { ToolUse } from './usage';

export interface ToolCost {
  /** As its server lists it, which is what filters go by. */
  name: string;
  /** As the model sees it. */
  sentName: string;
  /** The whole entry when loaded. For a tool that is not sent, what it would cost. */
  tokens: number;
  descriptionTokens: number;
  schemaTokens: number;
  params: number;
  /** Who switched it off, or null while it is on. No tick can undo the client's own rules. */
  offBy: 'client' | 'filter' | 'agent' | 'picker' | null;
  /** What it costs up front while the client defers, or null when it is always loaded. */
  deferredTokens: number | null;
  /** In a report, once its client's history is known. */
  use?: ToolUse;
}

export function isOn({ offBy }: ToolCost): boolean {
  return offBy === null;
}

export interface ServerCost {
  tools: ToolCost[];
  instructionsTokens: number;
  /** The server's wrapper, or the remainder of a method that counts one array. Can be negative. */
  overheadTokens: number;
  /** What stands in for instructions and wrapper while the client defers, or null when they stay. */
  deferredTokens: number | null;
  /** Whether instructions and wrapper are still sent once none of the server's tools is. */
  keptWhenEmpty: boolean;
  approximate: boolean;
  /** Set when a tool was beyond a limit, so that the figure is a lower bound. */
  partial?: true;
}

/** Something that a client adds once per request, when one of `servers` calls for it. */
export interface RequestOverhead {
  label: string;
  servers: string[];
  /** `server`: being enabled is enough. `tools`: the server must still send a tool. */
  needs: 'server' | 'tools';
  tokens: number;
  /** What it costs up front while the client defers. */
  deferredTokens: number;
}

/**
 * When a client holds definitions back. `unknown` means that it depends on a model which cannot be
 * seen: totals then assume no deferral, and `withToolSearch` says what deferral would make of them.
 */
export type Deferral =
  { when: 'never' | 'always' | 'unknown' } | { when: 'aboveTools' | 'aboveTokens'; limit: number };

export interface RequestCost {
  overheads: RequestOverhead[];
  deferral: Deferral;
}
