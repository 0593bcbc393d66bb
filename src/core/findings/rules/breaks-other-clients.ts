import { formatList } from '../../../model/format';
import { failsSdk, flawsOf, flawsOfList } from '../../count/flaws';
import type { ClientFault } from '../../count/types';
import { describeCauses, faultsInEachClient } from '../kit/client-faults';
import { AUTHOR_HINT, eachServer } from '../kit/rule';

/** What is malformed, but does not break the client under review. `breaks_client` has the rest. */
export const breaksOtherClients = eachServer((subject, review) => {
  const { id, snapshot } = subject.server;
  const all = [
    ...flawsOfList(snapshot).map((flaw) => ({ ...flaw, tool: null })),
    ...snapshot.tools.flatMap((tool) => flawsOf(tool).map((flaw) => ({ ...flaw, tool: tool.name }))),
  ];
  if (all.length === 0) return null;

  const others = faultsInEachClient(subject);
  const reported = review.client
    ? review.faults.filter(({ server }) => server === id)
    : others.flatMap(({ faults }) => faults);
  const known = new Set(reported.map(keyOf));
  const flaws = all.filter((flaw) => !known.has(keyOf(flaw)));
  if (flaws.length === 0) return null;

  const keys = new Set(flaws.map(keyOf));
  const broken = others.filter(({ faults }) => faults.some((fault) => keys.has(keyOf(fault))));
  const sentences = [
    `The list of tools is malformed: ${describeCauses(flaws)}.`,
    broken.length > 0 &&
      `That breaks ${formatList(
        broken.map(({ client }) => client.name),
        Infinity,
      )}.`,
    flaws.some(failsSdk) &&
      'A client that relies on the official TypeScript SDK 1.x loads none of the tools.',
    flaws.some(({ kind }) => kind === 'header') &&
      'Over HTTP, a client of protocol 2026-07-28 leaves out a tool with a bad "x-mcp-header".',
  ];
  return {
    ...AUTHOR_HINT,
    tools: [...new Set(flaws.flatMap(({ tool }) => tool ?? []))],
    title: 'Malformed for strict clients',
    message: sentences.filter(Boolean).join(' '),
  };
});

function keyOf({ tool, detail }: Pick<ClientFault, 'tool' | 'detail'>): string {
  return JSON.stringify([tool, detail]);
}
