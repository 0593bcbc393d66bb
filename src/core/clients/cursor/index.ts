import { join } from 'node:path';
import { wholeEnvironment } from '../../base/environment';
import { ANY_TRANSPORT, hasDisabledFlag, usualConnection } from '../../config/dialect';
import { EDITOR_RULES, EDITOR_SPELLING } from '../../config/variables';
import type { Client } from '../kit/client';
import { plainReader } from '../kit/plain-reader';
import { builtOnVscode } from '../vscode/live-tools';
import { request } from './request';

export const cursor: Client = {
  id: 'cursor',
  name: 'Cursor',
  editor: builtOnVscode(/cursor/i),
  request,
  config: plainReader({
    paths: /\/\.cursor\/mcp\.json$/,
    userFiles: ({ machine }) => [join(machine.home, '.cursor', 'mcp.json')],
    projectFiles: ['.cursor/mcp.json'],
    dialect: {
      variables: { rules: EDITOR_RULES, spelling: EDITOR_SPELLING },
      connection(fields) {
        const connection = usualConnection(fields, ANY_TRANSPORT);
        return connection.transport === 'stdio'
          ? { ...connection, envFile: fields.text('envFile') }
          : connection;
      },
      inherits: wholeEnvironment,
      startsIn: 'project',
      oauth: { id: 'auth.CLIENT_ID', secret: 'auth.CLIENT_SECRET', scope: 'auth.scopes' },
      isOff: hasDisabledFlag,
    },
  }),
};
