import type { Method, Model } from '../../model/basis';
import type { RequestCost, ServerCost, ToolCost } from '../../model/cost';
import type { JsonObject } from '../../model/json';
import type { Snapshot } from '../../model/snapshot';
import type { Environment } from '../base/machine';
import type { ConfigFile } from '../config/entry';
import type { Counter } from './counter';
import type { RequestModel } from './request-model';

/** One server, ready to be counted. */
export interface ServerToCount {
  id: string;
  /** The key in the client's config, which prefixes tool names. */
  name: string;
  snapshot: Snapshot;
  /** The entry's fields, for per-server switches. Empty when there is no entry. */
  fields: JsonObject;
  /** Which of the user's switches has a tool off, if any. */
  offBy: (toolName: string) => Exclude<ToolCost['offBy'], 'client'>;
}

/** The rules and the tokenizer that a count is made by. */
export interface CountingRules {
  rules: Method | RequestModel;
  counter: Counter;
  /** Null when the count is in the encoding's tokens, for no model in particular. */
  model: Model | null;
  window: number;
  /** The client's settings files, lowest priority first, and its environment: they switch deferral and cuts. */
  settings: readonly ConfigFile[];
  env: Environment;
}

/** Something that a client does to a definition, or fails on. */
export interface ClientFault {
  server: string;
  /** Null when it concerns the server's instructions, or its list as a whole. */
  tool: string | null;
  kind:
    | 'rejects_list'
    | 'fails_request'
    | 'dropped'
    | 'name_too_long'
    | 'name_collision'
    | 'description_cut'
    | 'instructions_cut'
    | 'schema_cut';
  /** A clause with no subject that is the same for every tool with this cause: "cuts descriptions at 4,096 characters". */
  effect: string;
  /** The keyword at fault, and what is wrong with it. It can hold the server's text. */
  detail?: string;
}

export interface RequestCount {
  /** By server id. */
  costs: Map<string, ServerCost>;
  request: RequestCost;
  faults: ClientFault[];
}
