import { join } from 'node:path';
import { stringsOf, valueAt } from '../../../model/json';
import { minimalEnvironment } from '../../base/environment';
import type { Machine } from '../../base/machine';
import type { ConfigReader, Configured, Definition } from '../../config/config-reader';
import { wrappedOrBareServers } from '../../config/definitions';
import { type Dialect, type Transports, usualConnection } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import type { Search } from '../../config/search';
import { BARE, BRACED, bracedSpelling, envRule } from '../../config/variables';
import { pathIn, repositoryLineage } from '../../files/paths';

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
};

export const config: ConfigReader = {
  paths: /\/(\.copilot\/mcp-config|\.github\/mcp|\.mcp)\.json$/,
  definitionsIn,
  find,
};

function definitionsIn(search: Search, file: ConfigFile): Definition[] {
  return wrappedOrBareServers(search, file, DIALECT);
}

export function copilotHome(machine: Machine): string {
  return pathIn(machine, 'COPILOT_HOME') ?? join(machine.home, '.copilot');
}

function find(search: Search): Configured {
  const { machine, folder } = search;
  const home = copilotHome(machine);
  const projectFiles = (folder ? repositoryLineage(folder) : []).flatMap((parent) => [
    join(parent, '.github', 'mcp.json'),
    ...(search.mayBorrow([home]) ? [join(parent, '.mcp.json')] : []),
  ]);
  const files = [
    ...search.readAll([join(home, 'mcp-config.json')], 'user'),
    ...search.readAll(projectFiles, 'workspace'),
  ];
  const settings = search.readAll([join(home, 'config.json'), join(home, 'settings.json')], 'user', {
    isSettings: true,
  });
  const disabled = settings.flatMap(({ value }) => stringsOf(valueAt(value, ['disabledMcpServers'])));
  return {
    definitions: files.flatMap((file) => definitionsIn(search, file)),
    settings,
    disabledReason: (name) => (disabled.includes(name) ? 'It is listed in "disabledMcpServers".' : null),
  };
}
