import type { ClientId } from '../../model/basis';
import { DAY_MS, type UsageSettings } from '../../model/usage';
import { capabilitiesKeyOf, type Client } from '../clients/kit/client';
import { CLIENTS } from '../clients/registry';
import type { Entry } from '../config/entry';
import { statsOf } from '../files/paths';
import { chosenClient, type Inventory } from '../inventory/inventory';
import { belongsTo, leadEntry } from '../inventory/servers';
import type { Store } from '../store/store';
import { UsageLogs } from '../store/usage-logs';
import type { KnownUsage, Presence } from '../usage/known-usage';
import { projectTest } from '../usage/project-folders';
import { type Scan, scanTranscripts } from '../usage/scan';

/** Reads the clients' transcripts when asked to, and recalls what they have told. */
export class UsageReader {
  private readonly logs: UsageLogs;

  constructor(private readonly store: Store) {
    this.logs = new UsageLogs(store.files);
  }

  /** Only of the clients that have a server here. What was read before a cancel is kept. */
  async scan(
    inventory: Inventory,
    { days }: UsageSettings,
    scan: Omit<Scan, 'context' | 'from'>,
  ): Promise<void> {
    const { context, settings } = inventory.setup;
    const forgottenAt = await this.logs.forgottenAt();
    const sources = await Promise.all(
      (await readersOf(inventory)).map(async (reader) => ({
        ...reader,
        log: await this.logs.open(reader.client.id, settings.encoding),
      })),
    );
    await scanTranscripts(sources, { ...scan, context, from: Date.now() - days * DAY_MS });
    if ((await this.logs.forgottenAt()) !== forgottenAt) return;
    for (const { client, log } of sources) await this.logs.save(client.id, settings.encoding, log);
  }

  /** Opens no transcript. */
  async recall(inventory: Inventory, settings: UsageSettings): Promise<Map<ClientId, KnownUsage>> {
    const {
      context,
      settings: { encoding },
    } = inventory.setup;
    const now = Date.now();
    const from = now - settings.days * DAY_MS;
    const isHere = projectTest(context);
    const known = new Map<ClientId, KnownUsage>();
    for (const { client, transcripts } of await readersOf(inventory)) {
      const log = await this.logs.current(client.id, encoding);
      const presence = new Map<string, Presence>();
      for (const server of inventory.servers) {
        const entry = leadEntry(server, client.id);
        if (entry?.client === client.id) presence.set(server.id, await this.presenceOf(entry, client));
      }
      known.set(client.id, {
        ...settings,
        now,
        activity: log
          .since(from)
          .map((own) => ({ ...own, isHere: own.folder === '' ? null : isHere(own.folder) })),
        troubles: log.troublesSince(from),
        isCutShort: log.isCutShort,
        presence,
        transcripts,
      });
    }
    return known;
  }

  forget(): Promise<void> {
    return this.logs.forget();
  }

  private async presenceOf(entry: Entry, client: Client): Promise<Presence> {
    const arrivals = await this.store.history.arrivals(entry, capabilitiesKeyOf(client));
    const unchangedSince = Math.max(
      ...entry.layers.map(({ file }) => statsOf(file.path)?.mtimeMs ?? Infinity),
    );
    return { since: Math.min(arrivals?.at ?? Infinity, unchangedSince), tools: arrivals?.tools ?? null };
  }
}

function readersOf({
  servers,
  setup,
}: Inventory): Promise<({ client: Client } & Pick<KnownUsage, 'transcripts'>)[]> {
  const wanted = setup.context.editor ? null : chosenClient(setup);
  const isInUse = ({ id }: Client): boolean =>
    id === setup.context.editor?.client || servers.some((server) => belongsTo(server, id));
  const readers = CLIENTS.filter((client) => (wanted ? client === wanted : isInUse(client))).flatMap(
    (client) => client.transcripts?.().then((transcripts) => ({ client, transcripts })) ?? [],
  );
  return Promise.all(readers);
}
