import type { Amount } from './amount';
import type { ClientId, Encoding, Figure, Method } from './basis';
import type { UsageSettings } from './usage';

/** The choices that turn snapshots into a report. */
export interface Settings {
  /** `null` totals the distinct servers by `method`; `auto` is the editor's own client, else the heaviest. */
  client: ClientId | null;
  method: Method;
  encoding: Encoding;
  /** A model's id, or `auto` for each client's own. Null counts in `encoding`. */
  model: string | null;
  /** What the user has picked for single clients. It wins over `model`. */
  pickedModels: Partial<Record<ClientId, NamedModel>>;
  /** Null is that of the client and its model. */
  window: number | null;
  /** `auto` is up front for a client known to defer, else loaded. Null is loaded, but `auto` for `Report.ownTotals`. */
  figure: Figure | 'auto' | null;
  budget: Amount | null;
  /** A tool above this many tokens is bloated. */
  toolLimit: number;
  /** Null leaves it to each entry. */
  timeoutSeconds: number | null;
  /** What this front end's user sets that with, if anything. */
  timeoutOption: string | null;
  /** Each is `rule`, or `rule:server` to switch it off for one server id. */
  disabledRules: string[];
  /** Growth of one server that stays flagged until it is acknowledged. A percentage is of its earlier size. */
  notableGrowth: Amount;
  /** Null leaves use out. Transcripts are read only when that is asked for as well. */
  usage: UsageSettings | null;
  /** True while the user has said neither yes nor no to that. */
  offersUsage: boolean;
}

/** A model as someone wrote it, with its window where they know it. */
export interface NamedModel {
  id: string;
  window?: number;
}

export const AUTO_CLIENT = 'auto';
export const AUTO_MODEL = 'auto';

/** The window while no model is known. */
export const USUAL_WINDOW = 200_000;

export const DEFAULT_SETTINGS: Settings = {
  client: null,
  method: 'generic',
  encoding: 'o200k_base',
  model: null,
  pickedModels: {},
  window: null,
  figure: null,
  budget: null,
  toolLimit: 1_000,
  timeoutSeconds: null,
  timeoutOption: null,
  disabledRules: [],
  notableGrowth: { tokens: 500 },
  usage: null,
  offersUsage: false,
};
