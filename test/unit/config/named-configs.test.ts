import assert from 'node:assert/strict';
import { mcpServers, run, World } from './world';

const url = 'http://127.0.0.1:1/mcp';

describe('named config files', () => {
  const byContent: [client: string, content: unknown][] = [
    ['vscode', { servers: { s: run() } }],
    ['vscode', { mcp: { servers: { s: run() } } }],
    ['claude-code', mcpServers({ s: { url } })],
    ['claude-code', { s: run() }],
    ['gemini-cli', mcpServers({ s: { httpUrl: url } })],
    ['windsurf', mcpServers({ s: { serverUrl: url } })],
    ['zed', { context_servers: { s: run() } }],
    ['opencode', { mcp: { servers: { s: { type: 'local', command: ['run'] } } } }],
    ['claude-desktop', { name: 's', server: { mcp_config: run() } }],
    ['codex', '[mcp_servers.s]\ncommand = "run"'],
    ['continue', 'mcpServers:\n- name: s\n  command: run'],
    ['claude-code', 'mcpServers:\n  s:\n    command: run'],
  ];
  for (const [client, content] of byContent) {
    it(`takes ${JSON.stringify(content)} for ${client}'s`, async () => {
      const found = await new World({ config: content }).named(['config']);
      assert.deepEqual(
        [found.rows, found.entry().client, found.entry().trust.userLevel],
        [['s named enabled'], client, false],
      );
    });
  }

  it("expands every common spelling in a file that could be any client's", async () => {
    const args = ['${workspaceFolder}', '$<workspaceFolder>', '${env:A}', '$<env:A>', '${A}', '${B:-b}'];
    const world = new World(
      { 'x/servers.json': mcpServers({ s: run('run', { args }) }) },
      { env: { A: 'a' } },
    );
    const project = world.path('project');
    assert.deepEqual((await world.named(['x/servers.json'])).stdio().args, [
      project,
      project,
      'a',
      'a',
      'a',
      'b',
    ]);
  });

  it("reads .mcp.json by Claude Code's rules, or by those of the given client", async () => {
    const world = new World({ 'x/.mcp.json': mcpServers({ s: run('${A}') }) }, { env: { A: 'a' } });
    const reading = async (client?: string) => {
      const found = await world.named(['x/.mcp.json'], client);
      assert.equal(found.stdio().cwd, world.path('x'));
      return `${found.entry().client} ${found.stdio().command}`;
    };
    assert.deepEqual(
      [await reading(), await reading('vscode'), await reading('codex')],
      ['claude-code a', 'vscode a', 'codex a'],
    );
  });

  it("reads servers under the wrong key, with the owner's warning", async () => {
    const found = await new World({ '.vscode/mcp.json': mcpServers({ s: run() }) }).named([
      '.vscode/mcp.json',
    ]);
    assert.deepEqual([found.rows, found.entry().client], [['s named enabled'], 'vscode']);
    assert.match(found.said, /^warning .*VS Code ignores "mcpServers"[^\n]*$/);
  });

  it("takes a workspace file's own folders", async () => {
    const workspace = {
      folders: [{ path: 'a' }, { path: 'b', name: 'Bee' }],
      settings: { mcp: { servers: { s: run('${workspaceFolder:Bee}') } } },
    };
    const world = new World({ 'w.code-workspace': workspace });
    assert.equal((await world.named(['w.code-workspace'])).stdio().command, world.path('b'));
  });

  it('counts every file once, and lets none shadow another', async () => {
    const world = new World({
      'a.json': mcpServers({ s: run('a') }),
      'b.json': mcpServers({ s: run('b') }),
      'empty.json': '',
    });
    const found = await world.named(['a.json', 'b.json', 'a.json', 'empty.json']);
    assert.deepEqual([found.rows, found.setups.length], [['s named enabled', 's named enabled'], 1]);
    assert.deepEqual((await world.named([])).setups, []);
  });

  it("brings the client's settings along, but not their faults", async () => {
    const world = new World({
      'project/.mcp.json': mcpServers({ s: run() }),
      'a.json': mcpServers({ s: run() }),
      'project/.claude/settings.local.json': {},
      'home/.claude.json': '{ broken',
    });
    const real = await world.named(['project/.mcp.json']);
    assert.deepEqual([real.settings, real.said], [['project/.claude/settings.local.json'], '']);
    assert.deepEqual((await world.named(['a.json'])).settings, ['a.json']);
    assert.deepEqual((await world.named(['a.json'], 'claude-code')).settings, [
      'project/.claude/settings.local.json',
      'a.json',
    ]);
  });

  const unusable: [content: unknown, message: RegExp][] = [
    [undefined, /a\.json: The file cannot be read: it does not exist/],
    ['{\n"servers": {\n"s" 1}}', /a\.json:3: .*a colon is expected/],
    [[1], /a\.json: The file must hold an object/],
    [{ name: 'package' }, /a\.json: No servers are defined here/],
  ];
  for (const [content, message] of unusable) {
    it(`refuses ${JSON.stringify(content) ?? 'a missing file'}`, async () => {
      const world = new World(content === undefined ? {} : { 'a.json': content });
      await assert.rejects(world.named(['a.json']), { name: 'InputError', message });
    });
  }
});
