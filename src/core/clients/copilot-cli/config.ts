import { join } from 'node:path';
import { stringsOf, valueAt } from '../../../model/json';
import { minimalEnvironment } from '../../base/environment';
import type { Machine } from '../../base/machine';
import type { ConfigReader, Configured, Definition } from '../../config/config-reader';
import { wrappedOrBareServers } from '../../config/definitions';
import { type Dialect, type Transports, usualConnection } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import type { Search } from '../../config/search';
import { limitInField } from '../../config/start-up-limit';
import { BARE, BRACED, bracedSpelling, envRule } from '../../config/variables';
import { pathIn, repositoryLineage } from '../../files/paths';

export const DISABLED_KEY = 'disabledMcpServers';

const TRANSPORTS: Transports = {
  types: { local: 'stdio', stdio: 'stdio', http: 'http', sse: 'sse' },
  bareUrl: null,
};

const DIALECT: Dialect = {
  variables: {
    rules: [envRule(BRACED, 'text'), envRule(BARE, 'text')],
    spelling: { env: bracedSpelling, folder: '.' },
  },
  connection: (fields) => usualConnection(fields, TRANSPORTS),
  inherits: minimalEnvironment,
  startsIn: 'project',
  startUpLimit: limitInField('timeout', 'milliseconds'),
  oauth: { id: 'oauthClientId', scope: 'oauthScopes' },
  isOff: ({ disabled }) => disabled === true,
};

export const config: ConfigReader = {
  paths: /\/(\.copilot\/mcp-config|\.github\/mcp|\.mcp)\.json$/,
  definitionsIn,
  find,
  agents: {
    userFolder: (machine) => join(copilotHome(machine), 'agents'),
    folder: '.github/agents',
    isNested: true,
    names: /\.md$/,
    key: 'mcp-servers',
    dialect: () => DIALECT,
  },
  wrongPlaces: {
    paths: (search) => [
      join(copilotHome(search.machine), 'mcp.json'),
      userSettings(search.machine),
      ...search.inProject('.copilot/mcp-config.json', '.copilot/mcp.json', '.github/mcp-config.json'),
    ],
    instead: '.mcp.json or .github/mcp.json in the project, and from ~/.copilot/mcp-config.json',
  },
};

function definitionsIn(search: Search, file: ConfigFile): Definition[] {
  return wrappedOrBareServers(search, file, DIALECT);
}

export function copilotHome(machine: Machine): string {
  return pathIn(machine, 'COPILOT_HOME') ?? join(machine.home, '.copilot');
}

export function userSettings(machine: Machine): string {
  return join(copilotHome(machine), 'settings.json');
}

export function projectSettingsIn(root: string): { shared: string; local: string } {
  const folder = join(root, '.github', 'copilot');
  return { shared: join(folder, 'settings.json'), local: join(folder, 'settings.local.json') };
}

function find(search: Search): Configured {
  const { machine, folder } = search;
  const home = copilotHome(machine);
  const projects = folder ? repositoryLineage(folder) : [];
  const projectFiles = projects.flatMap((parent) => [
    join(parent, '.github', 'mcp.json'),
    ...(search.mayBorrow([home]) ? [join(parent, '.mcp.json')] : []),
  ]);
  const files = [
    ...search.readAll([join(home, 'mcp-config.json')], 'user'),
    ...search.readAll(projectFiles, 'workspace'),
  ];
  const options = { isSettings: true };
  const settings = search.readAll([join(home, 'config.json'), userSettings(machine)], 'user', options);
  const ofProject = projects
    .slice(0, 1)
    .map(projectSettingsIn)
    .flatMap(({ shared, local }) => [
      ...search.readAll([shared], 'workspace', options),
      ...search.readAll([local], 'local', options),
    ]);
  // The lists add up. One that is left in config.json has no effect.
  const disabled = [...settings.filter(({ path }) => path === userSettings(machine)), ...ofProject].flatMap(
    ({ value }) => stringsOf(valueAt(value, [DISABLED_KEY])),
  );
  return {
    definitions: files.flatMap((file) => definitionsIn(search, file)),
    settings,
    disabledReason: (name) => (disabled.includes(name) ? `It is listed in "${DISABLED_KEY}".` : null),
  };
}
