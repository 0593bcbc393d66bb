import { groupBy } from '../../base/group-by';
import { memoize } from '../../base/weak-cache';
import type { Client } from '../../clients/kit/client';
import { CLIENTS } from '../../clients/registry';
import { findFaults } from '../../count/count-request';
import type { ClientFault, CountingRules, ServerToCount } from '../../count/types';
import { describeList, quote, shorten } from './phrases';
import type { Subject } from './subject';

/** What a client would do to one server by itself. */
export function faultsIn(client: Client, server: ServerToCount, counting: CountingRules): ClientFault[] {
  const { request: rules } = client;
  return [...(rules ? findFaults(server, { ...counting, rules }) : []), ...nameFaults(client, server)];
}

export function nameFaults({ checkName }: Client, { id, snapshot }: ServerToCount): ClientFault[] {
  if (!checkName) return [];
  return snapshot.tools.flatMap(({ name }) => {
    const fault = checkName(name);
    return fault ? { ...fault, server: id, tool: name } : [];
  });
}

/** The faults of each client as it comes, under a key so short that a long name is the tool's own doing. */
export const faultsInEachClient = memoize(({ server, counting }: Subject) => {
  const plain = { ...server, name: 's', fields: {} };
  const defaults = { ...counting, model: null, settings: [], env: {} };
  return CLIENTS.map((client) => ({ client, faults: faultsIn(client, plain, defaults) }));
});

/** `"find" (title is null) and "pack"`. Each tool is named once, with its first cause. */
export function describeCauses(causes: readonly Pick<ClientFault, 'tool' | 'detail'>[]): string {
  const firsts = [...groupBy(causes, ({ tool }) => tool).values()].map(([first]) => first);
  const named = firsts.filter(({ tool, detail }) => tool ?? detail);
  return describeList(named, ({ tool, detail = '' }) =>
    tool === null ? detail : `${quote(tool)}${detail && ` (${shorten(detail)})`}`,
  );
}
