import fc from 'fast-check';
import { anyName } from './arbitraries';

export const anySplice = fc.record({
  at: fc.nat(),
  length: fc.nat(),
  items: fc.array(anyName, { maxLength: 3 }),
});

/** A splice that fits the list, the one that takes it back, and the list between the two. */
export function spliceOf(
  list: string[],
  { at, length, items }: { at: number; length: number; items: string[] },
) {
  const start = at % (list.length + 1);
  const count = length % (list.length - start + 1);
  return {
    change: { start, count, items },
    opposite: { start, count: items.length, items: list.slice(start, start + count) },
    result: list.toSpliced(start, count, ...items),
  };
}
