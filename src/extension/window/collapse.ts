/**
 * Runs `work` one at a time. Requests that arrive during a run collapse into one more run, so each
 * caller's promise settles after a run that began after its request. `work` must not reject.
 */
export function collapse(work: () => Promise<void>): () => Promise<void> {
  let current = Promise.resolve();
  let next: Promise<void> | null = null;
  return () =>
    (next ??= current.then(() => {
      next = null;
      return (current = work());
    }));
}
