import assert from 'node:assert/strict';
import { CLIENTS } from '../../../src/core/clients/registry';
import { mcpServers, run, VSCODE_USER, World } from './world';

const APPS = {
  linux: 'home/.config',
  darwin: 'home/Library/Application Support',
  win32: 'home/AppData/Roaming',
};
const ROO = 'Code/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json';

const one = (name: string) => mcpServers({ [name]: run(name) });
const toml = (name: string) => `[mcp_servers.${name}]\ncommand = "${name}"\n`;
const opencode = (name: string) => ({ mcp: { [name]: { type: 'local', command: [name] } } });

function everyClient(platform: keyof typeof APPS) {
  const apps = APPS[platform];
  const pick = (linux: string, darwin: string, win32: string) => ({ linux, darwin, win32 })[platform];
  const support = 'system/Library/Application Support';
  return {
    [`${apps}/Code/User/mcp.json`]: { servers: { code: run() } },
    'project/.vscode/mcp.json': { servers: { codeP: run() } },
    'project/.mcp.json': one('shared'),
    'home/.claude.json': { ...one('claude'), projects: { '<root>/project': one('claudeL') } },
    [`${apps}/Claude/claude_desktop_config.json`]: one('desktop'),
    'home/.cursor/mcp.json': one('cursor'),
    'project/.cursor/mcp.json': one('cursorP'),
    [`${pick(apps, 'home/.config', apps)}/devin/mcp_config.json`]: one('devin'),
    'project/.devin/mcp_config.local.json': one('devinP'),
    'home/.gemini/settings.json': one('gemini'),
    'project/.gemini/settings.json': one('geminiP'),
    [`${pick('system/etc/gemini-cli', `${support}/GeminiCli`, 'system/ProgramData/gemini-cli')}/settings.json`]:
      one('geminiS'),
    'home/.codex/config.toml': `${toml('codex')}[projects."<root>/project"]\ntrust_level = "trusted"\n`,
    'project/.codex/config.toml': toml('codexP'),
    [`system/${pick('etc/codex', 'etc/codex', 'ProgramData/OpenAI/Codex')}/config.toml`]: toml('codexS'),
    [pick('home/.config/zed', 'home/.config/zed', `${apps}/Zed`) + '/settings.json']: {
      context_servers: { zed: run() },
    },
    'project/.zed/settings.json': { context_servers: { zedP: run() } },
    'home/.config/opencode/opencode.jsonc': opencode('open'),
    'project/opencode.json': opencode('openP'),
    [`${pick('system/etc', support, 'system/ProgramData')}/opencode/opencode.json`]: opencode('openS'),
    'home/.copilot/mcp-config.json': one('copilot'),
    'project/.github/mcp.json': { copilotP: run() },
    'home/.cline/data/settings/cline_mcp_settings.json': one('cline'),
    [`${apps}/${ROO}`]: one('roo'),
    'project/.roo/mcp.json': one('rooP'),
    'home/.kiro/settings/mcp.json': one('kiro'),
    'project/.kiro/settings/mcp.json': one('kiroP'),
    'home/.continue/config.yaml': 'mcpServers:\n  - name: continue\n    command: run\n',
    'project/.continue/mcpServers/continueP.json': run(),
    'home/.workbuddy/mcp.json': one('buddy'),
  };
}

const EXPECTED = {
  vscode: 'code:user codeP:workspace copilot:user shared:workspace',
  'claude-code': 'claude:user claudeL:local shared:workspace',
  'claude-desktop': 'desktop:user',
  cursor: 'cursor:user cursorP:workspace',
  windsurf: 'devin:user devinP:workspace',
  'gemini-cli': 'gemini:user geminiP:workspace geminiS:managed',
  codex: 'codex:user codexP:workspace codexS:managed',
  zed: 'zed:user zedP:workspace',
  opencode: 'open:user openP:workspace openS:managed',
  'copilot-cli': 'copilot:user copilotP:workspace shared:workspace',
  cline: 'cline:user',
  roo: 'roo:user rooP:workspace',
  kiro: 'kiro:user kiroP:workspace',
  continue: 'continue:user continueP:workspace',
  workbuddy: 'buddy:user',
};

describe('where clients keep their servers', () => {
  for (const platform of ['linux', 'darwin', 'win32'] as const) {
    it(`finds every client's servers on ${platform}`, async () => {
      const found = await new World(everyClient(platform), { platform }).discover();
      const byClient = found.setups
        .filter(({ entries }) => entries.length > 0)
        .map(({ client, entries }) => [
          client,
          entries
            .map(({ name, scope }) => `${name}:${scope}`)
            .sort()
            .join(' '),
        ]);
      assert.deepEqual(Object.fromEntries(byClient), EXPECTED);
      assert.equal(found.said, '');
      for (const { name, scope, state, trust, place } of found.entries) {
        assert.equal(state.status, 'enabled', name);
        assert.equal(trust.userLevel, scope !== 'workspace', name);
        assert.ok(found.watch.files.includes(place.file), name);
      }
    });

    it(`gives each file the same entries when it is named, on ${platform}`, async () => {
      const files = everyClient(platform);
      const world = new World(files, { platform });
      const discovered = await world.discover();
      const named = await world.named(Object.keys(files));
      const facts = ({ entries }: typeof named) =>
        new Map(
          entries.map((entry) => [entry.name, [entry.fingerprint, entry.trust.userLevel, entry.place]]),
        );
      assert.deepEqual(facts(named), facts(discovered));
      for (const { name, client, scope } of named.entries) {
        assert.equal(scope, 'named');
        assert.equal(
          client,
          { shared: 'claude-code', copilot: 'copilot-cli' }[name] ?? discovered.entry(name).client,
        );
      }
    });
  }

  it('finds nothing on an empty machine, and watches where files would appear', async () => {
    const found = await new World({}).discover();
    assert.deepEqual([found.entries, found.problems, found.setups.length], [[], [], CLIENTS.length]);
    for (const file of [
      'project/.claude/settings.local.json',
      'home/.copilot/settings.json',
      `${VSCODE_USER}/mcp.json`,
    ]) {
      assert.ok(found.watched.includes(file), file);
    }
  });

  const moved: [client: string, variable: string, value: string, file: string, content: unknown][] = [
    ['vscode', 'XDG_CONFIG_HOME', 'x', 'x/VSCodium/User/mcp.json', { servers: { s: run() } }],
    ['vscode', 'XDG_DATA_HOME', 'x', 'x/code-server/User/mcp.json', { servers: { s: run() } }],
    ['vscode', 'VSCODE_PORTABLE', 'x', 'x/user-data/User/mcp.json', { servers: { s: run() } }],
    ['vscode', 'VSCODE_APPDATA', 'x', 'x/Code/User/mcp.json', { servers: { s: run() } }],
    ['vscode', 'VSCODE_AGENT_FOLDER', 'x', 'x/data/User/mcp.json', { servers: { s: run() } }],
    ['claude-code', 'CLAUDE_CONFIG_DIR', 'x', 'x/.claude.json', one('s')],
    ['claude-code', 'CLAUDE_CONFIG_DIR', 'x', 'x/.config.json', one('s')],
    ['gemini-cli', 'GEMINI_CLI_HOME', 'x', 'x/.gemini/settings.json', one('s')],
    ['gemini-cli', 'GEMINI_CLI_SYSTEM_SETTINGS_PATH', 'x/a.json', 'x/system-defaults.json', one('s')],
    ['codex', 'CODEX_HOME', 'x', 'x/config.toml', toml('s')],
    ['zed', 'FLATPAK_XDG_CONFIG_HOME', 'x', 'x/zed/settings.json', { context_servers: { s: run() } }],
    ['opencode', 'OPENCODE_CONFIG', 'x/a.json', 'x/a.json', opencode('s')],
    ['opencode', 'OPENCODE_CONFIG_DIR', 'x', 'x/opencode.json', opencode('s')],
    ['copilot-cli', 'COPILOT_HOME', 'x', 'x/mcp-config.json', one('s')],
    ['cline', 'CLINE_MCP_SETTINGS_PATH', 'x/a.json', 'x/a.json', one('s')],
    ['cline', 'CLINE_DATA_DIR', 'x', 'x/settings/cline_mcp_settings.json', one('s')],
    ['cline', 'CLINE_DIR', 'x', 'x/data/settings/cline_mcp_settings.json', one('s')],
    ['continue', 'CONTINUE_GLOBAL_DIR', 'x', 'x/mcpServers/a.json', one('s')],
  ];
  for (const [client, variable, value, file, content] of moved) {
    it(`follows ${variable} to ${file}`, async () => {
      const world = new World({ [file]: content });
      assert.deepEqual((await world.discover(client)).rows, []);
      const found = await world.discover(client, { env: { [variable]: `<root>/${value}` } });
      assert.deepEqual([found.entry().place.file, found.entry().trust.userLevel], [world.path(file), true]);
    });
  }

  it('reads a config that OpenCode is given in a variable', async () => {
    const env = { OPENCODE_CONFIG_CONTENT: JSON.stringify(opencode('s')) };
    const found = await new World({}, { env }).discover('opencode');
    assert.deepEqual([found.stdio().command, found.entry().place.file], ['s', '$OPENCODE_CONFIG_CONTENT']);
    assert.ok(!found.watch.files.includes('$OPENCODE_CONFIG_CONTENT'));
  });

  const successions = {
    'claude-desktop': [
      'home/AppData/Roaming/Claude/claude_desktop_config.json',
      'home/AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json',
      'home/AppData/Local/Claude-Data/claude_abc/claude_desktop_config.json',
    ],
    windsurf: ['home/.codeium/windsurf/mcp_config.json', 'home/AppData/Roaming/devin/mcp_config.json'],
    cline: [
      'home/Documents/Cline/MCP/cline_mcp_settings.json',
      'home/AppData/Roaming/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json',
      'home/.cline/data/settings/cline_mcp_settings.json',
    ],
  };
  for (const [client, oldestFirst] of Object.entries(successions)) {
    it(`passes over the files that ${client} has left behind`, async () => {
      const world = new World({}, { platform: 'win32' });
      for (const file of oldestFirst) {
        world.write({ [file]: one('s') });
        const { entries } = await world.discover(client);
        assert.deepEqual(
          entries.map(({ place }) => place.file),
          [world.path(file)],
        );
      }
    });
  }

  it('does not define servers twice when the home folder is the project', async () => {
    const found = await new World(everyClient('linux'), { folders: ['home'] }).discover();
    assert.deepEqual(
      found.entries.filter(({ trust, state }) => !trust.userLevel || state.status !== 'enabled'),
      [],
    );
  });
});
