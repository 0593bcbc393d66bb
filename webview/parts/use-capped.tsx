import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../../src/model/format';
import { TextButton } from './controls';

const PAGE = 100;

/** The first items of a list that may hold thousands, and a button for more while there are any. */
export function useCapped<Item>(items: readonly Item[], first: number): [Item[], VNode | null] {
  const [most, setMost] = useState(first);
  const hidden = items.length - most;
  if (hidden <= 1) return [[...items], null];
  const label = hidden > PAGE ? `${PAGE} more of ${formatCount(hidden)}` : `${hidden} more`;
  return [items.slice(0, most), <TextButton onClick={() => setMost(most + PAGE)}>Show {label}</TextButton>];
}
