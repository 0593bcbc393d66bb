import { dirname, isAbsolute, join } from 'node:path';
import { valueAt } from '../../../model/json';
import { minimalEnvironment } from '../../base/environment';
import { hasDisabledFlag, type Transports, usualConnection } from '../../config/dialect';
import { type Search, STRICT_JSON } from '../../config/search';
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
  userFiles: (search) =>
    extensionStorage(search.context, 'rooveterinaryinc.roo-cline').map((folder) =>
      join(storageFor(search, folder), 'settings', 'mcp_settings.json'),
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

/** A setting of the editor that holds the usual folder can name another. */
function storageFor(search: Search, usual: string): string {
  const settings = search.glance(join(dirname(dirname(usual)), 'settings.json'));
  const custom = valueAt(settings?.value, ['roo-cline.customStoragePath']);
  return typeof custom === 'string' && isAbsolute(custom) ? custom : usual;
}

export const roo: Client = {
  id: 'roo',
  name: 'Roo Code',
  config,
  filter: listFilter({ denyKey: 'disabledTools' }),
  switchOf: flagInEntry('disabled'),
};
