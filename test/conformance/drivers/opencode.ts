import {
  installed,
  mapServers,
  objectsOf,
  PLACEHOLDER_KEY,
  START_UP_MS,
  type Driver,
  type Servers,
} from './driver';

const $schema = 'https://opencode.ai/config.json';
const SWITCHED_OFF = [
  'AUTOUPDATE',
  'MODELS_FETCH',
  'DEFAULT_PLUGINS',
  'LSP_DOWNLOAD',
  'CLAUDE_CODE',
  'EXTERNAL_SKILLS',
];

export const opencode: Driver = {
  id: 'opencode',
  package: 'opencode-ai',
  command: [installed(`opencode-linux-${process.arch}/bin/opencode`), 'run', '--title', 't', 'hi'],
  defers: false,
  configure: ({ servers, url }) => ({
    files: {
      '.config/opencode/opencode.json': {
        $schema,
        mcp: entriesOf(servers, START_UP_MS),
        autoupdate: false,
        share: 'disabled',
        enabled_providers: ['anthropic'],
        model: 'anthropic/claude-sonnet-4-5',
        provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: PLACEHOLDER_KEY } } },
      },
    },
    env: {
      ...Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
      OPENCODE_PURE: '1',
      npm_config_offline: 'true',
    },
  }),
  places: {
    // OpenCode adds the `$schema` that this file lacks.
    project: (servers) => ({ 'project/opencode.json': { mcp: entriesOf(servers, START_UP_MS) } }),
    nested: (servers) => ({
      'project/.opencode/opencode.json': {
        $schema,
        mcp: { servers: entriesOf(servers, { startup: START_UP_MS }) },
      },
    }),
  },
  toolsOf: (request) => objectsOf(request.tools),
  belongsTo: (name, server) => name.startsWith(`${server}_`),
};

function entriesOf(servers: Servers, timeout: number | { startup: number }) {
  return mapServers(servers, ({ command, args }) => ({
    type: 'local',
    command: [command, ...args],
    timeout,
  }));
}
