import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { json as readJson } from 'node:stream/consumers';
import { runCli } from '../../support/run-cli';
import { scratchFolder } from '../../support/scratch';
import { configOf, DEAD, EXAMPLE, LISTING, listing, runJson, statusesOf, toolOf } from './setups';

const TOTAL = 'tokens overheadTokens upFront tools share verdict complete approximate';

function assertFields(value: object, names: string) {
  assert.deepEqual(
    names.split(' ').filter((name) => !(name in value)),
    [],
  );
}

describe('mcp-tare', () => {
  it('weighs real servers, and prints every promised field', async () => {
    const { code, json } = await runJson(['--workspace', EXAMPLE, '--yes', '-s', 'memory', '-s', 'notion']);
    const [notion, memory] = json.servers;
    assert.equal(code, 0);
    assert.deepEqual([notion.tokens, memory.tokens, json.total.tokens], [17_161, 900, 18_061]);
    assert.deepEqual(
      [json.version, json.client, json.method, json.encoding, json.window, json.figure, json.budget],
      [1, null, 'generic', 'o200k_base', 200_000, 'loaded', null],
    );
    const file = join(EXAMPLE, '.vscode', 'mcp.json');
    const source = { client: 'vscode', scope: 'workspace', file, line: 10, name: 'memory', status: 'ok' };
    assert.deepEqual(memory.sources, [source]);
    assertFields(json.total, TOTAL);
    assertFields(json.clients[0], `id ${TOTAL}`);
    assertFields(memory, 'id name transport status problem instructionsTokens overheadTokens approximate');
    assertFields(memory.tools[0], 'name tokens descriptionTokens schemaTokens params sent');
    assertFields(json.findings[0], 'rule server tools message saving');
    assert.deepEqual(json.problems, []);
  });

  it('takes the method, window and name for a command after --', async () => {
    const memory = join(EXAMPLE, 'node_modules/@modelcontextprotocol/server-memory/dist/index.js');
    const options = ['--method', 'canonical', '--context', '16k', '-s', 'notes'];
    const { stdout } = await runCli([...options, '--', process.execPath, memory, '--not-ours']);
    assert.match(stdout, /^notes +9 +907 +5\.7% +█+$/m);
    assert.match(stdout, /^Moderate +907 tokens/m);
  });

  it('judges the figure that is asked for, for a client that defers', async () => {
    const { file } = listing([toolOf('search', 'Finds a page. '.repeat(800))]);
    const args = ['--tools-json', file, '--client', 'claude-code', '--budget', '500'];
    const [loaded, upFront] = await Promise.all([runJson(args), runJson([...args, '--figure', 'up-front'])]);
    assert.deepEqual([loaded.json.client, loaded.json.method], ['claude-code', 'client']);
    assert.deepEqual([loaded.code, upFront.code], [1, 0]);
  });

  it('sends headers to --url, and prints none of their values', async () => {
    const server = createServer(async (request, response) => {
      if (request.headers['x-key'] !== 'placeholder: key') return void response.writeHead(401).end();
      if (request.method !== 'POST') return void response.writeHead(405).end();
      const { id, method } = (await readJson(request)) as { id?: number; method: string };
      if (id === undefined) return void response.writeHead(202).end();
      const serverInfo = { name: 'remote', version: '1' };
      const greeting = { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo };
      const result = method === 'initialize' ? greeting : { tools: [toolOf('search')] };
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const url = ['--url', `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`];
    const runs = Promise.all([runJson([...url, '-H', 'X-Key: placeholder: key']), runJson(url)]);
    const [signed, unsigned] = await runs.finally(() => server.close());
    assert.deepEqual(
      [signed.code, signed.json.total.tools, signed.json.servers[0].transport],
      [0, 1, 'http'],
    );
    assert.doesNotMatch(signed.stdout + signed.stderr, /placeholder/);
    assert.deepEqual([unsigned.code, unsigned.json.servers[0].status], [3, 'needs_auth']);
  });

  it('names a missing input, and takes its answer', async () => {
    const { file } = listing();
    const cwd = scratchFolder({
      '.vscode/mcp.json': {
        inputs: [{ id: 'list', type: 'promptString', description: 'The tool list' }],
        servers: { docs: { command: process.execPath, args: [LISTING, '${input:list}'] } },
      },
    });
    const unanswered = await runJson(['-y'], { cwd });
    assert.deepEqual([unanswered.code, statusesOf(unanswered.json)], [3, { docs: 'needs_input' }]);
    assert.match(unanswered.stderr, /--input list=VALUE/);
    assert.equal((await runJson(['-y', '--input', `list=${file}`], { cwd })).json.total.tools, 1);
  });

  it('reports a dead server beside a good one, and lets no gate pass', async () => {
    const args = ['-c', configOf({ docs: listing().entry, dead: DEAD })];
    const [plain, gated] = await Promise.all([runJson(args), runJson([...args, '--budget', '10%'])]);
    assert.deepEqual([plain.code, statusesOf(plain.json)], [0, { docs: 'ok', dead: 'failed' }]);
    assert.deepEqual([gated.code, gated.json.budget], [3, { limit: 20_000, exceeded: false }]);
    assert.match(gated.stderr, /Not weighed: dead/);
  });

  it('holds the heaviest client to the budget under discovery', async () => {
    const heavy = (name: string) => ({
      mcpServers: { [name]: listing([toolOf(name, 'word '.repeat(400))]).entry },
    });
    const home = scratchFolder({ '.cursor/mcp.json': heavy('a'), '.kiro/settings/mcp.json': heavy('b') });
    const { code, stdout } = await runCli(['--budget', '600'], { home });
    assert.equal(code, 0);
    assert.match(stdout, /^Within budget +Cursor, which has the least room/m);
    assert.match(stdout, /^Cursor · model unknown +4\d\d /m);
    assert.match(stdout, /least room, is 1\d\d tokens under/);
  });

  it('never takes a broken config for an empty one', async () => {
    const cwd = scratchFolder({ '.vscode/mcp.json': '{\n  "servers": {\n    "a" {\n' });
    const [table, { json }] = await Promise.all([runCli([], { cwd }), runJson([], { cwd })]);
    assert.equal(table.code, 3);
    assert.match(table.stdout, /mcp\.json:3/);
    assert.doesNotMatch(table.stdout, /No MCP server was found/);
    assert.deepEqual([json.total.complete, json.problems[0].line], [false, 3]);
  });

  it("passes no gate, and shows no client's total, on servers that load only in a dev container", async () => {
    const mcp = { servers: { notes: listing().entry } };
    const cwd = scratchFolder({ '.devcontainer/devcontainer.json': { customizations: { vscode: { mcp } } } });
    const { code, json } = await runJson(['--budget', '1k', '--yes'], { cwd });
    assert.deepEqual([code, statusesOf(json), json.clients], [3, { notes: 'disabled' }, []]);
  });

  it('takes a baseline and -s with an id for each client of what is one row', async () => {
    const [before, after] = [[toolOf('search')], [toolOf('search'), toolOf('fetch')]];
    const cwd = scratchFolder({
      '.mcp.json': { mcpServers: { notes: { ...listing(after).entry, cwd: './' } } },
      'base/notes@vscode.json': before,
      'base/notes@copilot-cli.json': before,
    });
    const grown = await runCli(['--yes', '--baseline', 'base', '--max-growth', '10%'], { cwd });
    assert.equal(grown.code, 1, grown.stdout + grown.stderr);
    const { json } = await runJson(['--yes', '-s', 'notes@vscode'], { cwd });
    assert.deepEqual(statusesOf(json), { notes: 'ok' });
  });

  it('finds nothing in an empty home, which only a gate minds', async () => {
    const [plain, strict] = await Promise.all([runCli([]), runCli(['--strict'])]);
    assert.match(plain.stdout, /No MCP server was found/);
    assert.deepEqual([plain.code, strict.code], [0, 3]);
  });
});

describe('mcp-tare explain', () => {
  it('takes the null device for an empty text', async () => {
    assert.equal((await runJson(['explain', devNull])).json.tokens, 0);
  });

  it('gives a file saved as UTF-16 the count of the same text on standard input', async () => {
    const text = '{ "description": "検索する" }';
    const cwd = scratchFolder({ 'tool.json': Buffer.from(`\ufeff${text}`, 'utf16le') });
    const [piped, file] = await Promise.all([
      runJson(['explain'], { input: text }),
      runJson(['explain', 'tool.json'], { cwd }),
    ]);
    assert.deepEqual(piped.json.characters, { total: 25, ascii: 21, cjk: 4, other: 0 });
    assert.deepEqual(file.json, piped.json);
  });
});
