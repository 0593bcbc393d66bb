import type { ToolCost } from './cost';

/** A tool's text, fetched on demand and masked. */
export interface ToolDetail extends SchemaCosts {
  server: string;
  name: string;
  /** The name that the model sees. */
  sentName: string;
  description: string | null;
  /** The entry as the client sends it, as indented JSON. */
  sentText: string;
}

export interface SchemaCosts {
  /** Heaviest first. */
  parameters: ParameterCost[];
  /** Tokens of `$defs` and `definitions` in the schema as sent. */
  definitionsTokens: number;
  /** Each of those definitions. A model that reads them where they are used has none. */
  definitions: ParameterCost[];
  /** What each `reference` leads to. These tokens are counted where the target is written, and only there. */
  referenced: Record<string, ParameterCost[]>;
}

/** `top` leaves out the rows below a parameter and the single definitions, which are most of the work. */
export type SchemaDepth = 'top' | 'nested';

/** Counts the schema of one of a report's tools, at the time that it is asked. */
export type SchemaCounter = (tool: ToolCost, depth: SchemaDepth) => SchemaCosts | null;

/** The parameters and, as one more row, the shared definitions. Heaviest first. */
export function schemaRows({ parameters, definitions, definitionsTokens }: SchemaCosts): ParameterCost[] {
  const shared: ParameterCost = {
    name: '$defs',
    type: 'shared definitions',
    required: false,
    description: null,
    tokens: definitionsTokens,
    children: definitions,
    reference: null,
    isCut: false,
  };
  return [...parameters, ...(shared.tokens > 0 ? [shared] : [])].sort((a, b) => b.tokens - a.tokens);
}

export interface ParameterCost {
  name: string;
  type: string | null;
  required: boolean;
  description: string | null;
  tokens: number;
  /**
   * The fields of an object or of a list's elements, or the branches of a union. They come heaviest first,
   * and never sum to more than `tokens`.
   */
  children: ParameterCost[];
  /** A local `$ref` that the model reads as a pointer, such as `#/$defs/Address`. */
  reference: string | null;
  /** True when it has rows that are left out, as the schema is too deep or too large. */
  isCut: boolean;
}
