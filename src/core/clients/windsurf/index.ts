import { join } from 'node:path';
import { wholeEnvironment } from '../../base/environment';
import { usesField } from '../../config/definitions';
import { ANY_TRANSPORT, hasDisabledFlag, usualConnection } from '../../config/dialect';
import { ENV_PREFIXED, envRule, prefixedSpelling } from '../../config/variables';
import { appConfig, xdgConfig } from '../../files/paths';
import { listFilter } from '../../filters/list-filter';
import { flagInEntry } from '../../filters/server-switch';
import type { Client } from '../kit/client';
import { plainReader } from '../kit/plain-reader';
import { builtOnVscode } from '../vscode/live-tools';

const FILE = 'mcp_config.json';
const CHANNELS = ['windsurf', 'windsurf-next', 'windsurf-insiders'];

const config = plainReader({
  paths: /\/(\.?devin|windsurf[\w-]*)\/mcp_config(\.local)?\.json$/,
  recognizes: (value) => usesField(value, ['serverUrl']),
  // The product is now Devin Desktop, which imports the older files into its own.
  userFiles: ({ machine }) => [
    join(machine.platform === 'win32' ? appConfig(machine) : xdgConfig(machine), 'devin', FILE),
    ...CHANNELS.map((channel) => join(machine.home, '.codeium', channel, FILE)),
  ],
  projectFiles: ['.devin/mcp_config.json', '.devin/mcp_config.local.json'],
  dialect: {
    variables: {
      rules: [
        envRule(ENV_PREFIXED, 'empty'),
        { pattern: /^\$\{file:(.+)\}$/, resolve: (use, path) => use.file(path) },
      ],
      spelling: { env: prefixedSpelling },
    },
    connection: (fields) =>
      usualConnection(fields, {
        ...ANY_TRANSPORT,
        urlKeys: ['serverUrl'],
        typeKey: fields.has('transport') ? 'transport' : 'type',
      }),
    inherits: wholeEnvironment,
    startsIn: 'project',
    isOff: hasDisabledFlag,
  },
});

export const windsurf: Client = {
  id: 'windsurf',
  name: 'Windsurf',
  editor: builtOnVscode(/windsurf|devin/i),
  config,
  // docs.devin.ai/desktop/cascade/mcp, September 2026. No limit is documented for the newer agent.
  toolLimits: [{ most: 100, effect: "Windsurf's Cascade agent takes 100 at most.", severity: 'warning' }],
  filter: listFilter({ denyKey: 'disabledTools' }),
  switchOf: flagInEntry('disabled'),
};
