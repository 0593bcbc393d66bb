import type { ClientId } from '../../../model/basis';
import { AUTO_CLIENT } from '../../../model/settings';
import { figureOf } from '../../../model/totals';
import type { Client } from '../../clients/kit/client';
import { CLIENTS } from '../../clients/registry';
import { withEditorServers } from '../../clients/vscode/live-tools';
import { activeLines, ledgerOf, type Ledger, type Line } from '../../report/client-count';
import { belongsTo, type Server } from '../../inventory/servers';
import { chosenClient, type Survey } from '../../inventory/inventory';

/** Every count of one moment. */
export interface Books {
  /** The client on view, or the distinct servers when there is none. */
  view: Ledger;
  /** Every client that has a server, heaviest first. */
  clients: Map<ClientId, Ledger & { client: Client }>;
  /** Each server by id, with the ledger that its row is counted in. */
  rows: Map<string, { line: Line; ledger: Ledger }>;
}

export function booksOf(survey: Survey): Books {
  const servers = allServers(survey);
  const ledgerFor = (client: Client | null): Ledger =>
    ledgerOf(
      survey,
      servers.filter((server) => belongsTo(server, client?.id ?? null)),
      client,
    );
  const ledgers = CLIENTS.filter(({ id }) => servers.some((server) => belongsTo(server, id)))
    .map((client) => ({ ...ledgerFor(client), client }))
    .sort((a, b) => weightOf(b) - weightOf(a) || activeLines(b).length - activeLines(a).length);
  const clients = new Map(ledgers.map((ledger) => [ledger.client.id, ledger]));

  const client = clientOnView(survey, ledgers);
  const view = (client && clients.get(client.id)) ?? ledgerFor(client);
  const rows = servers.flatMap(({ id, entries, owner }) => {
    const ledger = view.lines.has(id) ? view : clients.get(entries[0]?.client ?? owner ?? '');
    const line = ledger?.lines.get(id);
    return ledger && line ? [[id, { line, ledger }] as const] : [];
  });
  return { view, clients, rows: new Map(rows) };
}

function allServers({ servers, editorServers, options, memory }: Survey): Server[] {
  const editor = options.context.editor?.client;
  if (!editor) return servers;
  return withEditorServers(servers, editorServers, editor, (server) => {
    const result = memory.resultOf(server);
    return result?.status === 'ok' ? result.snapshot : undefined;
  });
}

/** `auto` is the editor's own client while that has a server in use, and else the heaviest. */
function clientOnView({ options }: Survey, heaviestFirst: readonly Ledger[]): Client | null {
  if (options.settings.client !== AUTO_CLIENT) return chosenClient(options);
  const own = CLIENTS.find(({ id }) => id === options.context.editor?.client);
  const inUse = heaviestFirst.filter((ledger) => activeLines(ledger).length > 0).map(({ client }) => client);
  return (own && inUse.includes(own) ? own : inUse[0]) ?? own ?? null;
}

function weightOf({ total, figure }: Ledger): number {
  return figureOf(total, figure);
}
