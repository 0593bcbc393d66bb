import { basename, join } from 'node:path';
import { type Json, valueAt } from '../../../model/json';
import type { Scope } from '../../../model/report';
import type { Configured, Definition } from '../../config/config-reader';
import { definitionsOf, isServer, serversAt, warnOfOtherKeys } from '../../config/definitions';
import { ANY_TRANSPORT, type Connection, type Dialect, usualConnection } from '../../config/dialect';
import { formatOf } from '../../syntax/document';
import type { ConfigFile } from '../../config/entry';
import { minimalEnvironment } from '../../base/environment';
import type { VariableRef } from '../../config/expansion';
import type { Fields } from '../../config/fields';
import { clientOnly } from '../../config/rejection';
import type { Search } from '../../config/search';
import { limitInField } from '../../config/start-up-limit';
import { BRACED, bracedSpelling, NO_VARIABLES, type VariableRule } from '../../config/variables';
import type { Client } from '../kit/client';
import { BLOCKS, PERMISSIONS, userFolder } from './files';
import { filter } from './filter';

const SECRET: VariableRule = { pattern: /^\$\{\{\s*secrets\.(\w+)\s*\}\}$/, resolve: secretOf };

const YAML: Dialect = {
  variables: { rules: [SECRET], spelling: { env: (name) => `\${{ secrets.${name} }}` } },
  connection,
  inherits: minimalEnvironment,
  startsIn: 'project',
  startUpLimit: limitInField('connectionTimeout', 'milliseconds'),
};
const JSON_FILE: Dialect = {
  ...YAML,
  variables: {
    rules: [SECRET, { pattern: BRACED, fields: ['env'], resolve: secretOf }],
    spelling: { env: bracedSpelling },
  },
};

const OLDER: Dialect = { ...YAML, variables: NO_VARIABLES };

const OLDER_FILE = 'config.json';
const OLDER_SERVERS = ['experimental', 'modelContextProtocolServers'];
const SUPERSEDED =
  'Continue ignores this file while config.yaml is beside it, so its servers are not counted. Move them to "mcpServers" there.';
const NOT_IN_OLDER = `Continue ignores "mcpServers" in this file. Put them in a file in the folder ${BLOCKS} beside it.`;

export const continueClient: Client = {
  id: 'continue',
  name: 'Continue',
  config: {
    paths: /\/\.continue\/(config\.(yaml|json)|mcpServers\/.+)$/,
    recognizes: (value) =>
      [['mcpServers'], OLDER_SERVERS].some((keys) => Array.isArray(valueAt(value, keys))),
    definitionsIn,
    find,
  },
  filter,
};

function find(search: Search): Configured {
  const own = userFolder(search.machine);
  const main = search.firstOf([join(own, 'config.yaml'), join(own, OLDER_FILE)]);
  const inFiles = (paths: string[], scope: Scope): Definition[] =>
    search.readAll(paths, scope).flatMap((file) => definitionsIn(search, file));
  const users = inFiles([...(main ? [main] : []), ...blocksIn(search, own)], 'user');
  // The first folder ranks highest.
  const projects = search.context.folders.toReversed().flatMap(({ path }) =>
    inFiles(blocksIn(search, join(path, '.continue')), 'workspace').map((server) => ({
      ...server,
      folder: path,
    })),
  );
  const older = main && basename(main) !== OLDER_FILE ? search.glance(join(own, OLDER_FILE)) : null;
  // Converting to YAML leaves the old file behind, which then hides nothing.
  const moved = new Set(users.map(targetOf));
  if (older && olderServers(search, older).some((server) => !moved.has(targetOf(server))))
    search.warn(older, OLDER_SERVERS, SUPERSEDED);
  const settings = search.readAll([join(own, PERMISSIONS)], 'user', { isSettings: true });
  return { definitions: [...users, ...projects], settings };
}

/** Lowest priority first. Of two JSON files with a server of one name, Continue keeps the first. */
function blocksIn(search: Search, folder: string): string[] {
  const paths = search.listBelow(join(folder, BLOCKS), /\.(json|ya?ml)$/i);
  const inFormat = (format: string): string[] => paths.filter((path) => formatOf(path) === format);
  return [...inFormat('yaml'), ...inFormat('json').reverse()];
}

/** Continue ignores their names, so none shadows another. */
function olderServers(search: Search, file: ConfigFile): Definition[] {
  const list = valueAt(file.value, OLDER_SERVERS);
  const items = (Array.isArray(list) ? list : []).map((item, index) => ({
    name: nameOf(item, index),
    keyPath: [...OLDER_SERVERS, index, 'transport'],
  }));
  return definitionsOf(search, file, items, OLDER).map((server) => ({
    ...server,
    key: server.keyPath.join('.'),
  }));
}

function targetOf({ value }: Definition): string {
  return JSON.stringify(
    ['command', 'url'].map((key) => valueAt(value, [key])).concat(valueAt(value, ['args']) ?? []),
  );
}

function nameOf(item: Json, index: number): string {
  const name = valueAt(item, ['name']) ?? valueAt(item, ['uses']);
  return typeof name === 'string' ? name : `server ${index + 1}`;
}

function definitionsIn(search: Search, file: ConfigFile): Definition[] {
  const servers = valueAt(file.value, ['mcpServers']);
  if (valueAt(file.value, OLDER_SERVERS) || file.path === join(userFolder(search.machine), OLDER_FILE)) {
    if (servers) search.warn(file, ['mcpServers'], NOT_IN_OLDER);
    return olderServers(search, file);
  }
  if (formatOf(file.path) === 'yaml') warnOfOtherKeys(search, file, 'mcpServers');
  if (Array.isArray(servers)) {
    const items = servers.map((item, index) => ({
      name: nameOf(item, index),
      keyPath: ['mcpServers', index],
    }));
    return definitionsOf(search, file, items, YAML);
  }
  if (formatOf(file.path) === 'yaml') {
    if (servers)
      search.fail(file, ['mcpServers'], '"mcpServers" must be a list here, with a "name" in each item.');
    return [];
  }
  return isServer(file.value)
    ? definitionsOf(search, file, [{ name: basename(file.path, '.json'), keyPath: [] }], JSON_FILE)
    : serversAt(search, file, ['mcpServers'], JSON_FILE);
}

function connection(fields: Fields): Connection {
  if (fields.has('uses'))
    throw clientOnly('Continue fetches this block from its hub. To weigh it, give its command to the CLI.');
  const usual = usualConnection(fields, ANY_TRANSPORT);
  if (usual.transport === 'stdio') return usual;
  const key = fields.text('apiKey');
  const headers = { ...usual.headers, ...fields.within('requestOptions').map('headers') };
  return { ...usual, headers: key ? { Authorization: `Bearer ${key}`, ...headers } : headers };
}

/** Looks in the project's env files, then the user's, then the environment. */
function secretOf(use: VariableRef, name: string): string {
  const { folder } = use.definition;
  const folders = [...(folder ? [folder, join(folder, '.continue')] : []), userFolder(use.search.machine)];
  for (const parent of folders) {
    const value = use.expansion.fromEnvFile(join(parent, '.env'), name);
    if (value !== undefined) return use.secret(value);
  }
  return use.secret(use.expansion.variable(name) ?? '') || use.env(name, { whenUnset: 'text' });
}
