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
  const showMore = (): void => {
    focusNextAdded();
    setMost(most + PAGE);
  };
  return [items.slice(0, most), <TextButton onClick={showMore}>Show {label}</TextButton>];
}

/** The button goes or moves far down, so the keyboard carries on from the first item that it brought. */
function focusNextAdded(): void {
  new MutationObserver((changes, observer) => {
    observer.disconnect();
    const item = changes
      .flatMap(({ addedNodes }) => [...addedNodes])
      .find((node) => node instanceof HTMLElement);
    if (item && item.tabIndex < 0) item.tabIndex = -1;
    item?.focus();
  }).observe(document.body, { childList: true, subtree: true });
}
