import { join } from 'node:path';
import { minimalEnvironment } from '../../base/environment';
import { hasDisabledFlag, type Transports, usualConnection } from '../../config/dialect';
import { STRICT_JSON } from '../../config/search';
import { ENV_PREFIXED, envRule, folderRule, prefixedSpelling } from '../../config/variables';
import { listFilter } from '../../filters/list-filter';
import { flagInEntry } from '../../filters/server-switch';
import type { Client } from '../kit/client';
import { plainReader } from '../kit/plain-reader';
import { extensionStorage } from '../vscode/user-folders';

const TRANSPORTS: Transports = {
  types: { stdio: 'stdio', 'streamable-http': 'http', sse: 'sse' },
  bareUrl: null,
};

const config = plainReader({
  paths: /\/(\.roo\/mcp|mcp_settings)\.json$/,
  rejects: STRICT_JSON,
  userFiles: ({ context }) =>
    extensionStorage(context, 'rooveterinaryinc.roo-cline').map((folder) =>
      join(folder, 'settings', 'mcp_settings.json'),
    ),
  projectFiles: ['.roo/mcp.json'],
  dialect: {
    variables: {
      rules: [envRule(ENV_PREFIXED, 'text'), folderRule('workspaceFolder')],
      spelling: { env: prefixedSpelling, folder: '${workspaceFolder}' },
    },
    connection: (fields) => usualConnection(fields, TRANSPORTS),
    inherits: minimalEnvironment,
    startsIn: 'project',
    isOff: hasDisabledFlag,
  },
});

export const roo: Client = {
  id: 'roo',
  name: 'Roo Code',
  config,
  filter: listFilter({ denyKey: 'disabledTools' }),
  switchOf: flagInEntry('disabled'),
};
