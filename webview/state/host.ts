import { createBirpc } from 'birpc';
import { isObject } from '../../src/model/json';
import type { PanelHost, PanelPage } from '../../src/model/panel-protocol';

/** The extension, as the page sees it. */
export function connect(page: PanelPage, post: (message: unknown) => void): PanelHost {
  const host: PanelHost = createBirpc<PanelHost, PanelPage>(page, {
    post,
    on: (receive) =>
      window.addEventListener('message', ({ data, origin }) => {
        // The editor relays the extension's messages from the page's own origin.
        if (origin === window.origin && isObject(data)) receive(data);
      }),
    onTimeoutError: () => {
      throw new Error('The extension did not answer.');
    },
  });
  host.ready();
  return host;
}
