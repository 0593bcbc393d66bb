export type ClientId = string;

export const METHODS = ['generic', 'canonical', 'raw'] as const;
export type Method = (typeof METHODS)[number];

export const ENCODINGS = ['o200k_base', 'cl100k_base'] as const;
export type Encoding = (typeof ENCODINGS)[number];

export const FIGURES = ['loaded', 'up-front'] as const;
export type Figure = (typeof FIGURES)[number];

export const WINDOW_PRESETS = [16_000, 32_000, 128_000, 200_000, 400_000, 1_000_000] as const;

/** Models that read tools alike. `claude` is Opus 4.7 and later, and `gemini` is Gemini 3 and later. */
export type Family = 'claude' | 'older-claude' | 'openai' | 'gemini';

export interface Model {
  id: string;
  /** Such as "Opus 5.6". */
  name: string;
  /** Null when its way of counting is unknown, so that the encoding's count stands in. */
  family: Family | null;
  /** Its generation, such as 5.6, or 0 when its name does not tell. */
  version: number;
  /** Null for a model that is not in the table of models. */
  prices: Prices[] | null;
  /** Who named it: the command line, the extension's setting or picker, the client's settings, or nobody. */
  source: 'flag' | 'project' | 'setting' | 'client' | 'default';
}

/** Dollars per million tokens, for a request of more than `above` tokens. */
export interface Prices {
  above: number;
  cacheWrite: number;
  cacheRead: number;
}

/** How a count was made. `method` is `client` when the client's own request was modelled. */
export interface CountBasis {
  client: ClientId | null;
  method: Method | 'client';
  encoding: Encoding;
  /** Null when the count is in the encoding's tokens. With a model, every figure is an estimate. */
  model: Model | null;
}

/** What a share is a share of. */
export interface Basis extends CountBasis {
  window: number;
  figure: Figure;
}

/** How far a client's request model can be trusted. */
export interface Provenance {
  /** A release, or the date of an announcement. */
  version: string;
  evidence: 'captured' | 'read in source' | 'announced';
  /** The provider format that is assumed, such as "Anthropic Messages API". */
  shape: string;
}

/** Whether a client's request was seen, or read in its source. Any other count is a generic one. */
export function isRequestKnown(provenance: Provenance | null | undefined): boolean {
  return Boolean(provenance) && provenance?.evidence !== 'announced';
}
