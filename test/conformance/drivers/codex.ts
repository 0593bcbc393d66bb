import {
  installed,
  objectsOf,
  PLACEHOLDER_KEY,
  START_UP_MS,
  type Driver,
  type RunOptions,
  type Servers,
} from './driver';

export const codex: Driver = {
  id: 'codex',
  package: '@openai/codex',
  command: [process.execPath, installed('@openai/codex/bin/codex.js'), 'exec', '--skip-git-repo-check', 'hi'],
  defers: true,
  configure: (run) => ({
    files: { '.codex/config.toml': configOf(run) },
    env: { MOCK_KEY: PLACEHOLDER_KEY },
  }),
  places: { project: (servers) => ({ 'project/.codex/config.toml': tablesOf(servers) }) },
  toolsOf: (request) => objectsOf(request.tools),
  belongsTo: (name, server) => name === `mcp__${server.replaceAll('-', '_')}`,
  wrapsInstructions: true,
};

function tablesOf(servers: Servers, mayFail = false) {
  const tables = Object.entries(servers).map(
    ([name, { command, args }]) => `
[mcp_servers.${JSON.stringify(name)}]
command = ${JSON.stringify(command)}
args = ${JSON.stringify(args)}
required = ${!mayFail}
startup_timeout_ms = ${START_UP_MS}
`,
  );
  return tables.join('');
}

function configOf({ servers, url, loadAll, mayFail, trusted }: RunOptions) {
  const projects = trusted.map(
    (folder) => `\n[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`,
  );
  // A model that Codex does not know has no tool search.
  return `${loadAll ? 'model = "unlisted-model"' : ''}
model_provider = "mock"
check_for_update_on_startup = false

[analytics]
enabled = false

[feedback]
enabled = false

[features]
api_key_model_discovery = false
plugins = false
remote_plugin = false
apps = false
daemon_auto_start = false
daemon_updates = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
${projects.join('')}${tablesOf(servers, mayFail)}`;
}
