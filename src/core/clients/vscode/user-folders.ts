import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isObject, valueAt } from '../../../model/json';
import type { Machine } from '../../base/machine';
import type { ConfigContext, EditorContext } from '../../config/entry';
import type { Search } from '../../config/search';
import { peek } from '../../config/source';
import { appConfig, isFolder, pathIn, pathsIn, statsOf } from '../../files/paths';

const PRODUCTS = ['Code', 'Code - Insiders', 'VSCodium', 'Code - OSS'];

export interface UserFolder {
  /** Holds the `mcp.json` that counts. */
  servers: string;
  /** Holds the `settings.json` that counts. */
  settings: string;
  /** Holds the `globalStorage` that counts. */
  state: string;
  /** The `User` folder itself. */
  root: string;
}

/** The user's folders, lowest priority first: the running editor's, else one desktop's and one remote's. */
export function activeUserFolders(search: Search): UserFolder[] {
  const { editor, machine } = search.context;
  if (editor?.client === 'vscode') {
    const folder = editor.profileFolder ?? editor.userFolder;
    const hasOwnSettings = statsOf(join(folder, 'settings.json')) !== undefined;
    return [
      {
        servers: folder,
        settings: hasOwnSettings ? folder : editor.userFolder,
        state: editor.stateFolders.profile,
        root: editor.userFolder,
      },
    ];
  }
  const workspace = search.folder && pathToFileURL(search.folder).href;
  return [desktopFolders(machine), remoteFolders(machine)].flatMap((folders) => {
    const profiles = folders.map((folder) => profileOf(folder, workspace, machine));
    const inUse =
      profiles.find(({ servers }) => search.firstOf([join(servers, 'mcp.json')])) ??
      profiles.find(({ settings }) => search.firstOf([join(settings, 'settings.json')])) ??
      profiles.find(({ root }) => isFolder(root));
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

/** The `User` folders that may hold chats: the running editor's, else all the usual ones. */
export function chatUserFolders({ editor, machine }: ConfigContext): string[] {
  if (editor?.client === 'vscode') return [editor.userFolder];
  return [...desktopFolders(machine), ...remoteFolders(machine)];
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

export interface ExtensionFolders {
  globalStorage: string;
  workspaceStorage: string | null;
  workspaceUri: string | null;
}

/** No API names a running editor's `User` folder or its profile. Both are found from an extension's storage. */
export function userFoldersAbove(
  { globalStorage, workspaceStorage, workspaceUri }: ExtensionFolders,
  machine: Machine,
): Pick<EditorContext, 'userFolder' | 'profileFolder' | 'stateFolders'> {
  const owner = dirname(dirname(globalStorage));
  const location = basename(dirname(owner)) === 'profiles' ? basename(owner) : undefined;
  const userFolder = location === undefined ? owner : dirname(dirname(owner));
  const { servers, state } = profileOf(userFolder, workspaceUri, machine, location);
  // While another window has the workspace's folder locked, an extension gets a numbered one beside it.
  const workspace = workspaceStorage && dirname(workspaceStorage).replace(/-\d{1,2}$/, '');
  const stateFolders = { profile: state, workspace };
  return { userFolder, profileFolder: servers === userFolder ? null : servers, stateFolders };
}

/** The editor's databases: the active profile's, then the workspace's if it has been opened. */
export function stateDatabases(search: Search): string[] {
  const { editor, machine } = search.context;
  const [user] = activeUserFolders(search);
  if (!user) return [];
  const here = search.folder && uriKey(pathToFileURL(search.folder).href, machine);
  const isHere = (folder: string): boolean => {
    const uri = valueAt(peek(join(folder, 'workspace.json')), ['folder']);
    return typeof uri === 'string' && uriKey(uri, machine) === here;
  };
  // A folder that was deleted and made again has a second storage, so the one in use is the newest.
  const ageOf = (folder: string): number => -(statsOf(join(folder, 'state.vscdb'))?.mtimeMs ?? 0);
  const workspace =
    editor?.client === 'vscode'
      ? editor.stateFolders.workspace
      : pathsIn(join(user.root, 'workspaceStorage'))
          .filter(isHere)
          .sort((a, b) => ageOf(a) - ageOf(b))[0];
  return [join(user.state, 'globalStorage'), ...(workspace ? [workspace] : [])].map((folder) =>
    join(folder, 'state.vscdb'),
  );
}

/** The editor records which profile each workspace was last opened with. A remote machine has no such record. */
function profileOf(
  userFolder: string,
  workspaceUri: string | null,
  machine: Machine,
  knownLocation?: string,
): UserFolder {
  const record = peek(join(userFolder, 'globalStorage', 'storage.json'));
  const workspaces = valueAt(record, ['profileAssociations', 'workspaces']);
  const here = workspaceUri && uriKey(workspaceUri, machine);
  const location =
    knownLocation ??
    Object.entries(isObject(workspaces) ? workspaces : {}).find(
      ([uri]) => uriKey(uri, machine) === here,
    )?.[1];
  const profile = [valueAt(record, ['userDataProfiles'])]
    .flat()
    .find((item) => valueAt(item, ['location']) === location);
  const folderFor = (part: string): string =>
    typeof location === 'string' &&
    (profile ?? knownLocation) &&
    valueAt(profile, ['useDefaultFlags', part]) !== true
      ? join(userFolder, 'profiles', location)
      : userFolder;
  return {
    servers: folderFor('mcp'),
    settings: folderFor('settings'),
    state: folderFor('globalState'),
    root: userFolder,
  };
}

/** The editor escapes more signs than Node does, and lowers the drive letter. */
export function uriKey(uri: string, { platform }: Machine): string {
  const key = uri.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return platform === 'win32' ? key.toLowerCase() : key;
}
