import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ClientId } from '../../model/basis';
import type { ConfigReader } from './config-reader';
import type { ClientConfig, ConfigContext, Discovery } from './entry';
import { entriesOf } from './precedence';
import { Search } from './search';
import { SearchLog } from './search-log';

/** Reads what each client has configured, and starts nothing. A bad file is a problem in the result. */
export async function discover(
  context: ConfigContext,
  clients: readonly { id: ClientId; name: string; config: ConfigReader }[],
): Promise<Discovery> {
  const log = SearchLog.of(context);
  const setups: ClientConfig[] = [];
  for (const { id, name, config } of clients) {
    const search = new Search(context, { id, name }, log);
    const found = config.find(search);
    const switches = context.sharedOnly ? undefined : await config.switches?.(search);
    const off = { code: 'disabled', message: `It is disabled in ${name}'s own list of servers.` };
    const definitions = found.definitions.map((server) =>
      switches?.isOff(server) ? { ...server, skipped: off } : server,
    );
    const entries = entriesOf({ client: id, search, configured: { ...found, definitions } });
    setups.push({
      client: id,
      entries,
      settings: found.settings,
      files: [...search.found.values()],
      switches,
    });
    // A client's few files are read synchronously, so running probes get their turn in between.
    await nextTurn();
  }
  return { setups, ...log.summary() };
}
