import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../src/model/format';
import type { PanelQuery } from '../../src/model/panel-protocol';
import type { Answer } from './host';
import { useHost, usePanel } from './panel';

export type Reply<Value> = { value: Value } | { failure: string; retry: () => void } | null;

/** Asks the host, and again when the basis or `revision` changes. The last answer stays meanwhile. */
export function useQuery<Query extends PanelQuery>(
  query: Query,
  revision: unknown,
): Reply<Answer<Query['name']>> {
  const host = useHost();
  const { client, method, encoding, window } = usePanel().report;
  const [reply, setReply] = useState<Reply<Answer<Query['name']>>>(null);
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    const retry = (): void => setAttempt(attempt + 1);
    host?.ask(query).then(
      (value) => isCurrent && setReply({ value }),
      (error: unknown) => isCurrent && setReply({ failure: messageOf(error), retry }),
    );
    return () => {
      isCurrent = false;
    };
  }, [host, attempt, JSON.stringify([query, revision, client, method, encoding, window])]);
  return reply;
}
