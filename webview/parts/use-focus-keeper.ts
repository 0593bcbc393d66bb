import { useEffect } from 'preact/hooks';

const FOCUSABLE = 'button, vscode-button:not([disabled]), vscode-text-field, summary, [tabindex="0"]';

/**
 * When the element with the focus is removed, gives the focus to the nearest one that is left. Without this, the
 * keyboard would start again from the top. An element at or in `data-home` is preferred to its neighbours.
 */
export function useFocusKeeper(): void {
  useEffect(() => {
    let path: Element[] = [];
    const remember = (event: FocusEvent): void => {
      path = event.composedPath().filter((target) => target instanceof Element);
    };
    const observer = new MutationObserver(() => {
      if (path[0]?.isConnected !== false || document.activeElement !== document.body || !document.hasFocus())
        return;
      const around = path.find((element) => element.isConnected && element.querySelector(FOCUSABLE));
      const home = around?.querySelector<HTMLElement>('[data-home]');
      const next = home?.matches(FOCUSABLE) ? home : (home ?? around)?.querySelector<HTMLElement>(FOCUSABLE);
      next?.focus({ preventScroll: true });
    });
    document.addEventListener('focusin', remember);
    observer.observe(document.body, { childList: true, subtree: true });
    return () => {
      document.removeEventListener('focusin', remember);
      observer.disconnect();
    };
  }, []);
}
