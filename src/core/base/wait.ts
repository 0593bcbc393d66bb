/** The longest delay that a timer can hold. A longer one would fire at once. */
const LONGEST_MS = 2 ** 31 - 1;

/** What `work` gives, or undefined if that takes longer than `ms`. No timer is left running. */
export async function within<Value>(ms: number, work: Promise<Value>): Promise<Value | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    // After a busy spell timers run before input is read, so what has already arrived gets its turn first.
    timer = setTimeout(() => setImmediate(() => resolve(undefined)), Math.min(ms, LONGEST_MS));
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
