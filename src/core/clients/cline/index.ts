import { join } from 'node:path';
import { isObject } from '../../../model/json';
import { type Connection, hasDisabledFlag, type Transports, usualConnection } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import type { Fields } from '../../config/fields';
import { minimalEnvironment, wholeEnvironment } from '../../base/environment';
import type { Machine } from '../../base/machine';
import { pathIn } from '../../files/paths';
import { plainReader } from '../kit/plain-reader';
import { type Search, STRICT_JSON } from '../../config/search';
import { limitInField } from '../../config/start-up-limit';
import { ENV_PREFIXED, envRule, prefixedSpelling } from '../../config/variables';
import { flagInEntry } from '../../filters/server-switch';
import type { Client } from '../kit/client';
import { extensionStorage } from '../vscode/user-folders';
import { dataFolder, settingsFile } from './files';
import { filter } from './filter';

const FILE = 'cline_mcp_settings.json';
const TRANSPORTS: Transports = {
  types: { stdio: 'stdio', streamableHttp: 'http', sse: 'sse' },
  bareUrl: 'sse',
};

const OLDER_TRANSPORTS: Transports = {
  ...TRANSPORTS,
  types: { ...TRANSPORTS.types, http: 'http' },
  typeKey: 'transportType',
};

const servers = plainReader({
  paths: /\/cline_mcp_settings\.json$/,
  rejects: STRICT_JSON,
  userFiles,
  dialect: {
    variables: { rules: [envRule(ENV_PREFIXED, 'text')], spelling: { env: prefixedSpelling } },
    connection,
    // The CLI passes on everything. Only the editor extension reads the older places, and it passes on little.
    inherits: (machine, { expansion }) =>
      (expansion.definition.file.path === currentFile(machine) ? wholeEnvironment : minimalEnvironment)(
        machine,
      ),
    startsIn: 'home',
    startUpLimit: limitInField('timeout', 'seconds'),
    oauth: { id: 'oauthClient.clientId', secret: 'oauthClient.clientSecret' },
    isOff: hasDisabledFlag,
  },
});

export const cline: Client = {
  id: 'cline',
  name: 'Cline',
  switchOf: flagInEntry('disabled'),
  config: { ...servers, find: (search) => ({ ...servers.find(search), settings: settingsOf(search) }) },
  filter,
};

function connection(fields: Fields): Connection {
  if (isObject(fields.raw('transport'))) return usualConnection(fields.within('transport'), TRANSPORTS);
  const isOlder = !fields.has('type') && fields.has('transportType');
  return usualConnection(fields, isOlder ? OLDER_TRANSPORTS : TRANSPORTS);
}

function currentFile(machine: Machine): string {
  return pathIn(machine, 'CLINE_MCP_SETTINGS_PATH') ?? join(dataFolder(machine), 'settings', FILE);
}

function settingsOf(search: Search): ConfigFile[] {
  return search.readAll([settingsFile(search.machine)], 'user', {
    rejects: ['comments', 'trailingCommas'],
    isSettings: true,
  });
}

function userFiles({ machine, context }: Search): string[] {
  if (pathIn(machine, 'CLINE_MCP_SETTINGS_PATH')) return [currentFile(machine)];
  return [
    currentFile(machine),
    ...extensionStorage(context, 'saoudrizwan.claude-dev').map((folder) => join(folder, 'settings', FILE)),
    join(machine.home, 'Documents', 'Cline', 'MCP', FILE),
  ];
}
