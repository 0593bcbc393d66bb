import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ClientId } from '../../model/basis';
import { findAgentServers } from './agent-servers';
import type { ConfigReader, Configured, Definition } from './config-reader';
import type { ClientConfig, ConfigContext, Discovery } from './entry';
import { warnOfMisplaced } from './misplaced';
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
    // A team's check is of what every request carries.
    if (!context.sharedOnly) definitions.push(...findOnDemand(search, config, found));
    if (config.wrongPlaces) warnOfMisplaced(search, config.wrongPlaces, found.definitions);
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

export function findOnDemand(search: Search, config: ConfigReader, configured: Configured): Definition[] {
  return [
    ...(config.agents ? findAgentServers(search, config.agents) : []),
    ...(config.findOnDemand?.(search, configured) ?? []),
  ];
}
