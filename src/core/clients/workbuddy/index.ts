import { join } from 'node:path';
import { ANY_TRANSPORT, hasDisabledFlag, usualConnection } from '../../config/dialect';
import { minimalEnvironment } from '../../base/environment';
import { plainReader } from '../kit/plain-reader';
import { NO_VARIABLES } from '../../config/variables';
import type { Client } from '../kit/client';

export const workbuddy: Client = {
  id: 'workbuddy',
  name: 'WorkBuddy',
  config: plainReader({
    paths: /\/\.workbuddy\/mcp\.json$/,
    userFiles: ({ machine }) => [join(machine.home, '.workbuddy', 'mcp.json')],
    dialect: {
      variables: NO_VARIABLES,
      connection: (fields) => usualConnection(fields, ANY_TRANSPORT),
      inherits: minimalEnvironment,
      startsIn: 'home',
      isOff: hasDisabledFlag,
    },
  }),
};
