import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isObject, valueAt } from '../../../model/json';
import type { ConfigContext } from '../../config/entry';
import { appConfig, pathIn, statsOf } from '../../files/paths';
import type { Search } from '../../config/search';
import type { Machine } from '../../base/machine';

const PRODUCTS = ['Code', 'Code - Insiders', 'VSCodium', 'Code - OSS'];

export interface UserFolder {
  /** Holds the `mcp.json` that counts. */
  servers: string;
  /** Holds the `settings.json` that counts. */
  settings: string;
}

/** The user's folders, lowest priority first: the running editor's, else one desktop's and one remote's. */
export function activeUserFolders(search: Search): UserFolder[] {
  const { editor, machine } = search.context;
  if (editor?.client === 'vscode') {
    const folder = editor.profileFolder ?? editor.userFolder;
    const hasOwnSettings = statsOf(join(folder, 'settings.json')) !== undefined;
    return [{ servers: folder, settings: hasOwnSettings ? folder : editor.userFolder }];
  }
  return [desktopFolders(machine), remoteFolders(machine)].flatMap((folders) => {
    const profiles = folders.map((folder) => profileOf(search, folder));
    const inUse =
      profiles.find(({ servers }) => search.firstOf([join(servers, 'mcp.json')])) ??
      profiles.find(({ settings }) => search.firstOf([join(settings, 'settings.json')]));
    return inUse ?? [];
  });
}

/** Where another extension may keep its files, the running editor's place first. */
export function extensionStorage({ editor, machine }: ConfigContext, extensionId: string): string[] {
  const forks = ['Cursor', 'Windsurf'].map((product) => join(appConfig(machine), product, 'User'));
  return [
    ...(editor ? [editor.userFolder] : []),
    ...desktopFolders(machine),
    ...remoteFolders(machine),
    ...forks,
  ].map((folder) => join(folder, 'globalStorage', extensionId));
}

function desktopFolders(machine: Machine): string[] {
  const portable = pathIn(machine, 'VSCODE_PORTABLE');
  if (portable) return [join(portable, 'user-data', 'User')];
  const apps = pathIn(machine, 'VSCODE_APPDATA') ?? appConfig(machine);
  const data = pathIn(machine, 'XDG_DATA_HOME') ?? join(machine.home, '.local', 'share');
  return [...PRODUCTS.map((product) => join(apps, product, 'User')), join(data, 'code-server', 'User')];
}

function remoteFolders(machine: Machine): string[] {
  const moved = pathIn(machine, 'VSCODE_AGENT_FOLDER');
  const servers = moved
    ? [moved]
    : ['.vscode-server', '.vscode-server-insiders'].map((name) => join(machine.home, name));
  return servers.map((folder) => join(folder, 'data', 'User'));
}

/** The editor records which profile each workspace was last opened with. */
function profileOf(search: Search, userFolder: string): UserFolder {
  const record = search.peek(join(userFolder, 'globalStorage', 'storage.json'));
  const workspaces = valueAt(record, ['profileAssociations', 'workspaces']);
  const here = search.folder && uriKey(pathToFileURL(search.folder).href, search.machine);
  const location = Object.entries(isObject(workspaces) ? workspaces : {}).find(
    ([uri]) => uriKey(uri, search.machine) === here,
  )?.[1];
  const profile = [valueAt(record, ['userDataProfiles'])]
    .flat()
    .find((item) => valueAt(item, ['location']) === location);
  const folderFor = (part: string): string =>
    typeof location === 'string' && profile && valueAt(profile, ['useDefaultFlags', part]) !== true
      ? join(userFolder, 'profiles', location)
      : userFolder;
  return { servers: folderFor('mcp'), settings: folderFor('settings') };
}

/** The editor escapes more signs than Node does, and lowers the drive letter. */
function uriKey(uri: string, { platform }: Machine): string {
  const key = uri.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return platform === 'win32' ? key.toLowerCase() : key;
}
