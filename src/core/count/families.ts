// How each family of models turns tools into tokens. No provider's vocabulary is here: a count is o200k_base's,
// corrected by a few features of the text. `npm run accuracy` fits and scores the weights.
import type { Family } from '../../model/basis';
import { asClaudeReads } from './claude-rendering';
import { asGeminiReads, STRING_MARK } from './gemini-rendering';
import { asOpenAiReads } from './openai-rendering';
import type { Rendering } from './rendering';

export interface FamilyRules {
  rendering: Rendering;
  /** The weight of a token of o200k_base. */
  perToken: number;
  /** The weight of each character that a pattern matches. */
  features: { name: string; pattern: RegExp; weight: number }[];
  /** A character of the rendering that is one token, and joins no other. */
  mark?: string;
  /** What a token of a client's fixed wording comes to. That wording is known only by its size. */
  fixed: { prose: number; tools: number };
}

export const FAMILIES: Record<Family, FamilyRules> = {
  claude: {
    rendering: asClaudeReads,
    perToken: 1.117,
    // The vocabulary is smaller, so long words split, and it spends tokens on a change of case.
    features: [
      { name: 'letter', pattern: /[A-Za-z]+/g, weight: 0.112 },
      { name: 'capital after a small letter', pattern: /(?<=[a-z])[A-Z]/g, weight: 2.438 },
      { name: 'capital before a capital', pattern: /[A-Z](?=[A-Z])/g, weight: 0.723 },
    ],
    fixed: { prose: 1.6, tools: 1.7 },
  },
  'older-claude': {
    rendering: asClaudeReads,
    perToken: 1.057,
    features: [
      { name: 'capital', pattern: /[A-Z]+/g, weight: 0.182 },
      { name: 'sign that joins two words', pattern: /(?<=[A-Za-z])[_./-](?=[A-Za-z])/g, weight: 0.779 },
    ],
    fixed: { prose: 1.1, tools: 1.25 },
  },
  openai: { rendering: asOpenAiReads, perToken: 1, features: [], fixed: { prose: 1, tools: 0.76 } },
  gemini: {
    rendering: asGeminiReads,
    perToken: 1,
    // Each of the first three is a token of its own, which o200k_base joins to a neighbour.
    features: [
      { name: 'underscore before a letter', pattern: /_(?=[A-Za-z])/g, weight: 1 },
      { name: 'digit before a digit', pattern: /\d(?=\d)/g, weight: 1 },
      { name: 'line break after a sign', pattern: /(?<=[^\s\w])\n/g, weight: 1 },
      { name: 'declaration', pattern: /(?<=^declaration:default_api):/g, weight: -2 },
    ],
    mark: STRING_MARK,
    fixed: { prose: 1.05, tools: 1.05 },
  },
};

/** What each of a family's weights is multiplied by: the tokens first, then each feature. */
export function measure(
  text: string,
  { features, mark }: FamilyRules,
  tokensOf: (text: string) => number,
): number[] {
  const pieces = mark === undefined ? [text] : text.split(mark);
  return [
    pieces.reduce((tokens, piece) => tokens + tokensOf(piece), pieces.length - 1),
    ...features.map(({ pattern }) => text.length - text.replace(pattern, '').length),
  ];
}

export function weightsOf({ perToken, features }: FamilyRules): number[] {
  return [perToken, ...features.map(({ weight }) => weight)];
}

export function weighted(measures: readonly number[], weights: readonly number[]): number {
  return measures.reduce((total, value, index) => total + value * (weights[index] ?? 0), 0);
}
