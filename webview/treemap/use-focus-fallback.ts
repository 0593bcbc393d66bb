import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Takes the focus when a change of `revision` has removed the element that had it. */
export function useFocusFallback(ref: RefObject<HTMLElement | null>, revision: string): void {
  const focused = useRef<Element | null>(null);
  useLayoutEffect(() => {
    const note = (): void => void (focused.current = document.activeElement);
    document.addEventListener('focusin', note);
    return () => document.removeEventListener('focusin', note);
  }, []);
  useLayoutEffect(() => {
    // A user who has moved on to the editor is not called back.
    if (focused.current?.isConnected === false && document.hasFocus())
      ref.current?.focus({ preventScroll: true });
  }, [revision]);
}
