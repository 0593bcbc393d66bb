import { basename, dirname, join, resolve } from 'node:path';
import { isObject, type Json, type KeyPath, valueAt } from '../../../model/json';
import type { ConfigReader, Configured, Definition } from '../../config/config-reader';
import { serversAt, wrappedOrBareServers } from '../../config/definitions';
import type { ConfigContext, ConfigFile } from '../../config/entry';
import { appConfig } from '../../files/paths';
import { isBarred } from '../kit/policy';
import type { Search } from '../../config/search';
import { IN_FOLDER, IN_HOME, PORTABLE } from './dialect';
import { activeUserFolders } from './user-folders';

type Setting = (name: string) => Json | undefined;

const SERVERS = ['servers'];
const WORKSPACE_SERVERS = ['settings', 'mcp', 'servers'];
const LEGACY_SERVERS = ['mcp', 'servers'];

export const config: ConfigReader = {
  paths: /(\/(\.vscode|User|User\/profiles\/[^/]+)\/mcp\.json|\/\.mcp\.json|\.code-workspace)$/,
  recognizes: (value) =>
    [SERVERS, WORKSPACE_SERVERS, LEGACY_SERVERS].some((path) => isObject(valueAt(value, path))),
  definitionsIn,
  foldersOf,
  find,
};

function definitionsIn(search: Search, file: ConfigFile): Definition[] {
  if (basename(file.path) === '.mcp.json') return wrappedOrBareServers(search, file, PORTABLE);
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
  const imported = importedServers(search, setting);
  const portable = [
    ...(isImported(setting, 'cursor-workspace')
      ? inFolders('.cursor/mcp.json', (file) => serversAt(search, file, ['mcpServers'], PORTABLE))
      : []),
    ...inFolders('.mcp.json', own),
  ];
  const definitions = [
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
    return dialect === PORTABLE || (folder !== null && folder !== search.folder)
      ? `${file.path}:${name}`
      : name;
  };
  return {
    definitions: definitions.map((server) => ({ ...server, key: keyOf(server) })),
    settings,
    disabledReason: disablingSettings(setting),
  };
}

function importedServers(search: Search, setting: Setting): Definition[] {
  const { home } = search.machine;
  const files = {
    windsurf: join(home, '.codeium', 'windsurf', 'mcp_config.json'),
    'cursor-global': join(home, '.cursor', 'mcp.json'),
    copilot: join(home, '.copilot', 'mcp-config.json'),
    'claude-desktop': join(appConfig(search.machine), 'Claude', 'claude_desktop_config.json'),
  };
  const paths = Object.entries(files).flatMap(([source, path]) =>
    isImported(setting, source) ? [path] : [],
  );
  return search
    .readAll(paths, 'user')
    .flatMap((file) => serversAt(search, file, ['mcpServers'], PORTABLE))
    .map((server) => ({ ...server, folder: null }));
}

function isImported(setting: Setting, source: string): boolean {
  const sources = setting('chat.mcp.discovery.enabled');
  return sources === true || valueAt(sources, [source]) === true;
}

function disablingSettings(setting: Setting): Configured['disabledReason'] {
  const [allowed, denied] = [setting('chat.mcp.allowedServers'), setting('chat.mcp.deniedServers')];
  const policy = {
    allowed: Array.isArray(allowed) ? allowed : null,
    denied: Array.isArray(denied) ? denied : [],
  };
  return (name, launch) => {
    if (setting('chat.mcp.access') === 'none') return 'The setting chat.mcp.access switches all servers off.';
    return isBarred(policy, name, launch)
      ? 'The setting chat.mcp.allowedServers or chat.mcp.deniedServers bars it.'
      : null;
  };
}
