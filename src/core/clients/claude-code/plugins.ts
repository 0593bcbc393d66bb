import { isAbsolute, join, resolve } from 'node:path';
import { isObject, type Json, valueAt } from '../../../model/json';
import type { Definition } from '../../config/config-reader';
import { serversAt, wrappedOrBareServers } from '../../config/definitions';
import type { Dialect } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import type { VariableRef } from '../../config/expansion';
import { isWithin } from '../../files/paths';
import { clientOnly } from '../../config/rejection';
import type { Search } from '../../config/search';
import { constantRule, folderRule } from '../../config/variables';
import { dialectWith, isUsersOwn } from './dialect';

interface Plugin {
  /** `name@marketplace` */
  id: string;
  root: string;
  data: string;
  settings: readonly ConfigFile[];
}

const SWITCHED_OFF = { code: 'disabled', message: 'Its plugin is not switched on in "enabledPlugins".' };

export function pluginServers(search: Search, folder: string, settings: readonly ConfigFile[]): Definition[] {
  const plugins = valueAt(search.read(join(folder, 'installed_plugins.json'), 'user')?.value, ['plugins']);
  return Object.entries(isObject(plugins) ? plugins : {}).flatMap(([id, installs]) => {
    const install = [installs ?? null].flat().findLast((candidate) => appliesHere(search, candidate));
    const root = valueAt(install, ['installPath']);
    if (typeof root !== 'string' || !isAbsolute(root)) return [];

    const switchIn = ({ value }: ConfigFile): Json | undefined => valueAt(value, ['enabledPlugins', id]);
    const switches = settings.filter((file) => switchIn(file) !== undefined);
    const isOn = (files: ConfigFile[]): boolean => Boolean(files.map(switchIn).at(-1));
    const ownSwitches = switches.filter(isUsersOwn);
    const data = join(folder, 'data', id.replace(/[^\w-]/g, '-'));
    return serversOf(search, { id, root, data, settings }).map((server) => ({
      ...server,
      name: `plugin:${id.replace(/@[^@]*$/, '')}:${server.name}`,
      skipped: isOn(switches) ? undefined : SWITCHED_OFF,
      chosenByProject: isOn(switches) && !isOn(ownSwitches),
      yieldsToTwin: true,
    }));
  });
}

function appliesHere({ folder }: Search, install: Json): boolean {
  const project = valueAt(install, ['projectPath']);
  return typeof project !== 'string' || (folder !== null && isWithin(folder, project));
}

function serversOf(search: Search, plugin: Plugin): Definition[] {
  const manifest = search.read(join(plugin.root, '.claude-plugin', 'plugin.json'), 'plugin');
  const dialect = dialectOf(plugin, manifest);
  const inFile = (path: string): Definition[] => {
    const file = path.endsWith('.json') ? search.read(resolve(plugin.root, path), 'plugin') : null;
    return file ? wrappedOrBareServers(search, file, dialect) : [];
  };
  const declared = valueAt(manifest?.value, ['mcpServers']) ?? [];
  const more = [declared].flat().flatMap((item, index) => {
    if (typeof item === 'string') return inFile(item);
    return manifest
      ? serversAt(search, manifest, Array.isArray(declared) ? ['mcpServers', index] : ['mcpServers'], dialect)
      : [];
  });
  return [...inFile('.mcp.json'), ...more];
}

function dialectOf(plugin: Plugin, manifest: ConfigFile | null): Dialect {
  const env = { CLAUDE_PLUGIN_ROOT: plugin.root, CLAUDE_PLUGIN_DATA: plugin.data };
  const option = (use: VariableRef, key: string): string => {
    const optionIn = (file?: ConfigFile): Json | undefined =>
      valueAt(file?.value, ['pluginConfigs', plugin.id, 'options', key]);
    const file = plugin.settings.findLast((candidate) => optionIn(candidate) !== undefined);
    const value = optionIn(file) ?? valueAt(manifest?.value, ['userConfig', key, 'default']);
    if (value === undefined || typeof value === 'object') {
      throw clientOnly(`The plugin option "${key}" is unset, or is kept in Claude Code's keychain.`);
    }
    if (file && !isUsersOwn(file)) use.expansion.usesProject = true;
    return use.secret(String(value));
  };
  return dialectWith(plugin.settings, {
    rules: [
      ...Object.entries(env).map(([name, value]) => constantRule(name, value)),
      folderRule('CLAUDE_PROJECT_DIR'),
      { pattern: /^\$\{user_config\.(.+)\}$/, resolve: option },
    ],
    env,
  });
}
