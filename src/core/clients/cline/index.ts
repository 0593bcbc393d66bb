import { join } from 'node:path';
import { isObject } from '../../../model/json';
import { hasDisabledFlag, type Transports, usualConnection } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import { minimalEnvironment } from '../../base/environment';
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

const servers = plainReader({
  paths: /\/cline_mcp_settings\.json$/,
  rejects: STRICT_JSON,
  userFiles,
  dialect: {
    variables: { rules: [envRule(ENV_PREFIXED, 'text')], spelling: { env: prefixedSpelling } },
    connection: (fields) =>
      usualConnection(isObject(fields.raw('transport')) ? fields.within('transport') : fields, TRANSPORTS),
    inherits: minimalEnvironment,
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

function settingsOf(search: Search): ConfigFile[] {
  return search.readAll([settingsFile(search.machine)], 'user', {
    rejects: ['comments', 'trailingCommas'],
    isSettings: true,
  });
}

function userFiles({ machine, context }: Search): string[] {
  const named = pathIn(machine, 'CLINE_MCP_SETTINGS_PATH');
  if (named) return [named];
  return [
    ...[dataFolder(machine), ...extensionStorage(context, 'saoudrizwan.claude-dev')].map((folder) =>
      join(folder, 'settings', FILE),
    ),
    join(machine.home, 'Documents', 'Cline', 'MCP', FILE),
  ];
}
