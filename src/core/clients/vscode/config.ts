import { basename, dirname, join, resolve } from 'node:path';
import { isObject, type Json, type KeyPath, valueAt } from '../../../model/json';
import type { ConfigReader, Configured, Definition } from '../../config/config-reader';
import { serversAt, wrappedOrBareServers } from '../../config/definitions';
import type { Dialect } from '../../config/dialect';
import type { ConfigContext, ConfigFile } from '../../config/entry';
import type { Search } from '../../config/search';
import { appConfig } from '../../files/paths';
import { copilotHome } from '../copilot-cli/config';
import { isBarred } from '../kit/policy';
import { CONTAINER_SERVERS, containerServers, findContainerServers } from './dev-container';
import { EXPANDING, IN_FOLDER, IN_HOME, PORTABLE } from './dialect';
import { pluginServers } from './plugins';
import { readSwitches } from './switches';
import { activeUserFolders } from './user-folders';

type Setting = (name: string) => Json | undefined;

/** The first minor release that is known to do each. Outside the editor, the latest release is assumed. */
const SINCE = {
  ignoresFolderSettings: 114,
  readsSharedFile: 118,
  expandsSharedFile: 148,
  importsCopilot: 148,
};

const SERVERS = ['servers'];
const WORKSPACE_SERVERS = ['settings', 'mcp', 'servers'];
const LEGACY_SERVERS = ['mcp', 'servers'];

export const config: ConfigReader = {
  paths:
    /(\/(\.vscode|User|User\/profiles\/[^/]+)\/mcp\.json|\/\.mcp\.json|\/\.?devcontainer\.json|\.code-workspace)$/,
  recognizes: (value) =>
    [SERVERS, WORKSPACE_SERVERS, LEGACY_SERVERS, CONTAINER_SERVERS].some((path) =>
      isObject(valueAt(value, path)),
    ),
  definitionsIn,
  foldersOf,
  find,
  findOnDemand: findContainerServers,
  wrongPlaces: {
    paths: (search) => [
      join(search.machine.home, '.vscode', 'mcp.json'),
      ...search.inProject('.vscode/.mcp.json'),
      ...(does(search, 'ignoresFolderSettings') ? search.inProject('.vscode/settings.json') : []),
    ],
    instead: `the project's .vscode/mcp.json, and from the file that "MCP: Open User Configuration" opens`,
  },
  switches: readSwitches,
};

function does({ context: { editor } }: Search, what: keyof typeof SINCE): boolean {
  const [major = 1, minor = 0] =
    editor?.client === 'vscode' ? editor.version.split('.').map(Number) : [Infinity];
  return major > 1 || minor >= SINCE[what];
}

function sharedDialect(search: Search): Dialect {
  return does(search, 'expandsSharedFile') ? EXPANDING : PORTABLE;
}

function definitionsIn(search: Search, file: ConfigFile): Definition[] {
  if (basename(file.path) === '.mcp.json') return wrappedOrBareServers(search, file, sharedDialect(search));
  if (valueAt(file.value, CONTAINER_SERVERS) && file.scope === 'named') return containerServers(search, file);
  const isOfFolder = file.scope !== 'user' && !file.path.endsWith('.code-workspace');
  const servers = serversAt(search, file, keyPathIn(file), isOfFolder ? IN_FOLDER : IN_HOME);
  // Outside a folder's own file, `${workspaceFolder}` has a meaning only while one folder is open.
  return isOfFolder || search.context.folders.length === 1
    ? servers
    : servers.map((server) => ({ ...server, folder: null }));
}

/** VS Code looks in one place for each kind of file. A file that the user names may be of any kind. */
function keyPathIn({ path, scope, value }: ConfigFile): KeyPath {
  const isLegacy = basename(path) === 'settings.json';
  const usual = path.endsWith('.code-workspace') ? WORKSPACE_SERVERS : isLegacy ? LEGACY_SERVERS : SERVERS;
  const others = scope === 'named' ? [SERVERS, WORKSPACE_SERVERS, LEGACY_SERVERS] : [];
  return [usual, ...others].find((keys) => valueAt(value, keys) !== undefined) ?? usual;
}

function foldersOf({ path, value }: ConfigFile): ConfigContext['folders'] | null {
  const folders = valueAt(value, ['folders']);
  if (!Array.isArray(folders)) return null;
  return folders.flatMap((folder) => {
    const [written, name] = [valueAt(folder, ['path']), valueAt(folder, ['name'])];
    if (typeof written !== 'string') return [];
    const full = resolve(dirname(path), written);
    return [{ name: typeof name === 'string' ? name : basename(full), path: full }];
  });
}

function find(search: Search): Configured {
  const { folders, editor } = search.context;
  const users = activeUserFolders(search);
  const userFiles = search.readAll(
    users.map(({ servers }) => join(servers, 'mcp.json')),
    'user',
  );
  const userSettings = search.readAll(
    users.map(({ settings }) => join(settings, 'settings.json')),
    'user',
    { isSettings: true },
  );
  const workspaceFiles = search.readAll(editor?.workspaceFile ? [editor.workspaceFile] : [], 'workspace');
  const folderSettings =
    search.folder && workspaceFiles.length === 0 ? [join(search.folder, '.vscode', 'settings.json')] : [];
  const settings = [
    ...userSettings,
    ...workspaceFiles,
    ...search.readAll(folderSettings, 'workspace', { isSettings: true }),
  ];
  const setting: Setting = (name) =>
    editor?.client === 'vscode'
      ? valueAt(editor.settings, name.split('.'))
      : settings.map(({ value }) => valueAt(value, [name])).findLast((value) => value !== undefined);

  /** The first folder ranks highest. */
  const inFolders = (name: string, read: (file: ConfigFile) => Definition[]): Definition[] =>
    folders.toReversed().flatMap(({ path }) =>
      search
        .readAll([join(path, name)], 'workspace')
        .flatMap(read)
        .map((server) => ({ ...server, folder: path })),
    );
  const own = (file: ConfigFile): Definition[] => definitionsIn(search, file);
  const isInstalled = users.length > 0;
  const readsShared = does(search, 'readsSharedFile') && search.mayBorrow(users.map(({ root }) => root));
  const imported = importedServers(search, setting, isInstalled && does(search, 'importsCopilot'));
  // A running editor that does not know the setting has no plugins.
  const hasPlugins = setting('chat.plugins.enabled') ?? editor?.client !== 'vscode';
  const plugins = hasPlugins === false ? [] : pluginServers(search, setting('chat.pluginLocations'));
  const portable = [
    ...(isImported(setting, 'cursor-workspace')
      ? inFolders('.cursor/mcp.json', (file) => serversAt(search, file, ['mcpServers'], PORTABLE))
      : []),
    ...(readsShared ? inFolders('.mcp.json', own) : []),
  ];
  const definitions = [
    ...plugins,
    ...imported,
    // The editor moves these into mcp.json when it next starts.
    ...userSettings.filter(({ value }) => valueAt(value, LEGACY_SERVERS)).flatMap(own),
    ...[...userFiles, ...workspaceFiles].flatMap(own),
    ...portable,
    ...inFolders('.vscode/mcp.json', own),
  ];

  const keepsAll = setting('chat.mcp.collisionBehavior') === 'suffix';
  const keyOf = ({ name, file, dialect, folder }: Definition): string => {
    if (!keepsAll) return name.toLowerCase();
    return dialect === PORTABLE || dialect === EXPANDING || (folder !== null && folder !== search.folder)
      ? `${file.path}:${name}`
      : name;
  };
  return {
    definitions: definitions.map((server) => ({
      ...server,
      key: keyOf(server),
      ...(setting('chat.mcp.access') === 'registry' &&
        !valueAt(server.value, ['gallery']) && { skipped: NOT_IN_REGISTRY }),
    })),
    settings,
    disabledReason: disablingSettings(setting),
  };
}

const NOT_IN_REGISTRY = {
  code: 'disabled',
  message: 'The setting chat.mcp.access allows only servers that were installed from the registry.',
};

function importedServers(search: Search, setting: Setting, hasCopilotByDefault: boolean): Definition[] {
  const { home } = search.machine;
  const files = {
    windsurf: join(home, '.codeium', 'windsurf', 'mcp_config.json'),
    'cursor-global': join(home, '.cursor', 'mcp.json'),
    copilot: join(copilotHome(search.machine), 'mcp-config.json'),
    'claude-desktop': join(appConfig(search.machine), 'Claude', 'claude_desktop_config.json'),
  };
  const paths = Object.entries(files).flatMap(([source, path]) =>
    isImported(setting, source, source === 'copilot' && hasCopilotByDefault) ? [path] : [],
  );
  return search
    .readAll(paths, 'user')
    .flatMap((file) =>
      serversAt(search, file, ['mcpServers'], file.path === files.copilot ? sharedDialect(search) : PORTABLE),
    )
    .map((server) => ({ ...server, folder: null }));
}

function isImported(setting: Setting, source: string, byDefault = false): boolean {
  const sources = setting('chat.mcp.discovery.enabled');
  return typeof sources === 'boolean' ? sources : (valueAt(sources, [source]) ?? byDefault) === true;
}

function disablingSettings(setting: Setting): Configured['disabledReason'] {
  const [allowed, denied] = [setting('chat.mcp.allowedServers'), setting('chat.mcp.deniedServers')];
  const policy = {
    allowed: Array.isArray(allowed) ? allowed : null,
    denied: Array.isArray(denied) ? denied : [],
  };
  return (name, launch) => {
    if (setting('chat.mcp.access') === 'none') return 'The setting chat.mcp.access switches all servers off.';
    if (setting('chat.mcp.enabled') === false)
      return 'The setting chat.mcp.enabled switches all servers off.';
    if (isBarred({ ...policy, allowed: null }, name, launch))
      return 'The setting chat.mcp.deniedServers bars it.';
    return isBarred(policy, name, launch) ? 'The setting chat.mcp.allowedServers does not list it.' : null;
  };
}
