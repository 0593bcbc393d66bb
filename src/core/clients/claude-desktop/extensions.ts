import { basename, dirname, isAbsolute, join } from 'node:path';
import { isObject, type Json, valueAt } from '../../../model/json';
import type { Definition } from '../../config/config-reader';
import { definitionsOf } from '../../config/definitions';
import type { Connection, Dialect } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import { minimalEnvironment } from '../../base/environment';
import type { Fields } from '../../config/fields';
import { clientOnly, Rejection } from '../../config/rejection';
import type { Search } from '../../config/search';
import { constantRule, SEPARATOR_RULE } from '../../config/variables';
import { statsOf } from '../../files/paths';

const OPTION = /^\$\{user_config\.([^}]+)\}$/;
const LAUNCH = ['server', 'mcp_config'];
const SWITCHED_OFF = { code: 'disabled', message: 'The extension is switched off in Claude Desktop.' };

export function findExtensions(search: Search, data: string): Definition[] {
  const manifests = search
    .list(join(data, 'Claude Extensions'))
    .map((folder) => join(folder, 'manifest.json'));
  return search.readAll(manifests, 'plugin').flatMap((manifest) => extensionServers(search, manifest));
}

export function isManifest(value: Json): boolean {
  return hasLaunch(value) || valueAt(value, ['server', 'type']) === 'uv';
}

function hasLaunch(value: Json): boolean {
  return isObject(valueAt(value, LAUNCH));
}

export function extensionServers(search: Search, manifest: ConfigFile): Definition[] {
  if (!isManifest(manifest.value)) return [];
  const root = dirname(manifest.path);
  const id = basename(root);
  const settingsPath = join(dirname(dirname(root)), 'Claude Extensions Settings', `${id}.json`);
  const settings = search.read(settingsPath, 'user', { isSettings: true })?.value;
  const name = valueAt(manifest.value, ['display_name']) ?? valueAt(manifest.value, ['name']);
  const dialect = dialectOf(search, manifest, valueAt(settings, ['userConfig']));
  return definitionsOf(
    search,
    manifest,
    [
      {
        name: typeof name === 'string' ? name : id,
        keyPath: hasLaunch(manifest.value) ? LAUNCH : ['server'],
      },
    ],
    dialect,
  ).map((server) => ({
    ...server,
    key: manifest.path,
    skipped: valueAt(settings, ['isEnabled']) === false ? SWITCHED_OFF : undefined,
  }));
}

function isRelativePath(word: string): boolean {
  return /^[^~].*[\\/]/.test(word) && !isAbsolute(word);
}

function dialectOf({ machine }: Search, manifest: ConfigFile, chosen: Json | undefined): Dialect {
  const { home, platform } = machine;
  const folders = {
    HOME: home,
    DESKTOP: join(home, 'Desktop'),
    DOCUMENTS: join(home, 'Documents'),
    DOWNLOADS: join(home, 'Downloads'),
  };
  const root = dirname(manifest.path);
  const declared = valueAt(manifest.value, ['user_config']);

  /** Several values for an option that takes a list, and none for one that is unset. */
  const valuesOf = (key: string): string[] =>
    [valueAt(chosen, [key]) ?? valueAt(declared, [key, 'default']) ?? []]
      .flat()
      .filter((value) => typeof value !== 'object')
      .map((value) => {
        if (String(value).startsWith('__encrypted__:')) {
          throw clientOnly(
            `Claude Desktop keeps the option "${key}" encrypted. To weigh it, give its command to the CLI.`,
          );
        }
        return String(value).replace(
          /\$\{(HOME|DESKTOP|DOCUMENTS|DOWNLOADS)\}/g,
          (_, name: keyof typeof folders) => folders[name],
        );
      });

  function connection(fields: Fields): Connection {
    for (const key of Object.keys(isObject(declared) ? declared : {})) {
      if (valueAt(declared, [key, 'required']) === true && !valuesOf(key).some(Boolean)) {
        throw new Rejection(
          'disabled',
          `Claude Desktop skips it until its option "${key}" is set.`,
          'disabled',
        );
      }
    }
    if (!hasLaunch(manifest.value)) {
      throw clientOnly(
        'Claude Desktop installs and starts this extension itself, with uv. To weigh it, give its command to the CLI.',
      );
    }
    const override = fields.within('platform_overrides').within(platform);
    const holderOf = (key: string): Fields => (override.has(key) ? override : fields);
    const args = holderOf('args')
      .list('args')
      .flatMap((arg, index) => {
        const written = holderOf('args').within('args').raw(index);
        const values = valuesOf((typeof written === 'string' && OPTION.exec(written)?.[1]) || '');
        return values.length > 1 ? values : [arg];
      });
    const command = holderOf('command').text('command') ?? '';
    // The format's own examples give paths from the extension's folder.
    const isBundled = isRelativePath(command);
    const usesBundle = isBundled || args.some((arg) => isRelativePath(arg) && statsOf(join(root, arg)));
    return {
      transport: 'stdio',
      command: isBundled ? join(root, command) : command,
      args,
      env: holderOf('env').map('env'),
      cwd: usesBundle ? root : null,
    };
  }

  return {
    variables: {
      rules: [
        ...Object.entries({ ...folders, __dirname: root }).map(([name, path]) => constantRule(name, path)),
        SEPARATOR_RULE,
        {
          pattern: OPTION,
          resolve(use, key) {
            const values = valuesOf(key);
            if (valueAt(declared, [key, 'sensitive']) === true)
              use.expansion.secrets.push(...values.map((password) => ({ password })));
            return values.length > 0 ? values.join(',') : use.token;
          },
        },
      ],
    },
    connection,
    inherits: minimalEnvironment,
    startsIn: 'home',
  };
}
