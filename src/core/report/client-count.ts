import type { Figure } from '../../model/basis';
import type { ServerCost } from '../../model/cost';
import type { ClientTotal, Status } from '../../model/report';
import { isActive, tally, type Tally } from '../../model/totals';
import type { Client } from '../clients/kit/client';
import { clientById } from '../clients/registry';
import type { ClientConfig, Entry } from '../config/entry';
import { countRequest } from '../count/count-request';
import type { RequestCount, CountingRules, ServerToCount } from '../count/types';
import { readingOf, type Reading } from './server-state';
import { isActiveEntry, leadEntry, type Server } from '../inventory/servers';
import type { Survey } from '../inventory/inventory';

/** Some servers as one client counts them, or as the chosen method does when there is no client. */
export interface Ledger extends Tally {
  client: Client | null;
  scale: CountingRules;
  figure: Figure;
  measured: RequestCount;
  /** By server id. */
  lines: Map<string, Line>;
}

export interface Line {
  server: Server;
  entry: Entry | undefined;
  reading: Reading;
  /** All that a count needs but the snapshot, so that an earlier one can be counted in its place. */
  terms: Omit<ServerToCount, 'snapshot'>;
  cost: ServerCost | null;
}

/** `configuredIn` is the client whose names and filters apply. It differs from `client` only in a comparison. */
export function ledgerOf(
  survey: Survey,
  servers: readonly Server[],
  client: Client | null,
  configuredIn = client,
): Ledger {
  const scale = scaleOf(survey, client);
  const uncounted = servers.map((server) => {
    const entry = leadEntry(server, configuredIn?.id ?? null);
    const terms = {
      id: server.id,
      name: entry?.name ?? server.name,
      fields: (entry?.client === client?.id ? entry?.fields : undefined) ?? {},
      allows: filterOf(survey, server, configuredIn),
    };
    return { server, entry, terms, reading: readingOf(survey, server, entry, client) };
  });
  const measured = countRequest(subjectsOf(uncounted), scale);
  const lines = uncounted.map((line): Line => ({
    ...line,
    cost: qualified(measured.costs.get(line.server.id), line.reading),
  }));

  const figure = figureFor(survey, measured);
  const totals = tally({
    window: scale.window,
    figure,
    request: measured.request,
    servers: lines.map(rowToTally),
    client: configuredIn?.id,
    problems: survey.discovery.problems,
  });
  return {
    ...totals,
    client,
    scale,
    figure,
    measured,
    lines: new Map(lines.map((line) => [line.server.id, line])),
  };
}

/** The lines that have a snapshot, ready to be counted. */
export function subjectsOf(
  lines: Iterable<Omit<Line, 'cost'>>,
): (ServerToCount & Pick<Server, 'identity'>)[] {
  return [...lines].flatMap(({ server: { identity }, terms, reading: { found } }) =>
    found ? [{ ...terms, identity, snapshot: found.snapshot }] : [],
  );
}

export function activeLines({ lines }: Ledger): Line[] {
  return [...lines.values()].filter(({ reading }) => isActive(reading.status));
}

export function clientTotalOf(client: Client, ledger: Ledger): ClientTotal {
  const { id, name, request } = client;
  const provenance = request?.provenance ?? null;
  return {
    id,
    name,
    provenance,
    figure: ledger.figure,
    servers: activeLines(ledger).length,
    ...ledger.total,
  };
}

export function setupOf({ discovery }: Survey, client: Client): ClientConfig {
  return (
    discovery.setups.find((setup) => setup.client === client.id) ?? {
      client: client.id,
      entries: [],
      settings: [],
    }
  );
}

/** Adds what the count cannot know about the snapshot that it was made from. */
function qualified(cost: ServerCost | undefined, { found }: Reading): ServerCost | null {
  if (!cost || !found) return null;
  const approximate = cost.approximate || found.approximate;
  return { ...cost, approximate, ...(found.snapshot.uncountedTools?.length ? { partial: true } : {}) };
}

function scaleOf(survey: Survey, client: Client | null): CountingRules {
  const { settings, context } = survey.options;
  return {
    rules: client ? (client.request ?? 'generic') : settings.method,
    counter: survey.counter,
    window: settings.window,
    settings: client ? setupOf(survey, client).settings : [],
    env: context.machine.env,
  };
}

/** Across clients, a tool counts if any of them sends it. */
function filterOf(survey: Survey, server: Server, client: Client | null): (toolName: string) => boolean {
  const filters = server.entries
    .filter((entry) => isActiveEntry(entry) && (client === null || entry.client === client.id))
    .map((entry) => {
      const owner = clientById(entry.client);
      return owner?.filter?.allows(entry, setupOf(survey, owner));
    });
  return (toolName) => filters.length === 0 || filters.some((allows) => allows?.(toolName) ?? true);
}

function figureFor({ options: { settings } }: Survey, { request: { deferral } }: RequestCount): Figure {
  if (settings.figure !== 'auto') return settings.figure;
  return deferral.when === 'never' || deferral.when === 'unknown' ? 'loaded' : 'up-front';
}

function rowToTally({ server, reading, cost }: Line): {
  id: string;
  status: Status;
  inView: true;
  cost: ServerCost | null;
} {
  return { id: server.id, status: reading.status, inView: true, cost };
}
