import type { Diff } from '../../model/diff';
import type { ClientTotal } from '../../model/report';
import type { NamedSnapshot } from '../../model/snapshot';
import { mayMissServers } from '../../model/totals';
import { CLIENTS } from '../clients/registry';
import { diffSetups } from '../diff/diff-setups';
import type { Books } from '../session/report/books';
import { basisOf } from './build-report';
import { activeLines, clientTotalOf, ledgerOf } from './client-count';
import type { Survey } from '../inventory/inventory';

/** The servers on view, with their names and filters, as each client with known rules would send them. */
export function compareClients(survey: Survey, { view }: Books): ClientTotal[] {
  const servers = [...view.lines.values()].map(({ server }) => server);
  return CLIENTS.filter((client) => client.request !== undefined || client === view.client)
    .map((client) => clientTotalOf(client, ledgerOf(survey, servers, client, view.client)))
    .sort((a, b) => b.tokens - a.tokens);
}

export function compareWithBaseline(
  { options, discovery }: Survey,
  { view }: Books,
  baseline: NamedSnapshot[],
): Diff {
  const lines = activeLines(view);
  const before = baseline
    .filter(({ id }) => options.only.length === 0 || view.lines.has(id))
    .map(({ id, snapshot }) => ({
      ...(view.lines.get(id)?.terms ?? { id, name: id, fields: {}, allows: () => true }),
      snapshot,
    }));
  // A baseline is masked, so this side must be too, or a secret would look like a change.
  const after = lines.flatMap(({ terms, reading: { found } }) =>
    found ? [{ ...terms, snapshot: found.masked }] : [],
  );
  // A server that is missing may only be in the file that could not be read.
  const mayBeMissing = mayMissServers({ client: view.client?.id, problems: discovery.problems });
  const unmeasured = [
    ...lines.filter(({ reading }) => !reading.found).map(({ terms }) => terms),
    ...before.filter(({ id }) => mayBeMissing && !view.lines.has(id)),
  ];
  return {
    version: 1,
    ...basisOf(view),
    figure: view.figure,
    ...diffSetups({ before, after, unmeasured }, view.scale, view.figure),
  };
}
