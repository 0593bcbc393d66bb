import {
  installed,
  mapServers,
  objectsOf,
  PLACEHOLDER_KEY,
  START_UP_MS,
  type Driver,
  type Servers,
} from './driver';

export const copilotCli: Driver = {
  id: 'copilot-cli',
  package: '@github/copilot',
  command: [installed(`@github/copilot-linux-${process.arch}/copilot`), '-p', 'hi', '--disable-builtin-mcps'],
  defers: true,
  configure: ({ servers, url, loadAll, trusted }) => ({
    files: {
      '.copilot/mcp-config.json': configOf(servers),
      '.copilot/config.json': { trustedFolders: trusted },
      '.copilot/settings.json': loadAll ? { toolSearch: false } : {},
    },
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_MODEL: 'claude-sonnet-5.5',
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: PLACEHOLDER_KEY,
    },
  }),
  places: { project: (servers) => ({ 'project/.mcp.json': configOf(servers) }) },
  toolsOf: (request) => objectsOf(request.tools),
  belongsTo: (name, server) => name.startsWith(`${server}-`),
  dropsInstructions: true,
};

function configOf(servers: Servers) {
  return {
    mcpServers: mapServers(servers, (server) => ({
      type: 'local',
      ...server,
      tools: ['*'],
      timeout: START_UP_MS,
    })),
  };
}
