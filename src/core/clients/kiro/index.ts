import { join } from 'node:path';
import { minimalEnvironment } from '../../base/environment';
import { ANY_TRANSPORT, hasDisabledFlag, usualConnection } from '../../config/dialect';
import { BRACED, bracedSpelling, envRule } from '../../config/variables';
import { listFilter } from '../../filters/list-filter';
import { flagInEntry } from '../../filters/server-switch';
import type { Client } from '../kit/client';
import { plainReader } from '../kit/plain-reader';
import { builtOnVscode } from '../vscode/live-tools';

const FILE = '.kiro/settings/mcp.json';

const config = plainReader({
  paths: /\/\.kiro\/settings\/mcp\.json$/,
  userFiles: ({ machine }) => [join(machine.home, FILE)],
  projectFiles: [FILE],
  dialect: {
    variables: { rules: [envRule(BRACED, 'text', ['env', 'headers'])], spelling: { env: bracedSpelling } },
    connection: (fields) => usualConnection(fields, ANY_TRANSPORT),
    inherits: minimalEnvironment,
    startsIn: 'project',
    isOff: hasDisabledFlag,
  },
});

export const kiro: Client = {
  id: 'kiro',
  name: 'Kiro',
  editor: builtOnVscode(/kiro/i),
  config,
  filter: listFilter({ denyKey: 'disabledTools' }),
  switchOf: flagInEntry('disabled'),
};
