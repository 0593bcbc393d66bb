import type { Encoding, Provenance } from '../../model/basis';
import type { Deferral, RequestOverhead } from '../../model/cost';
import { type Json, type JsonObject, type KeyPath, valueAt } from '../../model/json';
import type { Snapshot, ToolDefinition } from '../../model/snapshot';
import type { ClientFault, CountingRules, ServerToCount } from './types';

/** What one client sends to the model. It describes text; `countRequest` does the counting. */
export interface RequestModel<Options = unknown> extends RequestRules<Options> {
  provenance: Provenance;
  /** What the client declares to a server, which can change the server's list of tools. */
  capabilities: JsonObject;
}

/**
 * Counts are cached by tool, snapshot and `Options`. So `Options` is plain data, and holds all else
 * that `sendTool` and `sendServer` depend on. The user's filter is never part of it.
 */
export interface RequestRules<Options = unknown> {
  optionsOf(server: ServerToCount, context: RequestContext): Options;
  sendTool(tool: ToolDefinition, options: Options): SentTool;
  sendServer(snapshot: Snapshot, options: Options): SentServer;
  /** What is added once per request. */
  additions(context: RequestContext): Addition[];
  deferral(context: RequestContext): Deferral;
  /** Which of several tools is sent when their names come out equal. Null when all are counted. */
  onEqualNames: 'first' | 'last' | null;
}

export interface RequestContext extends Pick<CountingRules, 'settings' | 'env' | 'window' | 'model'> {
  servers: readonly ServerToCount[];
}

/** The size of a client's own fixed wording, which is measured and not reproduced. */
export type FixedText = Readonly<Record<Encoding, number> & { kind: 'prose' | 'tools' }>;

export type Passage = readonly (string | FixedText)[];

export type Fault = Pick<ClientFault, 'kind' | 'effect' | 'detail'>;

export interface SentTool {
  /** The name that the model sees. */
  name: string;
  /** What must be equal for two tools to collide, where the client tells equal `name`s apart. */
  identity?: string;
  description: Json | undefined;
  schema: Json | undefined;
  entry: JsonObject;
  /** The text to count, where that is not the entry's compact JSON. */
  text?: string;
  /** Fixed wording in the description, or in a parameter of the client's own. `ELIDED` marks its place. */
  added?: { description?: FixedText; parameter?: { name: string; text: FixedText } };
  /** What stands for the tool while the client defers. Without it, the tool is always loaded. */
  listing?: Passage;
  /** True when the client leaves the tool out. */
  withheld?: boolean;
  faults?: Fault[];
}

export interface SentServer {
  /** The instructions with their framing. */
  instructions: Passage;
  /** The same, inside the wrapper that holds the server's tools, where there is one. */
  wrapped?: Passage;
  /** What stands for both while the client defers. Without it, they stay. */
  listing?: Passage;
  keptWhenEmpty: boolean;
  /** True when these options lead to a request that is modelled only roughly. */
  approximate?: boolean;
  faults?: Fault[];
}

export interface Addition extends Pick<RequestOverhead, 'label' | 'needs'> {
  servers: readonly ServerToCount[];
  loaded: Passage;
  /** What is left of it while the client defers. Without it, all of it. */
  deferred?: Passage;
}

/** Stands in an entry for fixed wording, whose `FixedText` is what it adds to the count. */
export const ELIDED = '…';

export function fixedText(o200k: number, cl100k: number, kind: FixedText['kind'] = 'prose'): FixedText {
  return { o200k_base: o200k, cl100k_base: cl100k, kind };
}

/** A setting's value in the last of the client's files that has one. */
export function settingAt({ settings }: Pick<RequestContext, 'settings'>, path: KeyPath): Json | undefined {
  return settings.map(({ value }) => valueAt(value, path)).findLast((value) => value !== undefined);
}
