// The switches in VS Code's list of servers, its tool picker and its model picker, which are in no config file.
import { join } from 'node:path';
import { type Json, parseOrNull, stringsOf, valueAt } from '../../../model/json';
import type { NamedModel } from '../../../model/settings';
import type { ConfigContext, ConfigFile, StoredSwitches } from '../../config/entry';
import type { Search } from '../../config/search';
import { readDatabase } from '../../files/read-database';
import { announcedNameOf, fullNameOf, labelOf, LONGEST_LABEL, LONGEST_NAME } from './names';
import { pluginUriOf } from './plugins';
import { activeUserFolders, stateDatabases, uriKey } from './user-folders';

const KEYS = ['mcp.enablement', 'chat/selectedTools', 'agentPlugins.enablement'];

const MODEL_KEYS = ['chat.currentLanguageModel.panel', 'chat.cachedLanguageModels.v2'];

const UNSEEN = {
  missing: 'is not on this machine',
  unsupported: 'can be read only with Node 22.13 or later',
  unreadable: 'could not be read',
};

export async function readSwitches(search: Search): Promise<StoredSwitches> {
  const files = stateDatabases(search);
  search.log.databases.push(...files.map((file) => ({ file, keys: KEYS })));
  const [profile = 'missing', workspace = 'missing'] = await Promise.all(
    files.map((file) => readDatabase(file, KEYS)),
  );
  const failure = typeof profile === 'string' ? profile : workspace === 'unreadable' ? workspace : null;
  const [ofProfile, ofWorkspace] = [profile, workspace].map((texts) =>
    failure || typeof texts === 'string' ? [] : texts.map(parseOrNull),
  );
  const enabled = new Map([...pairsOf(ofProfile?.[0]), ...pairsOf(ofWorkspace?.[0])]);
  const plugins = new Map(
    [...pairsOf(ofProfile?.[2]), ...pairsOf(ofWorkspace?.[2])].map(([uri, isOn]) => [
      uriKey(uri, search.machine),
      isOn,
    ]),
  );
  const picker = ofProfile?.[1];
  const [sets, tools] = [
    new Map(pairsOf(valueAt(picker, ['toolSetEntries']))),
    new Map(pairsOf(valueAt(picker, ['toolEntries']))),
  ];
  // Older releases list what is off instead.
  const [offSets, offTools] = ['disabledToolSets', 'disabledTools'].map(
    (key) => new Set(stringsOf(valueAt(picker, [key]))),
  );
  const { editor, folders } = search.context;

  return {
    isOff: ({ file, name }) =>
      enabled.get(serverId(file, name, folders)) === false ||
      (file.scope === 'plugin' && plugins.get(uriKey(pluginUriOf(file.path), search.machine)) === false) ||
      (editor?.servers ?? []).some(
        (own) => own.state === 'disabled' && own.file === file.path && own.name === name,
      ),
    picked({ layers: [layer], name }, snapshot) {
      const id = layer ? serverId(layer.file, name, folders) : '';
      // Releases differ in which name they put into a tool's id, and they number one that is taken.
      const labels = [name, announcedNameOf(snapshot) ?? name].map(labelOf).flatMap(numberedLabels);
      const idsOf = (tool: string): string[] =>
        labels.map((label) => fullNameOf(label, tool).slice(0, LONGEST_NAME));
      if (offSets?.has(id)) return () => false;
      if (sets.get(id) === false) return (tool) => idsOf(tool).some((own) => tools.get(own) === true);
      return (tool) => !offTools?.size || !idsOf(tool).some((own) => offTools.has(own));
    },
    model: await readModel(search),
    unseen:
      failure &&
      `The database in which VS Code keeps its switches ${UNSEEN[failure]}, so ${editor ? 'tools that you unticked in its picker' : 'servers and tools that you switched off there'} count as on.`,
  };
}

/** The choice is shared by all profiles, so it is in the default profile's database. */
async function readModel(search: Search): Promise<NamedModel | null> {
  const [user] = activeUserFolders(search);
  if (!user) return null;
  const file = join(user.root, 'globalStorage', 'state.vscdb');
  search.log.databases.push({ file, keys: MODEL_KEYS });
  const texts = await readDatabase(file, MODEL_KEYS);
  const [id, offered = null] = typeof texts === 'string' ? [] : texts;
  // With `auto`, the service chooses for each request.
  if (!id || /(?:^|\/)auto$/.test(id)) return null;
  const known = [parseOrNull(offered)].flat().find((model) => valueAt(model, ['identifier']) === id);
  const window = Number(valueAt(known, ['metadata', 'maxInputTokens']));
  return window > 0 ? { id, window } : { id };
}

/** What VS Code calls a server in its storage. */
function serverId({ path, scope }: ConfigFile, name: string, folders: ConfigContext['folders']): string {
  const folderOf = (file: string): number => folders.findIndex((folder) => join(folder.path, file) === path);
  if (scope === 'plugin') return `plugin.${pluginUriOf(path)}.${name}`;
  if (path.endsWith('.code-workspace')) return `mcp.config.workspace.${name}`;
  for (const [file, start] of Object.entries(IDS_IN_FOLDER))
    if (folderOf(file) >= 0) return `${start}${folderOf(file)}.${name}`;
  const app = /[\\/]\.?(Claude|cursor|windsurf)[\\/][^\\/]+$/.exec(path)?.[1];
  return app ? `${app === 'Claude' ? 'claude-desktop' : app}.null.${name}` : `mcp.config.usrlocal.${name}`;
}

const IDS_IN_FOLDER = {
  '.vscode/mcp.json': 'mcp.config.ws',
  '.mcp.json': 'workspace-dot-mcp.',
  '.cursor/mcp.json': 'cursor-workspace.',
};

function numberedLabels(label: string): string[] {
  return [label, ...['2', '3'].map((number) => label.slice(0, LONGEST_LABEL - 1) + number)];
}

function pairsOf(value: Json | undefined): [string, boolean][] {
  return (Array.isArray(value) ? value : []).flatMap((pair): [string, boolean][] => {
    const [id, isOn] = Array.isArray(pair) ? pair : [];
    return typeof id === 'string' && typeof isOn === 'boolean' ? [[id, isOn]] : [];
  });
}
