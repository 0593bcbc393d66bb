import { basename, join } from 'node:path';
import { valueAt } from '../../../model/json';
import type { Configured, Definition } from '../../config/config-reader';
import { definitionsOf, isServer, serversAt } from '../../config/definitions';
import { ANY_TRANSPORT, type Connection, type Dialect, usualConnection } from '../../config/dialect';
import { formatOf } from '../../syntax/document';
import type { ConfigFile } from '../../config/entry';
import { minimalEnvironment } from '../../base/environment';
import type { VariableRef } from '../../config/expansion';
import type { Fields } from '../../config/fields';
import { clientOnly } from '../../config/rejection';
import type { Search } from '../../config/search';
import { limitInField } from '../../config/start-up-limit';
import { BRACED, bracedSpelling, type VariableRule } from '../../config/variables';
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

export const continueClient: Client = {
  id: 'continue',
  name: 'Continue',
  config: {
    paths: /\/\.continue\/(config\.yaml|mcpServers\/[^/]+)$/,
    recognizes: (value) => Array.isArray(valueAt(value, ['mcpServers'])),
    definitionsIn,
    find,
  },
  filter,
};

function find(search: Search): Configured {
  const blocks = (folder: string): string[] =>
    search.list(join(folder, BLOCKS)).filter((path) => /\.(json|ya?ml)$/i.test(path));
  const own = userFolder(search.machine);
  const files = [
    ...search.readAll([join(own, 'config.yaml'), ...blocks(own)], 'user'),
    ...search.readAll(search.folder ? blocks(join(search.folder, '.continue')) : [], 'workspace'),
  ];
  const settings = search.readAll([join(own, PERMISSIONS)], 'user', { isSettings: true });
  return { definitions: files.flatMap((file) => definitionsIn(search, file)), settings };
}

function definitionsIn(search: Search, file: ConfigFile): Definition[] {
  const servers = valueAt(file.value, ['mcpServers']);
  if (Array.isArray(servers)) {
    const items = servers.map((item, index) => {
      const name = valueAt(item, ['name']) ?? valueAt(item, ['uses']);
      return {
        name: typeof name === 'string' ? name : `server ${index + 1}`,
        keyPath: ['mcpServers', index],
      };
    });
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
