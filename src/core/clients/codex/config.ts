import { dirname, join } from 'node:path';
import { isObject, valueAt } from '../../../model/json';
import type { Machine } from '../../base/machine';
import type { ConfigReader, Configured, Definition } from '../../config/config-reader';
import { serversAt } from '../../config/definitions';
import type { ConfigFile } from '../../config/entry';
import { pathIn, pathKey, realPath, repositoryLineage, systemFolder } from '../../files/paths';
import { mergeDeep } from '../../config/precedence';
import type { Search } from '../../config/search';
import { DIALECT } from './dialect';

const SYSTEM = { linux: 'etc/codex', darwin: 'etc/codex', win32: 'ProgramData/OpenAI/Codex' };
const UNTRUSTED = {
  code: 'untrusted_project',
  message:
    'Codex reads this file only in a project that it trusts. Trust it in Codex, or name the file with -c.',
};

export const config: ConfigReader = {
  paths: /\.toml$/,
  recognizes: (value) => isObject(valueAt(value, ['mcp_servers'])),
  definitionsIn,
  find,
  wrongPlaces: {
    paths: (search) =>
      [codexHome(search.machine), ...search.inProject('.codex')].flatMap((folder) =>
        ['mcp.json', 'config.json'].map((name) => join(folder, name)),
      ),
    instead: 'the [mcp_servers.NAME] tables in the config.toml beside it',
  },
};

function definitionsIn(search: Search, file: ConfigFile): Definition[] {
  return serversAt(search, file, ['mcp_servers'], DIALECT);
}

function find(search: Search): Configured {
  const { machine, folder } = search;
  const system = systemFolder(machine, SYSTEM);
  const home = codexHome(machine);
  const projects = folder ? repositoryLineage(folder) : [];

  const own = [
    ...search.readAll([join(system, 'config.toml')], 'managed'),
    ...search.readAll([join(home, 'config.toml')], 'user'),
  ];
  const ofProject = search.readAll(
    projects.map((parent) => join(parent, '.codex', 'config.toml')),
    'workspace',
  );
  const managed = search.readAll(
    [join(machine.platform === 'win32' ? home : system, 'managed_config.toml')],
    'managed',
  );

  const untrusted = ofProject.filter(
    // Trust is each user's own matter.
    ({ path }) =>
      !search.context.sharedOnly &&
      !isTrusted(search, own, [dirname(dirname(path)), ...projects.slice(0, 1)]),
  );
  const files = [...own, ...ofProject, ...managed];
  return {
    definitions: files.flatMap((file) =>
      definitionsIn(search, file).map((definition) =>
        untrusted.includes(file) ? { ...definition, skipped: UNTRUSTED } : definition,
      ),
    ),
    settings: files.filter((file) => !untrusted.includes(file)),
    merging: {
      merge: mergeDeep,
      harmless: [
        'enabled_tools',
        'disabled_tools',
        'tools',
        'startup_timeout_sec',
        'startup_timeout_ms',
        'tool_timeout_sec',
      ],
    },
  };
}

/** The first of `folders` that has a trust level decides. */
function isTrusted({ machine }: Search, files: readonly ConfigFile[], folders: readonly string[]): boolean {
  const levels = new Map(
    files.flatMap(({ value }) => {
      const projects = valueAt(value, ['projects']);
      return Object.entries(isObject(projects) ? projects : {}).map(
        ([path, project]) => [pathKey(path, machine), valueAt(project, ['trust_level'])] as const,
      );
    }),
  );
  const keys = folders
    .flatMap((folder) => [folder, realPath(folder)])
    .map((folder) => pathKey(folder, machine));
  return keys.map((key) => levels.get(key)).find(Boolean) === 'trusted';
}

export function codexHome(machine: Machine): string {
  return pathIn(machine, 'CODEX_HOME') ?? join(machine.home, '.codex');
}
