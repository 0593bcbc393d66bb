import { basename, dirname, join } from 'node:path';
import { minimalEnvironment } from '../../base/environment';
import type { ConfigReader, Configured, Definition } from '../../config/config-reader';
import { serversAt } from '../../config/definitions';
import { type Connection, type Dialect, localConnection } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import type { Fields } from '../../config/fields';
import { clientOnly } from '../../config/rejection';
import { type Search, STRICT_JSON } from '../../config/search';
import { NO_VARIABLES } from '../../config/variables';
import type { Fault } from '../../count/request-model';
import { appConfig, pathIn, statsOf } from '../../files/paths';
import type { Client } from '../kit/client';
import { extensionServers, findExtensions, isManifest } from './extensions';

const FILE = 'claude_desktop_config.json';
const DIALECT: Dialect = {
  variables: NO_VARIABLES,
  connection,
  inherits: minimalEnvironment,
  startsIn: 'home',
};

const config: ConfigReader = {
  paths: /\/claude_desktop_config\.json$/,
  recognizes: isManifest,
  rejects: STRICT_JSON,
  definitionsIn,
  find,
};

function definitionsIn(search: Search, file: ConfigFile): Definition[] {
  return isManifest(file.value)
    ? extensionServers(search, file)
    : serversAt(search, file, ['mcpServers'], DIALECT);
}

function find(search: Search): Configured {
  const folders = dataFolders(search);
  const path = search.firstOf(folders.map((folder) => join(folder, FILE)));
  const data = path ? dirname(path) : folders.find((folder) => statsOf(folder));
  const files = search.readAll(path ? [path] : [], 'user', { rejects: STRICT_JSON });
  return {
    definitions: [
      ...files.flatMap((file) => definitionsIn(search, file)),
      ...(data ? findExtensions(search, data) : []),
    ],
    settings: [],
  };
}

/** The Windows package has moved its data twice and leaves the old copies, so the newest place comes first. */
function dataFolders(search: Search): string[] {
  const { machine } = search;
  const usual = join(appConfig(machine), 'Claude');
  if (machine.platform !== 'win32') return [usual];
  const local = pathIn(machine, 'LOCALAPPDATA') ?? join(machine.home, 'AppData', 'Local');
  const packagesIn = (folder: string): string[] =>
    search.list(join(local, folder)).filter((path) => /^claude_/i.test(basename(path)));
  return [
    ...packagesIn('Claude-Data'),
    ...packagesIn('Packages').map((folder) => join(folder, 'LocalCache', 'Roaming', 'Claude')),
    usual,
  ];
}

function connection(fields: Fields): Connection {
  if (fields.has('url') && !fields.has('command')) {
    throw clientOnly(
      'Claude Desktop is not known to load a "url" from this file. To weigh the server, use --url.',
    );
  }
  return { ...localConnection(fields), cwd: null };
}

// Last reported in August 2026: github.com/evoila/meho/issues/2745.
const ODD_NAME: Fault = {
  kind: 'rejects_list',
  effect: 'refuses a server with a tool whose name is not 1 to 64 letters, digits, "_" or "-"',
};

export const claudeDesktop: Client = {
  id: 'claude-desktop',
  name: 'Claude Desktop',
  config,
  checkName: (name) => (/^[\w-]{1,64}$/.test(name) ? null : ODD_NAME),
  announces: /^claude-ai$/,
};
