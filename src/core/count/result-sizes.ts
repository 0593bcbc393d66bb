import type { Counter } from './counter';
import { FAMILIES, measure, weighted, weightsOf } from './families';

/** A family's features are counted in this much of a text, which stands for the rest. */
const SAMPLE_LENGTH = 512;

/** The tokens of a tool's result by an encoding (`plain`) and for each family, as its text is not kept. */
export function resultSizes(text: string, counter: Counter): Record<string, number> {
  const plain = counter.count(text).tokens;
  const start = Math.max(0, Math.floor((text.length - SAMPLE_LENGTH) / 2));
  const sample = text.slice(start, start + SAMPLE_LENGTH);
  const scale = text.length / (sample.length || 1);
  const sizes: Record<string, number> = { plain };
  for (const [family, rules] of Object.entries(FAMILIES)) {
    const [, ...features] = measure(sample, rules, () => 0);
    sizes[family] = Math.round(
      weighted([plain, ...features.map((count) => count * scale)], weightsOf(rules)),
    );
  }
  return sizes;
}
