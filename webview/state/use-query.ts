import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../src/model/format';
import type { PanelQueries } from '../../src/model/panel-protocol';
import { useHost, usePanel } from './panel';

/** `isOutdated` while the answer to a newer question is awaited. */
export type Reply<Value> =
  { value: Value; isOutdated: boolean } | { failure: string; retry: () => void } | null;

/** Asks the host, and again when the basis or `revision` changes. The last answer stays meanwhile. */
export function useQuery<Value>(
  ask: (host: PanelQueries) => Promise<Value>,
  revision: unknown,
): Reply<Value> {
  const host = useHost();
  const { client, method, encoding, window } = usePanel().report;
  const question = JSON.stringify([revision, client, method, encoding, window]);
  const [reply, setReply] = useState<{ value: Value; question: string } | { failure: string } | null>(null);
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    if (host) {
      ask(host).then(
        (value) => isCurrent && setReply({ value, question }),
        (error: unknown) => isCurrent && setReply({ failure: messageOf(error) }),
      );
    }
    return () => {
      isCurrent = false;
    };
  }, [host, attempt, question]);
  if (!reply) return null;
  return 'value' in reply
    ? { value: reply.value, isOutdated: reply.question !== question }
    : { ...reply, retry: () => setAttempt(attempt + 1) };
}
