import type { ServerRow, Source } from '../../model/report';
import { clientById } from '../clients/registry';
import type { Entry } from '../config/entry';
import type { Books } from '../session/report/books';
import { summarizeLaunch } from '../inventory/consent';
import { growthOf, versionOf } from './growth';
import type { Ledger, Line } from './client-count';
import type { Survey } from '../inventory/inventory';

/** Heaviest first, then the unmeasured. */
export function rowsOf(survey: Survey, books: Books): ServerRow[] {
  return [...books.rows.values()]
    .map(({ line, ledger }) => rowOf(survey, books, line, ledger))
    .sort((a, b) => (b.tokens ?? -1) - (a.tokens ?? -1) || a.id.localeCompare(b.id, 'en'));
}

function rowOf(survey: Survey, books: Books, line: Line, ledger: Ledger): ServerRow {
  const { server, entry, reading, cost, terms } = line;
  const counts = ledger.servers.get(server.id);
  const leadFirst = entry ? [entry, ...server.entries.filter((other) => other !== entry)] : [];
  return {
    id: server.id,
    name: terms.name || server.name,
    transport: reading.transport ?? (server.direct ?? entry?.launch)?.transport ?? null,
    status: reading.status,
    problem: reading.problem,
    sources: leadFirst.map((source) => sourceOf(source, server.id, books)),
    inView: ledger === books.view,
    weighing: survey.memory.probes.isWeighing(server.identity),
    cost,
    tokens: counts?.tokens ?? null,
    upFront: counts?.upFront ?? null,
    origin: reading.found?.origin ?? null,
    weighedAt: reading.weighedAt,
    serverVersion: reading.found ? versionOf(reading.found.masked) : null,
    notes: reading.notes,
    launch: summarizeLaunch(
      survey,
      server,
      entry,
      reading.status === 'failed' || reading.status === 'needs_auth',
    ),
    inputs: entry?.state.status === 'needs_input' ? entry.state.inputs : [],
    growth: growthOf(survey, line, ledger),
  };
}

function sourceOf({ client, scope, name, place, state }: Entry, id: string, books: Books): Source {
  const ledger = books.clients.get(client);
  const reading = ledger?.lines.get(id)?.reading;
  const counts =
    state.status === 'disabled' || state.status === 'shadowed' ? undefined : ledger?.servers.get(id);
  // An entry that is enabled, or that the editor's list stands in for, has its server's status.
  const { status, problem } = state.status === 'enabled' || counts ? (reading ?? NOT_WEIGHED) : state;
  return {
    ...place,
    client,
    clientName: clientById(client)?.name ?? client,
    scope,
    name,
    status,
    problem,
    tokens: counts?.tokens ?? null,
    upFront: counts?.upFront ?? null,
    shadowedBy: state.status === 'shadowed' ? state.by : null,
  };
}

const NOT_WEIGHED = { status: 'not_weighed', problem: null } as const;
