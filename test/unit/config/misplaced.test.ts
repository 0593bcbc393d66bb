import assert from 'node:assert/strict';
import { mcpServers, run, World } from './world';

const SERVERS = mcpServers({ s: run() });

describe('servers where their client does not look', () => {
  const files: [client: string, file: string, advice: RegExp, content?: unknown][] = [
    ['claude-code', 'project/.claude/mcp.json', /\.mcp\.json in the project's folder/],
    ['claude-code', 'project/.claude/.mcp.json', /~\/\.claude\.json/, { s: run() }],
    ['claude-code', 'project/.claude.json', /~\/\.claude\.json/],
    ['claude-code', 'project/.claude/settings.json', /~\/\.claude\.json/],
    ['claude-code', 'home/.claude/mcp.json', /~\/\.claude\.json/],
    ['claude-code', 'home/.claude/claude_desktop_config.json', /~\/\.claude\.json/],
    ['copilot-cli', 'home/.copilot/mcp.json', /~\/\.copilot\/mcp-config\.json/],
    ['copilot-cli', 'project/.copilot/mcp-config.json', /\.github\/mcp\.json/],
    ['gemini-cli', 'project/.gemini/mcp.json', /settings\.json/],
    ['codex', 'home/.codex/mcp.json', /config\.toml/],
    ['codex', 'home/.codex/config.toml', /"mcp".*"mcp_servers"/, '[mcp.s]\ncommand = "run"'],
    ['opencode', 'project/.opencode.json', /opencode\.json/, { mcp: { s: { url: 'http://127.0.0.1:9' } } }],
    ['vscode', 'home/.vscode/mcp.json', /Open User Configuration/, { servers: { s: run() } }],
    ['vscode', 'project/.vscode/settings.json', /\.vscode\/mcp\.json/],
    ['vscode', 'project/.vscode/settings.json', /\.vscode\/mcp\.json/, { mcp: { servers: { s: run() } } }],
    ['continue', 'home/.continue/config.json', /the folder mcpServers/],
    ['continue', 'home/.continue/config.yaml', /"mcpServers"/, 'mcp_servers:\n  - name: s\n    command: run'],
  ];
  for (const [client, file, advice, content = SERVERS] of files) {
    it(`${file} is not counted, and gets a warning that says where ${client} looks`, async () => {
      const found = await new World({ [file]: content }).discover();
      const problems = found.problems.map(({ clients, severity }) => [clients, severity]);
      assert.deepEqual([found.rows, problems], [[], [[[client], 'warning']]]);
      assert.match(found.problems[0].message, advice);
      assert.ok(found.watched.includes(file));
    });
  }

  it('faults a plain mcp.json only in a project that is set up for Claude Code', async () => {
    const world = new World({ 'project/mcp.json': SERVERS });
    assert.equal((await world.discover()).said, '');
    world.write({ 'project/.claude/settings.json': {} });
    assert.match((await world.discover()).said, /^warning project\/mcp\.json:\d Claude Code does not load/);
  });

  it('says nothing of a file that hides no server', async () => {
    const found = await new World({
      'project/.mcp.json': SERVERS,
      'project/.claude/mcp.json': SERVERS,
      'project/.gemini/mcp.json': '{ broken',
      'home/.claude/mcp.json': mcpServers({}),
      'home/.copilot/settings.json': { statusLine: run() },
    }).discover();
    assert.equal(found.said, '');
  });
});
