import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI, startCli } from '../../support/run-cli';
import { scratchEnvironment, scratchFolder } from '../../support/scratch';
import { assertGone, DEAD, EXAMPLE, hanging, listing, runJson, toolOf } from './setups';

const SELF = { command: process.execPath, args: [CLI, 'serve'] };
const SHAPE = 'ok server tool_count tokens wire_total_tokens tools encoding elapsed_ms version'.split(' ');

describe('mcp-tare serve', () => {
  const many = Array.from({ length: 200 }, (_, index) => toolOf(`tool_${index}`));
  const own = listing([toolOf('essay', 'word '.repeat(1_500)), ...many]);
  const project = listing();
  const home = scratchFolder({ '.cursor/mcp.json': { mcpServers: { own: own.entry, tare: SELF } } });
  const cwd = scratchFolder({ '.vscode/mcp.json': { servers: { project: project.entry } } });
  const client = new Client({ name: 'test', version: '1' });

  before(() => client.connect(new StdioClientTransport({ ...SELF, cwd, env: scratchEnvironment(home) })));
  after(() => client.close());

  async function call(name: string, args: Record<string, unknown> = {}) {
    const { content } = await client.callTool({ name, arguments: args });
    return (content as { text: string }[]).map(({ text }) => text).join('');
  }

  it('lists four tools, and marks the one that runs any command', async () => {
    const { tools } = await client.listTools();
    const names = ['inspect', 'audit_context_budget', 'rank_servers_by_cost', 'explain_token_cost'];
    assert.deepEqual(
      tools.map(({ name }) => name),
      names,
    );
    assert.equal(tools[0]?.annotations?.readOnlyHint, false);
  });

  it('weighs at most 300 tokens on its own counting, and earns no finding', async () => {
    const { json } = await runJson(['--encoding', 'cl100k_base', '--', SELF.command, ...SELF.args]);
    assert.equal(json.total.tools, 4);
    assert.ok(json.total.tokens <= 300, `${json.total.tokens} tokens`);
    assert.deepEqual(json.findings, []);
  });

  it('inspects a real server', async () => {
    const command = [
      process.execPath,
      join(EXAMPLE, 'node_modules/@modelcontextprotocol/server-memory/dist/index.js'),
    ];
    const [text, raw] = await Promise.all([
      call('inspect', { command }),
      runJson(['--method', 'raw', '--', ...command]),
    ]);
    const found = JSON.parse(text);
    assert.deepEqual(Object.keys(found), SHAPE);
    assert.deepEqual(
      [found.ok, found.tool_count, found.tokens, found.encoding],
      [true, 9, 900, 'o200k_base'],
    );
    assert.equal(found.wire_total_tokens, raw.json.total.tokens);
    assert.equal(
      found.tools.reduce((sum: number, { total }: { total: number }) => sum + total, 0),
      900,
    );
  });

  it('takes an empty argument for one that was left out', async () => {
    const { command, args } = listing().entry;
    const text = await call('inspect', { command: [command, ...args], url: '', headers: {}, timeout: null });
    assert.equal(JSON.parse(text).ok, true);
  });

  const FAILURES: [string, Record<string, unknown>, RegExp][] = [
    ['a server that exits', { command: [DEAD.command, ...DEAD.args] }, /7/],
    ['a shell line', { command: ['node --version && node --version'] }, /not found|PATH/],
    ['a command as one string', { command: 'node server.js' }, /argv array/],
    ['no server', {}, /either command or url/],
    ['a URL over stdio', { url: 'http://127.0.0.1/mcp', transport: 'stdio' }, /needs a command/],
  ];
  for (const [name, args, cause] of FAILURES) {
    it(`answers inspect in the same shape for ${name}`, async () => {
      const found = JSON.parse(await call('inspect', args));
      assert.deepEqual(Object.keys(found), [...SHAPE, 'error']);
      assert.deepEqual([found.ok, found.tokens], [false, null]);
      assert.match(found.error, cause);
    });
  }

  it('audits a config that it is in, briefly', async () => {
    const text = await call('audit_context_budget', { window: 32_000, show_tools: true });
    assert.match(text, /^Light: Cursor: .* up front .* of a 32k window/);
    assert.match(text, /^own: [\d,]+ tokens, .*201 tools \(~.\.cursor.mcp\.json:3\): essay 1,5\d\d/m);
    assert.match(text, /^tare: \d+ tokens/m);
    assert.match(text, /Findings, in fix order:\n- own: /);
    assert.ok(text.length < 3_000, text);
    assert.equal(own.starts(), 1);
  });

  it('ranks the servers, a line each', async () => {
    const names = (await call('rank_servers_by_cost')).match(/^\w+(?=:)/gm);
    assert.deepEqual(names, ['own', 'tare', 'project']);
  });

  it("lets no agent approve a project's server by naming its file", async () => {
    for (const tool of ['audit_context_budget', 'rank_servers_by_cost']) {
      assert.match(await call(tool, { config: '.vscode/mcp.json' }), /project: not started, needs approval/);
    }
    assert.equal(project.starts(), 0);
  });

  it("starts the user's own servers from a named file", async () => {
    assert.match(await call('rank_servers_by_cost', { config: '~/.cursor/mcp.json' }), /^own: [\d,]+ tokens/);
  });

  it('explains a text', async () => {
    assert.match(
      await call('explain_token_cost', { text: 'hello world' }),
      /^Tokens: 2 in o200k_base\n.*11 ASCII, 0 CJK/,
    );
  });

  it('ends the server that it is inspecting when its client leaves', async () => {
    const server = hanging();
    const { child, result } = startCli(['serve']);
    const params = { name: 'inspect', arguments: { command: server.command } };
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
    const pid = await server.pid();
    child.stdin.end();
    assert.equal((await result).code, 0);
    assertGone(pid);
  });
});
