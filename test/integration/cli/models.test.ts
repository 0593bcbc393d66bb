import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI, runCli } from '../../support/run-cli';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch';
import { listing, runJson, toolOf } from './setups';

describe('mcp-tare, for a model', () => {
  const essay = toolOf('essay', 'words '.repeat(30_000).slice(0, 4_000));
  const tools = Array.from({ length: 30 }, (_, at) => ({ ...essay, name: `essay_${at}` }));
  const [big, other] = [listing(tools), listing([toolOf('search')])];
  const home = scratchFolder({
    '.claude.json': { mcpServers: { big: big.entry } },
    '.gemini/settings.json': { mcpServers: { other: other.entry } },
  });
  const json = async (...args) => (await runJson(args, { home })).json;

  it('moves no figure without --model, and adds each client’s own', async () => {
    const [plain, own] = [
      await json('--client', 'claude-code'),
      await json('--client', 'claude-code', '--model', 'auto'),
    ];
    assert.deepEqual(
      [plain.model, plain.cost, plain.window, plain.total.verdict],
      [null, null, 200_000, 'over_budget'],
    );
    assert.deepEqual(own.model, { id: 'claude-opus-5-6', source: 'default', estimated: true });
    const { tokens, upFront } = own.total;
    assert.deepEqual(plain.clients[0].model, {
      id: 'claude-opus-5-6',
      tokens,
      upFront,
      window: 400_000,
      figure: 'up-front',
      verdict: 'healthy',
    });
    assert.ok(tokens > 1.4 * plain.total.tokens);
    assert.ok(Math.abs(own.cost.cacheWrite - (tokens * 5) / 1e6) < 1e-6);
  });

  it('holds a budget, a diff and a trim to the model’s tokens', async () => {
    const args = ['--client', 'claude-code'];
    const model = [...args, '--model', 'claude-opus-5'];
    const dump = scratchFolder();
    const [plain, counted] = [await json(...args, '--dump', dump), await json(...model)];
    const budget = ['--budget', String(plain.total.tokens)];
    const codeOf = async (...own) => (await runCli(own, { home })).code;
    assert.deepEqual([await codeOf(...args, ...budget), await codeOf(...model, ...budget)], [0, 1]);

    const diff = await json('diff', dump, dump, ...model);
    assert.deepEqual([diff.model.id, diff.before, diff.delta], ['claude-opus-5', counted.total.tokens, 0]);
    const trim = await json('trim', ...model, '--to', budget[1]);
    assert.equal(trim.before, counted.total.tokens);
    assert.ok(trim.drop.length > 0 && trim.after <= plain.total.tokens);
  });

  it('takes the client’s model also for a server or a snapshot that is named', async () => {
    const own = scratchFolder({ '.claude/settings.json': { model: 'claude-sonnet-4-6' } });
    const dump = scratchFolder();
    const basis = ['--client', 'claude-code', '--model', 'Auto'];
    for (const args of [
      ['--dump', dump, ...basis, '--', other.entry.command, ...other.entry.args],
      ['--tools-json', dump, ...basis],
      ['diff', dump, dump, ...basis],
    ]) {
      const { stdout } = await runCli(args.toSpliced(args.indexOf('--client'), 0, '--json'), { home: own });
      assert.deepEqual(JSON.parse(stdout).model, {
        id: 'claude-sonnet-4-6',
        source: 'client',
        estimated: true,
      });
    }
  });

  it('prices a request that a client sends, and holds each client’s own figure to the budget', async () => {
    const [all, heaviest] = [
      await json('--model', 'auto'),
      await json('--model', 'auto', '--client', 'claude-code'),
    ];
    assert.deepEqual(all.cost, heaviest.cost);
    const { stdout } = await runCli(['--model', 'auto', '--figure', 'auto', '--budget', '1%'], { home });
    assert.match(
      stdout.replace(/\s+/g, ' '),
      /Within budget Claude Code, .* the count for Opus 5\.6, up front\./,
    );
  });

  it('puts a broken client before a budget that is kept', async () => {
    const broken = listing([
      { name: 'ship', inputSchema: { type: 'object', properties: { to: { type: 'array' } } } },
    ]);
    const cwd = scratchFolder({ '.vscode/mcp.json': { servers: { ship: broken.entry } } });
    const labels = async (budget) => {
      const { stdout } = await runCli(['--yes', '--budget', budget, '-f', 'markdown'], { home, cwd });
      return stdout.match(/(?<=\*\*)(?:Needs a fix|Light|\w+ budget)/g);
    };
    assert.deepEqual(await labels('50k'), ['Needs a fix', 'Within budget']);
    assert.deepEqual(await labels('1k'), ['Over budget', 'Needs a fix']);
  });

  it('says what grew in the only server', async () => {
    const lists = scratchFolder({ 'tools.json': { tools: [toolOf('search')] } });
    const notes = { ...other.entry, args: [other.entry.args[0], `${lists}/tools.json`] };
    const options = { home: scratchFolder({ '.claude.json': { mcpServers: { notes } } }) };
    await runCli([], options);
    writeFiles(lists, { 'tools.json': { tools: [toolOf('search'), toolOf('fetch')] } });
    assert.match((await runCli([], options)).stdout, /Changed since the last run\n• notes · \+\d+/);
  });

  it('refuses what leaves the basis unclear', async () => {
    for (const [args, cause] of [
      [['--model', 'gpt-5.5', '--encoding', 'cl100k_base'], /cannot be used with/],
      [['--model', 'auto', '--', 'node'], /needs --client/],
      [['--model', 'my model'], /Give auto, or the id of a model/],
    ]) {
      const { code, stderr } = await runCli(args, { home });
      assert.equal(code, 2);
      assert.match(stderr, cause);
    }
  });

  it('leads with each client’s own figure, and judges no sum', async () => {
    const { stdout } = await runCli([], { home });
    assert.match(
      stdout,
      /^As sent by.*\n.*\nClaude Code · Opus 5\.6 +≈\d\d,\d00 +≈\d{3} +[<\d.]+% of 400k +Light\n/,
    );
    assert.match(stdout, /^Gemini CLI · Gemini 3\.1 Pro .* of 1m +Light$/m);
    assert.equal(stdout.match(/At API prices/g).length, 1);
    assert.doesNotMatch(stdout, /Total|of 200k/);
  });

  it('lists a server once when two clients read its file, and says what grew since the last run', async () => {
    const lists = scratchFolder({ 'tools.json': { tools: [toolOf('search')] } });
    const entry = { ...other.entry, args: [other.entry.args[0], `${lists}/tools.json`, '${HOME}', '$HOME'] };
    const options = {
      home: scratchFolder({ '.copilot/settings.json': {} }),
      cwd: scratchFolder({ '.mcp.json': { mcpServers: { notes: entry } } }),
    };
    const text = async () => (await runCli(['--yes'], options)).stdout;
    assert.deepEqual((await text()).match(/^notes\S*/gm), ['notes']);
    assert.equal((await runJson(['--yes'], options)).json.servers.length, 2);

    writeFiles(lists, { 'tools.json': { tools: [toolOf('search'), toolOf('fetch')] } });
    assert.match(await text(), /Changed since the last run\n• notes · \+\d+\n\n/);
    assert.doesNotMatch(await text(), /since the last run/);
  });

  it('audits the client that calls it, or the one that is named', async () => {
    const client = new Client({ name: 'claude-code', version: '1' });
    const server = {
      command: process.execPath,
      args: [CLI, 'serve'],
      cwd: scratchFolder(),
      env: scratchEnvironment(home),
    };
    await client.connect(new StdioClientTransport(server));
    const audit = async (args = {}) =>
      (await client.callTool({ name: 'audit_context_budget', arguments: args })).content[0].text;
    try {
      const text = await audit();
      assert.match(text, /^Light: ≈\d{3} tokens up front .* of a 400k window/);
      assert.match(text, /^big: .*\(~.\.claude\.json:3\)/m);
      assert.doesNotMatch(text, /^other/m);
      const [, command] = /mcp-tare (trim .*) shows the edit/.exec(text);
      assert.equal((await json(...command.replaceAll("'", '').split(' '))).drop.length, 1);

      assert.match(await audit({ client: 'gemini-cli' }), /Gemini 3\.1 Pro[^]*^other: /m);
      assert.match(await audit({ client: 'all' }), /Claude Code · Opus[^]*Gemini CLI · Gemini/);
      assert.match(await audit({ client: 'emacs' }), /There is no client "emacs"\. Use one of: vscode/);
    } finally {
      await client.close();
    }
  });
});
