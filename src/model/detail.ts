/** A tool's text, fetched on demand and masked. */
export interface ToolDetail {
  server: string;
  name: string;
  /** The name that the model sees. */
  sentName: string;
  description: string | null;
  /** Heaviest first. */
  parameters: ParameterCost[];
  /** Tokens of `$defs` and `definitions` in the schema as sent. */
  definitionsTokens: number;
  /** Each of those definitions. A model that reads them where they are used has none. */
  definitions: ParameterCost[];
  /** What each `reference` leads to. These tokens are counted where the target is written, and only there. */
  referenced: Record<string, ParameterCost[]>;
  /** The entry as the client sends it, as indented JSON. */
  sentText: string;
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
