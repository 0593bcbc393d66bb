import { join } from 'node:path';
import { minimalEnvironment } from '../../base/environment';
import type { ConfigReader, Definition } from '../../config/config-reader';
import { onDemand, serversAt } from '../../config/definitions';
import { ANY_TRANSPORT, type Dialect, hasDisabledFlag, usualConnection } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import type { Search } from '../../config/search';
import { BRACED, bracedSpelling, envRule } from '../../config/variables';
import { listFilter } from '../../filters/list-filter';
import { flagInEntry } from '../../filters/server-switch';
import type { Client } from '../kit/client';
import { plainReader } from '../kit/plain-reader';
import { builtOnVscode } from '../vscode/live-tools';

const FILE = '.kiro/settings/mcp.json';

const DIALECT: Dialect = {
  variables: { rules: [envRule(BRACED, 'text', ['env', 'headers'])], spelling: { env: bracedSpelling } },
  connection: (fields) => usualConnection(fields, ANY_TRANSPORT),
  inherits: minimalEnvironment,
  startsIn: 'project',
  isOff: hasDisabledFlag,
};

const servers = plainReader({
  paths: /\/\.kiro\/settings\/mcp\.json$/,
  userFiles: ({ machine }) => [join(machine.home, FILE)],
  projectFiles: [FILE],
  dialect: DIALECT,
});

const config: ConfigReader = {
  ...servers,
  definitionsIn: (search, file) => [...powersIn(search, file), ...servers.definitionsIn(search, file)],
  findOnDemand: (search, { settings }) =>
    settings
      .flatMap((file) => powersIn(search, file))
      .map((server) => onDemand(server, 'Kiro loads its tools only while its power is active')),
  agents: {
    userFolder: ({ home }) => join(home, '.kiro', 'agents'),
    folder: '.kiro/agents',
    names: /\.(json|md)$/,
    key: 'mcpServers',
    dialect: () => DIALECT,
  },
};

/** A power is Kiro's kind of plugin. Installing one writes its servers here. */
function powersIn(search: Search, file: ConfigFile): Definition[] {
  return serversAt(search, file, ['powers', 'mcpServers'], DIALECT);
}

export const kiro: Client = {
  id: 'kiro',
  name: 'Kiro',
  editor: builtOnVscode(/kiro/i),
  config,
  filter: listFilter({ denyKey: 'disabledTools' }),
  switchOf: flagInEntry('disabled'),
};
