import { installed, objectsOf, PLACEHOLDER_KEY, START_UP_MS, type Driver } from './driver';

export const claudeCode: Driver = {
  id: 'claude-code',
  package: '@anthropic-ai/claude-code',
  command: [installed(`@anthropic-ai/claude-code-linux-${process.arch}/claude`), '-p', 'hi'],
  defers: true,
  configure: ({ servers, url, loadAll }) => ({
    files: {
      '.claude.json': { mcpServers: servers },
      '.claude/settings.json': { env: loadAll ? { ENABLE_TOOL_SEARCH: 'false' } : {} },
    },
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: PLACEHOLDER_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_ERROR_REPORTING: '1',
      MCP_TIMEOUT: String(START_UP_MS),
      // Without these, the first request leaves before a slow server has answered.
      MCP_CONNECTION_NONBLOCKING: 'false',
      MCP_CONNECT_TIMEOUT_MS: String(START_UP_MS),
    },
  }),
  places: { project: (servers) => ({ 'project/.mcp.json': { mcpServers: servers } }) },
  toolsOf: (request) => objectsOf(request.tools),
  belongsTo: (name, server) => name.startsWith(`mcp__${server}__`),
};
