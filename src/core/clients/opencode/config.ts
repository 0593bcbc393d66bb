import { join } from 'node:path';
import { isObject, type Json, type JsonObject, valueAt } from '../../../model/json';
import type { ConfigReader, Configured, Definition } from '../../config/config-reader';
import { serversAt } from '../../config/definitions';
import { type Connection, type Dialect, remoteConnection } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import { variableOf, wholeEnvironment } from '../../base/environment';
import type { Fields } from '../../config/fields';
import { pathIn, repositoryLineage, systemFolder, xdgConfig } from '../../files/paths';
import { mergeDeep } from '../../config/precedence';
import { invalidEntry } from '../../config/rejection';
import type { Search } from '../../config/search';
import { limitOf, type StartUpLimit } from '../../config/start-up-limit';
import { envRule } from '../../config/variables';

const MANAGED = {
  linux: 'etc/opencode',
  darwin: 'Library/Application Support/opencode',
  win32: 'ProgramData/opencode',
};
const INLINE_VARIABLE = 'OPENCODE_CONFIG_CONTENT';

const DIALECT: Dialect = {
  variables: {
    rules: [
      envRule(/^\{env:(.+)\}$/, 'empty'),
      { pattern: /^\{file:(.+)\}$/, resolve: (use, path) => use.file(path) },
    ],
    spelling: { env: (name) => `{env:${name}}`, folder: '.' },
  },
  connection,
  inherits: wholeEnvironment,
  startsIn: 'project',
  keepsTildeInCwd: true,
  startUpLimit,
  oauth: { scope: 'oauth.scope' },
  isOff: ({ enabled, disabled }) => enabled === false || (enabled !== true && disabled === true),
};

export const config: ConfigReader = {
  paths: /\/(opencode\.jsonc?|opencode\/config\.json)$/,
  recognizes,
  definitionsIn,
  find,
  wrongPlaces: {
    paths: (search) => [
      join(xdgConfig(search.machine), 'opencode', 'mcp.json'),
      join(search.machine.home, '.opencode.json'),
      ...search.inProject('.opencode/mcp.json', '.opencode.json'),
    ],
    instead: `"mcp" in the project's opencode.json, and in ~/.config/opencode/opencode.json`,
  },
};

function find(search: Search): Configured {
  const { machine, folder } = search;
  const filesIn = (...folders: (string | undefined)[]): string[] =>
    folders.flatMap((parent) =>
      parent ? [join(parent, 'opencode.json'), join(parent, 'opencode.jsonc')] : [],
    );
  const global = join(xdgConfig(machine), 'opencode');
  const named = pathIn(machine, 'OPENCODE_CONFIG');
  const projects = folder ? repositoryLineage(folder) : [];

  const below = search.readAll(
    [join(global, 'config.json'), ...filesIn(global), ...(named ? [named] : [])],
    'user',
  );
  const above = search.readAll(
    filesIn(join(machine.home, '.opencode'), pathIn(machine, 'OPENCODE_CONFIG_DIR')),
    'user',
  );
  const files = [
    ...below,
    ...search.readAll(
      filesIn(...projects, ...projects.map((parent) => join(parent, '.opencode'))),
      'workspace',
    ),
    ...above,
    ...inlineConfig(search),
    ...search.readAll(filesIn(systemFolder(machine, MANAGED)), 'managed'),
  ];
  return {
    definitions: files.flatMap((file) => definitionsIn(search, file)),
    settings: files,
    merging: { merge: mergeDeep, harmless: ['timeout'] },
  };
}

function inlineConfig(search: Search): ConfigFile[] {
  const text = variableOf(search.machine, INLINE_VARIABLE);
  const file = text ? search.readVariable(INLINE_VARIABLE, text) : null;
  return file ? [file] : [];
}

/** Version 2 nests the servers under `mcp.servers`, beside `mcp.timeout`. A flat entry beats a nested one. */
function definitionsIn(search: Search, file: ConfigFile): Definition[] {
  const flat = serversAt(search, file, ['mcp'], DIALECT);
  const isSetting = ({ name, value }: Definition): boolean =>
    (name === 'servers' || name === 'timeout') && !looksLikeEntry(value);
  const entries = flat.filter((definition) => !isSetting(definition));
  const isNested = flat.some((definition) => definition.name === 'servers' && isSetting(definition));
  const nested = isNested ? serversAt(search, file, ['mcp', 'servers'], DIALECT) : [];
  const skipped = {
    code: 'disabled',
    message: 'An entry of this name directly under "mcp" is used instead.',
  };
  const names = new Set(entries.map(({ name }) => name));
  return [...nested.map((entry) => (names.has(entry.name) ? { ...entry, skipped } : entry)), ...entries];
}

function looksLikeEntry(value: Json): boolean {
  return typeof valueAt(value, ['type']) === 'string' || typeof valueAt(value, ['enabled']) === 'boolean';
}

function recognizes(value: Json): boolean {
  const hasOwnTypes = (servers: JsonObject[string]): boolean =>
    isObject(servers) &&
    Object.values(servers).some(
      (server) => isObject(server) && (server.type === 'local' || server.type === 'remote'),
    );
  return hasOwnTypes(valueAt(value, ['mcp'])) || hasOwnTypes(valueAt(value, ['mcp', 'servers']));
}

/** Of version 2's three limits, 1.19.5 ignores `startup`, and takes the other two where they are equal. */
function startUpLimit({ timeout }: JsonObject): StartUpLimit {
  if (!isObject(timeout)) return limitOf('"timeout" in its entry', timeout, 'milliseconds');
  const { catalog, execution, startup } = timeout;
  const written = startup === undefined && catalog === execution ? catalog : null;
  return limitOf(
    'a "timeout" with equal "catalog" and "execution" and no "startup"',
    written,
    'milliseconds',
  );
}

function connection(fields: Fields): Connection {
  const type = fields.raw('type');
  if (type === 'remote') return remoteConnection(fields, 'http-then-sse');
  if (type !== 'local') throw invalidEntry('OpenCode needs a "type" of "local" or "remote". Add one.');
  const [command = '', ...args] = fields.list('command');
  return { transport: 'stdio', command, args, env: fields.map('environment'), cwd: fields.text('cwd') };
}
