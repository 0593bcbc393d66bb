import { join } from 'node:path';
import { isObject, type Json, type KeyPath, stringsOf, valueAt } from '../../../model/json';
import type { Machine } from '../../base/machine';
import type { ConfigReader, Configured, Definition } from '../../config/config-reader';
import { serversAt, usesField } from '../../config/definitions';
import type { Dialect } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import type { JsonExtension, Search } from '../../config/search';
import { lineage, pathIn, pathKey, realPath, repositoryLineage, systemFolder } from '../../files/paths';
import { isBarred } from '../kit/policy';
import { dialectWith } from './dialect';
import { pluginServers } from './plugins';

const SYSTEM = {
  linux: 'etc/claude-code',
  darwin: 'Library/Application Support/ClaudeCode',
  win32: 'Program Files/ClaudeCode',
};

const rejects: readonly JsonExtension[] = ['comments', 'trailingCommas'];

const NOT_MANAGED = { code: 'disabled', message: 'Claude Code loads only managed-mcp.json on this machine.' };
const NOT_IN_SETTINGS =
  'Claude Code ignores "mcpServers" in a settings file. Move them to .mcp.json or ~/.claude.json.';
const DECLINED = { code: 'disabled', message: 'It is listed in "disabledMcpjsonServers".' };

export const config: ConfigReader = {
  paths: /\/(\.mcp|\.claude|\.claude\/\.config|managed-mcp)\.json$/,
  rejects,
  definitionsIn(search, file) {
    const dialect = dialectWith(settingsOf(search));
    return [...topServers(search, file, dialect), ...localServers(search, file, dialect)];
  },
  find,
};

function find(search: Search): Configured {
  const { machine, folder } = search;
  const moved = pathIn(machine, 'CLAUDE_CONFIG_DIR');
  const home = userFolder(search.machine);
  const mainPath = search.firstOf([join(home, '.config.json'), join(moved ?? machine.home, '.claude.json')]);
  const main = search.readAll(mainPath ? [mainPath] : [], 'user', { rejects });
  const settings = settingsOf(search);
  const dialect = dialectWith(settings);
  for (const file of settings.filter(({ value }) => usesField(value, ['command', 'url']))) {
    search.warn(file, ['mcpServers'], NOT_IN_SETTINGS);
  }

  const listed = (key: string): Json[] =>
    [
      ...settings.map(({ value }) => value),
      ...main.map((file) => valueAt(file.value, projectPath(search, file))),
    ]
      .map((value) => valueAt(value, [key]))
      .filter((list) => Array.isArray(list));
  const declined = stringsOf(listed('disabledMcpjsonServers').flat());
  const projectFiles = (folder ? lineage(folder).slice(1) : []).map((parent) => join(parent, '.mcp.json'));
  const definitions = [
    ...pluginServers(search, join(home, 'plugins'), settings),
    ...main.flatMap((file) => topServers(search, file, dialect)),
    ...search
      .readAll(projectFiles, 'workspace', { rejects })
      .flatMap((file) => topServers(search, file, dialect))
      .map((server) => (declined.includes(server.name) ? { ...server, skipped: DECLINED } : server)),
    ...main.flatMap((file) => localServers(search, file, dialect)),
  ];
  const managed = search.read(join(systemFolder(machine, SYSTEM), 'managed-mcp.json'), 'managed', {
    rejects,
  });

  const disabled = stringsOf(listed('disabledMcpServers').flat());
  const allowed = listed('allowedMcpServers');
  const policy = {
    allowed: allowed.length > 0 ? allowed.flat() : null,
    denied: listed('deniedMcpServers').flat(),
  };
  return {
    definitions: managed
      ? [
          ...definitions.map((server) => ({ ...server, skipped: NOT_MANAGED })),
          ...topServers(search, managed, dialect),
        ]
      : definitions,
    settings,
    disabledReason(name, launch) {
      if (disabled.includes(name))
        return 'It is switched off for this project. Switch it on with /mcp in Claude Code.';
      return isBarred(policy, name, launch) ? '"allowedMcpServers" or "deniedMcpServers" bars it.' : null;
    },
  };
}

export function userFolder(machine: Machine): string {
  return pathIn(machine, 'CLAUDE_CONFIG_DIR') ?? join(machine.home, '.claude');
}

function settingsOf(search: Search): ConfigFile[] {
  const system = systemFolder(search.machine, SYSTEM);
  const options = { rejects, isSettings: true };
  const inProject = (name: string): string[] => (search.folder ? [join(search.folder, '.claude', name)] : []);
  const dropIns = search.list(join(system, 'managed-settings.d')).filter((path) => path.endsWith('.json'));
  return [
    ...search.readAll([join(userFolder(search.machine), 'settings.json')], 'user', options),
    ...search.readAll(inProject('settings.json'), 'workspace', options),
    ...search.readAll(inProject('settings.local.json'), 'local', options),
    ...search.readAll([join(system, 'managed-settings.json'), ...dropIns], 'managed', options),
  ];
}

function topServers(search: Search, file: ConfigFile, dialect: Dialect): Definition[] {
  return serversAt(search, file, ['mcpServers'], dialect);
}

/** The user's servers for this project alone. */
function localServers(search: Search, file: ConfigFile, dialect: Dialect): Definition[] {
  const servers = serversAt(search, file, [...projectPath(search, file), 'mcpServers'], dialect);
  return servers.map((server) => ({ ...server, scope: 'local' }));
}

/** Projects are keyed by the repository's root, else by the folder. */
function projectPath({ folder, machine }: Search, file: ConfigFile): KeyPath {
  const projects = valueAt(file.value, ['projects']);
  const roots = folder ? [repositoryLineage(folder)[0] ?? folder, folder] : [];
  const keys = Object.keys(isObject(projects) ? projects : {});
  const matches = roots
    .flatMap((root) => [root, realPath(root)])
    .flatMap((root) => keys.filter((key) => pathKey(key, machine) === pathKey(root, machine)));
  // Older versions wrote backslashes on Windows, and their keys stay behind.
  return ['projects', matches.find((key) => !key.includes('\\')) ?? matches[0] ?? ''];
}
