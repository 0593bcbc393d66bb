import { basename, dirname, join } from 'node:path';
import { type KeyPath, stringsOf, valueAt } from '../../../model/json';
import type { Machine } from '../../base/machine';
import type { ConfigReader, Configured, Definition } from '../../config/config-reader';
import { serversAt, usesField } from '../../config/definitions';
import { type Dialect, remoteConnection } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import { pathIn, systemFolder } from '../../files/paths';
import type { JsonExtension, Search } from '../../config/search';
import { dialectWith, homeOf } from './dialect';
import { extensionServers, findExtensions, MANIFEST, MERGING } from './extensions';

const SYSTEM = {
  linux: 'etc/gemini-cli',
  darwin: 'Library/Application Support/GeminiCli',
  win32: 'ProgramData/gemini-cli',
};
const DIALECT = dialectWith([]);
const IN_AGENT: Dialect = {
  ...DIALECT,
  connection: (fields) =>
    fields.has('http_url') ? remoteConnection(fields, 'http', 'http_url') : DIALECT.connection(fields),
};
const rejects: readonly JsonExtension[] = ['bom', 'trailingCommas'];

const ALLOWED: KeyPath = ['mcp', 'allowed'];
export const EXCLUDED: KeyPath = ['mcp', 'excluded'];

export const config: ConfigReader = {
  paths: /\/((\.gemini|gemini-cli|GeminiCli)\/(settings|system-defaults)|gemini-extension)\.json$/,
  recognizes: (value) => usesField(value, ['httpUrl', 'includeTools', 'excludeTools']),
  rejects,
  definitionsIn,
  find,
  agents: {
    userFolder: (machine) => join(homeOf(machine), '.gemini', 'agents'),
    folder: '.gemini/agents',
    names: /^[^_].*\.md$/,
    // The docs of release 0.72 say `mcpServers`, which its code refuses.
    key: 'mcp_servers',
    dialect: () => IN_AGENT,
  },
  wrongPlaces: {
    paths: (search) => [
      join(homeOf(search.machine), '.gemini', 'mcp.json'),
      ...search.inProject('.gemini/mcp.json'),
    ],
    instead: '"mcpServers" in the settings.json beside it',
  },
};

function definitionsIn(search: Search, file: ConfigFile): Definition[] {
  if (basename(file.path) === MANIFEST) return extensionServers(search, file);
  return serversAt(search, file, ['mcpServers'], DIALECT);
}

export function enablementPath(machine: Machine): string {
  return join(homeOf(machine), '.gemini', 'mcp-server-enablement.json');
}

export function enablementKey(name: string): string {
  return name.toLowerCase().trim();
}

function find(search: Search): Configured {
  const { machine, folder } = search;
  const home = join(homeOf(machine), '.gemini');
  const system =
    pathIn(machine, 'GEMINI_CLI_SYSTEM_SETTINGS_PATH') ??
    join(systemFolder(machine, SYSTEM), 'settings.json');
  const defaults =
    pathIn(machine, 'GEMINI_CLI_SYSTEM_DEFAULTS_PATH') ?? join(dirname(system), 'system-defaults.json');
  const settings = [
    ...search.readAll([defaults], 'managed', { rejects }),
    ...search.readAll([join(home, 'settings.json')], 'user', { rejects }),
    ...search.readAll(folder ? [join(folder, '.gemini', 'settings.json')] : [], 'workspace', { rejects }),
    ...search.readAll([system], 'managed', { rejects }),
  ];
  const extensions = findExtensions(search, join(home, 'extensions'));
  const enablement = search.read(enablementPath(machine), 'user', { isSettings: true });
  const lists = (path: KeyPath): string[][] => settings.map(({ value }) => stringsOf(valueAt(value, path)));

  return {
    definitions: [...extensions.definitions, ...settings.flatMap((file) => definitionsIn(search, file))],
    settings: [...extensions.manifests, ...settings],
    merging: MERGING,
    disabledReason(name) {
      // Every file's lists apply, so that a project cannot switch on what the user has switched off.
      if (lists(EXCLUDED).some((names) => names.includes(name))) return 'It is listed in "mcp.excluded".';
      if (lists(ALLOWED).some((names) => names.length > 0 && !names.includes(name)))
        return 'It is not listed in "mcp.allowed".';
      const isOff = valueAt(enablement?.value, [enablementKey(name), 'enabled']) === false;
      return isOff ? 'It is switched off in mcp-server-enablement.json.' : null;
    },
  };
}
