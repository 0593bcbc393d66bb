import type { FromPanel, PanelQueries, PanelQuery, ToPanel } from '../../src/model/panel-protocol';

export type Answer<Name extends keyof PanelQueries> = PanelQueries[Name]['result'];
type Announcement = Exclude<ToPanel, { id: number }>;

/** The extension, as the page sees it. */
export interface Host {
  send(message: FromPanel): void;
  ask<Query extends PanelQuery>(query: Query): Promise<Answer<Query['name']>>;
  /** Listens first and then asks for the state, so that nothing is missed. */
  connect(listener: (message: Announcement) => void): void;
}

const ANSWER_DEADLINE_MS = 60_000;

export function createHost(send: Host['send']): Host {
  const waiting = new Map<number, (reply: Extract<ToPanel, { id: number }>) => void>();
  let lastId = 0;
  return {
    send,
    ask: (query) =>
      new Promise((resolve, reject) => {
        const id = ++lastId;
        const deadline = setTimeout(
          () => waiting.get(id)?.({ type: 'refusal', id, message: 'The extension did not answer.' }),
          ANSWER_DEADLINE_MS,
        );
        waiting.set(id, (reply) => {
          waiting.delete(id);
          clearTimeout(deadline);
          if (reply.type === 'answer') resolve(reply.result);
          else reject(new Error(reply.message));
        });
        send({ type: 'query', id, query });
      }),
    connect(listener) {
      window.addEventListener('message', ({ data, origin }: MessageEvent<ToPanel | null>) => {
        // The editor relays the extension's messages from the page's own origin.
        if (origin !== window.origin || typeof data?.type !== 'string') return;
        if (data.type === 'answer' || data.type === 'refusal') waiting.get(data.id)?.(data);
        else listener(data);
      });
      send({ type: 'ready' });
    },
  };
}
