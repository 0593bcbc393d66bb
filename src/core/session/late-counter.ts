import type { Encoding } from '../../model/basis';
import { loadCounter, type Counter } from '../count/counter';

/** A counter whose table is read only when there is something to count, so that servers need not wait for it. */
export interface LateCounter extends Counter {
  /** Must have resolved before a snapshot reaches a report. */
  load(): Promise<void>;
}

// Counts are cached by the counter's identity.
const counters = new Map<Encoding, LateCounter>();

export function lateCounter(encoding: Encoding): LateCounter {
  let loaded: Counter | undefined;
  const counter = counters.get(encoding) ?? {
    encoding,
    async load() {
      loaded = await loadCounter(encoding);
    },
    count(text) {
      if (!loaded) throw new Error(`Counted before ${encoding} was loaded.`);
      return loaded.count(text);
    },
  };
  counters.set(encoding, counter);
  return counter;
}
