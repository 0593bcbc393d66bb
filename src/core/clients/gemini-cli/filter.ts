import { join } from 'node:path';
import type { ClientConfig, ConfigFile, Entry } from '../../config/entry';
import { listFilter } from '../../filters/list-filter';
import type { ToolFilter } from '../../filters/tool-filter';
import { syntaxOf } from '../../syntax/document';

const lists = listFilter({
  denyKey: 'excludeTools',
  allowKey: 'includeTools',
  // `query(read-only)` allows the tool `query`.
  allowedBy: (item) => [item, ...[...item.matchAll(/\(/g)].map(({ index }) => item.slice(0, index))],
  // An extension's lists stay in force beside those of the settings entry that overrides it.
  stacks: true,
});

const agentLists = listFilter({ denyKey: 'exclude_tools', allowKey: 'include_tools' });

export const filter: ToolFilter = {
  allows: (entry, setup) =>
    (syntaxOf(entry.place.file) === 'markdown' ? agentLists : lists).allows(
      withOverride(entry, setup),
      setup,
    ),
  changes: (wanted, job) => lists.changes({ ...wanted, entry: withOverride(wanted.entry, job.setup) }, job),
};

/** An update replaces an extension's files, so its servers are filtered by an entry in the user's settings. */
function withOverride(entry: Entry, { settings }: ClientConfig): Entry {
  const top = entry.layers.at(-1)?.file;
  if (top?.scope !== 'plugin') return entry;
  // The manifest is at .gemini/extensions/<name>/.
  const missing: ConfigFile = { path: join(top.path, '../../../settings.json'), scope: 'user', value: null };
  const file = settings.find(({ scope }) => scope === 'user') ?? missing;
  return { ...entry, layers: [...entry.layers, { file, keyPath: ['mcpServers', entry.name] }] };
}
