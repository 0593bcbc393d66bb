import { inFixOrder, isBreaking, RULE_IDS } from '../../model/finding';
import type { Report } from '../../model/report';
import { WeakCache } from '../base/weak-cache';
import { isMcpTool } from '../clients/kit/client';
import { findFindings } from '../findings/find';
import type { Setup } from '../inventory/inventory';
import { type ClientCount, type Counts, withSnapshots } from './client-count';
import { refusedEntries } from './refused-entries';

type Review = Pick<Report, 'findings' | 'combinedSaving'>;

const RULES_OF_A_CLIENT = ['breaks_client', 'breaks_other_clients'];
// These are about what shares one request, so they mean nothing across clients.
const RULES_OF_A_REQUEST = [...RULES_OF_A_CLIENT, 'duplicate_server', 'duplicate_tool_name'];

/** The findings of the rows in view, then those of the other rows by their own clients. */
export function reviewOf(setup: Setup, counts: Counts): Review {
  const { selected, clients, rows } = counts;
  if (!selected.client) return reviewAcrossClients(setup, counts);

  const own = reviewClient(setup, selected);
  const others = [...clients.values()]
    .filter((count) => count !== selected && [...rows.values()].some((row) => row.client === count.client))
    .flatMap((count) =>
      reviewClient(setup, count).findings.filter(({ server }) => rows.get(server)?.client === count.client),
    );
  return { ...own, findings: [...own.findings, ...others.sort(inFixOrder)] };
}

const reviews = new WeakCache<Review>();

export function reviewClient(setup: Setup, count: ClientCount): Review {
  return reviews.get(count.request, '', () => review(setup, count, RULE_IDS));
}

/** The title of the first finding that breaks a client. */
export function faultOf(setup: Setup, count: ClientCount): string | null {
  return review(setup, count, ['breaks_client']).findings.find(isBreaking)?.title ?? null;
}

function reviewAcrossClients(setup: Setup, { selected, clients }: Counts): Review {
  const counts = [...clients.values()];
  const unowned = [...selected.servers].filter(([id]) => !counts.some(({ servers }) => servers.has(id)));
  // Only a client knows whether its prefix settles a shared name.
  const ofOneClient = [...RULES_OF_A_CLIENT, ...(unowned.length === 0 ? ['duplicate_tool_name'] : [])];
  const perClient = clients.size > 1 ? RULES_OF_A_REQUEST : ofOneClient;
  const own = review(
    setup,
    selected,
    RULE_IDS.filter((rule) => !perClient.includes(rule)),
  );
  const guessed = new Map([...selected.servers].filter(([, { entry }]) => entry?.fitsAnyClient));
  const inOwnClients = counts
    .flatMap((count) => review(setup, count, perClient).findings)
    // The check against every client says the rest again.
    .filter((one) => isBreaking(one) || !guessed.has(one.server) || !RULES_OF_A_CLIENT.includes(one.rule));
  const inAnyClient = review(
    setup,
    { ...selected, servers: new Map([...unowned, ...guessed]) },
    RULES_OF_A_CLIENT,
  );
  const ofClients = new Map(
    [...inOwnClients, ...inAnyClient.findings]
      // A saving that was counted for one client would not hold for the total across clients.
      .map((finding) => [`${finding.server} ${finding.message}`, { ...finding, saving: null }]),
  );
  return { ...own, findings: [...own.findings, ...ofClients.values()].sort(inFixOrder) };
}

function review(
  { context, settings, editorTools }: Setup,
  count: ClientCount,
  rules: readonly string[],
): Review {
  const { client, servers, request, counting } = count;
  const isEditor = client !== null && client.id === context.editor?.client;
  const disabledRules = [...settings.disabledRules, ...RULE_IDS.filter((rule) => !rules.includes(rule))];
  const found = findFindings({
    servers: withSnapshots(servers.values()),
    measured: request,
    uses: new Map([...servers].flatMap(([id, { use }]) => (use ? [[id, use]] : []))),
    counting,
    client,
    toolLimit: settings.toolLimit,
    disabledRules,
    otherTools: isEditor ? editorTools.filter((tool) => !isMcpTool(tool)).length : 0,
  });
  return { ...found, findings: [...refusedEntries(count, disabledRules), ...found.findings] };
}
