import {
  installed,
  mapServers,
  objectsOf,
  PLACEHOLDER_KEY,
  START_UP_MS,
  type Driver,
  type Servers,
} from './driver';

export const geminiCli: Driver = {
  id: 'gemini-cli',
  package: '@google/gemini-cli',
  // A named model spares the routing request.
  command: [
    process.execPath,
    installed('@google/gemini-cli/bundle/gemini.js'),
    '-m',
    'gemini-2.5-pro',
    // With nobody there to approve a call, tools are sent only in this mode. The mock calls only made-up ones.
    '--approval-mode=yolo',
    '-p',
    'hi',
  ],
  defers: false,
  configure: ({ servers, url }) => ({
    files: {
      '.gemini/settings.json': {
        mcpServers: entriesOf(servers),
        security: { auth: { selectedType: 'gemini-api-key' } },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
      },
    },
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: PLACEHOLDER_KEY, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
  }),
  places: {
    project: (servers) => ({ 'project/.gemini/settings.json': { mcpServers: entriesOf(servers) } }),
    extension: (servers) => ({
      '.gemini/extensions/depot/gemini-extension.json': {
        name: 'depot',
        version: '1.0.0',
        mcpServers: entriesOf(servers),
      },
    }),
  },
  toolsOf: (request) => objectsOf(request.tools).flatMap((group) => objectsOf(group.functionDeclarations)),
  belongsTo: (name, server) => name.startsWith(`mcp_${server}_`),
};

function entriesOf(servers: Servers) {
  return mapServers(servers, (server) => ({ ...server, timeout: START_UP_MS }));
}
