import { join } from 'node:path';
import { type Json, type KeyPath, stringsOf, valueAt } from '../../../model/json';
import type { Machine } from '../../base/machine';
import type { ConfigReader, Configured, Definition } from '../../config/config-reader';
import { serversAt, usesField } from '../../config/definitions';
import type { Dialect } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import type { JsonExtension, Search } from '../../config/search';
import { isFolder, lineage, pathIn, systemFolder } from '../../files/paths';
import { isBarred } from '../kit/policy';
import { dialectWith } from './dialect';
import { pluginServers } from './plugins';
import { localSettingsOf, projectKey } from './project';

const SYSTEM = {
  linux: 'etc/claude-code',
  darwin: 'Library/Application Support/ClaudeCode',
  win32: 'Program Files/ClaudeCode',
};

const rejects: readonly JsonExtension[] = ['comments', 'trailingCommas'];

const NOT_MANAGED = { code: 'disabled', message: 'Claude Code loads only managed-mcp.json on this machine.' };
const NOT_IN_SETTINGS =
  'Claude Code ignores "mcpServers" in a settings file. Move them to .mcp.json or ~/.claude.json.';
export const DISABLED_KEY = 'disabledMcpServers';
export const DECLINED_KEY = 'disabledMcpjsonServers';
const DECLINED = { code: 'disabled', message: `It is listed in "${DECLINED_KEY}".` };

export const config: ConfigReader = {
  paths: /\/(\.mcp|\.claude|\.claude\/\.config|managed-mcp)\.json$/,
  rejects,
  definitionsIn(search, file) {
    const dialect = dialectWith(settingsOf(search));
    return [...topServers(search, file, dialect), ...localServers(search, file, dialect)];
  },
  find,
  agents: {
    userFolder: (machine) => join(userFolder(machine), 'agents'),
    folder: '.claude/agents',
    isNested: true,
    names: /\.md$/,
    key: 'mcpServers',
    isList: true,
    dialect: (search) => dialectWith(settingsOf(search)),
  },
  wrongPlaces: { paths: wrongPaths, instead: ".mcp.json in the project's folder, and from ~/.claude.json" },
};

function wrongPaths(search: Search): string[] {
  const own = [userFolder(search.machine), ...search.inProject('.claude')];
  return [
    ...own.flatMap((folder) =>
      ['mcp.json', '.mcp.json', 'mcp_servers.json'].map((name) => join(folder, name)),
    ),
    join(userFolder(search.machine), 'claude_desktop_config.json'),
    ...search.inProject('.claude.json'),
    // Other programs use this name, so it is a slip only in a project that is set up for Claude Code.
    ...(search.inProject('.claude').some(isFolder) ? search.inProject('mcp.json') : []),
  ];
}

function find(search: Search): Configured {
  const { machine, folder } = search;
  const mainPath = search.firstOf(mainPaths(machine));
  const main = search.readAll(mainPath ? [mainPath] : [], 'user', { rejects });
  const settings = settingsOf(search);
  const dialect = dialectWith(settings);
  for (const file of settings.filter(({ value }) => usesField(value, ['command', 'url']))) {
    search.warn(file, ['mcpServers'], NOT_IN_SETTINGS);
  }

  const ofProject = main.map((file) => valueAt(file.value, projectPath(search, file)));
  const ofSettings = settings.map(({ value }) => value);
  const listed = (key: string, holders: (Json | undefined)[] = ofSettings): Json[] =>
    holders.map((value) => valueAt(value, [key])).filter((list) => Array.isArray(list));
  const declined = stringsOf(listed(DECLINED_KEY, [...ofSettings, ...ofProject]).flat());
  const projectFiles = (folder ? lineage(folder).slice(1) : []).map((parent) => join(parent, '.mcp.json'));
  const definitions = [
    ...pluginServers(search, join(userFolder(machine), 'plugins'), settings),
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

  // In a settings file this key has no effect.
  const disabled = stringsOf(listed(DISABLED_KEY, ofProject).flat());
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

/** Where it keeps the user's servers and its own state. The older file counts if it exists. */
export function mainPaths(machine: Machine): [older: string, usual: string] {
  const folder = pathIn(machine, 'CLAUDE_CONFIG_DIR') ?? machine.home;
  return [join(userFolder(machine), '.config.json'), join(folder, '.claude.json')];
}

function settingsOf(search: Search): ConfigFile[] {
  const system = systemFolder(search.machine, SYSTEM);
  const options = { rejects, isSettings: true };
  const { folder } = search;
  const dropIns = search.list(join(system, 'managed-settings.d')).filter((path) => path.endsWith('.json'));
  return [
    ...search.readAll([join(userFolder(search.machine), 'settings.json')], 'user', options),
    ...search.readAll(folder ? [join(folder, '.claude', 'settings.json')] : [], 'workspace', options),
    ...search.readAll(folder ? localSettingsOf(folder, search.machine) : [], 'local', options),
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

function projectPath({ folder, machine }: Search, file: ConfigFile): KeyPath {
  return ['projects', folder ? projectKey(folder, file.value, machine) : ''];
}
