import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isObject, type Json, stringsOf, valueAt } from '../../../model/json';
import type { Definition } from '../../config/config-reader';
import { serversAt, wrappedOrBareServers } from '../../config/definitions';
import type { Search } from '../../config/search';
import { BRACED, constantRule, envRule } from '../../config/variables';
import { expandHome, isWithin, pathIn } from '../../files/paths';
import { IN_HOME } from './dialect';

/** A plugin's format goes by the first of these manifests that it has. */
const FORMATS = [
  { manifest: '.plugin/plugin.json', rootVariable: 'PLUGIN_ROOT' },
  { manifest: '.claude-plugin/plugin.json', rootVariable: 'CLAUDE_PLUGIN_ROOT' },
  { manifest: 'plugin.json', rootVariable: null },
];

/** The servers of the agent plugins that are installed, or that `chat.pluginLocations` names. */
export function pluginServers(search: Search, locations: Json | undefined): Definition[] {
  const { machine } = search;
  const home =
    pathIn(machine, 'VSCODE_AGENT_PLUGINS') ??
    join(pathIn(machine, 'VSCODE_PORTABLE') ?? join(machine.home, '.vscode'), 'agent-plugins');
  const list = search.read(join(home, 'installed.json'), 'user', { isSettings: true });
  const installed = [valueAt(list?.value, ['installed'])].flat().flatMap((item) => {
    const uri = valueAt(item, ['pluginUri']);
    try {
      return fileURLToPath(typeof uri === 'string' ? uri : '');
    } catch {
      // It is on another machine, or is no address at all.
      return [];
    }
  });
  const named = Object.entries(isObject(locations) ? locations : {}).flatMap(([written, isOn]) => {
    const path = expandHome(written.trim(), machine);
    if (isOn === false || path === '') return [];
    return isAbsolute(path) ? path : search.context.folders.map((folder) => resolve(folder.path, path));
  });
  return [
    ...installed.flatMap((root) => serversOf(search, root)),
    // A workspace's settings can name a plugin too.
    ...named
      .flatMap((root) => serversOf(search, root))
      .map((server) => ({ ...server, chosenByProject: true })),
  ];
}

/** What VS Code knows a plugin by, from one of its files. */
export function pluginUriOf(file: string): string {
  const root = /^\.(claude-)?plugin$/.test(basename(dirname(file))) ? dirname(dirname(file)) : dirname(file);
  return pathToFileURL(root).href;
}

function serversOf(search: Search, root: string): Definition[] {
  const format = FORMATS.find(({ manifest }) => search.firstOf([join(root, manifest)]));
  const manifest = format && search.read(join(root, format.manifest), 'plugin');
  const rules = format?.rootVariable ? [constantRule(format.rootVariable, root)] : [];
  const dialect = {
    ...IN_HOME,
    variables: {
      ...IN_HOME.variables,
      rules: [...rules, ...IN_HOME.variables.rules, envRule(BRACED, 'empty')],
    },
  };
  const declared = valueAt(manifest?.value, ['mcpServers']);
  if (manifest && isObject(declared)) return serversAt(search, manifest, ['mcpServers'], dialect);
  const files = ['.mcp.json', ...stringsOf([declared ?? null].flat())].map((file) => resolve(root, file));
  return search
    .readAll(
      files.filter((file) => isWithin(file, root)),
      'plugin',
    )
    .flatMap((file) => wrappedOrBareServers(search, file, dialect));
}
