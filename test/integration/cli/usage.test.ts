import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI, runCli } from '../../support/run-cli';
import { scratchEnvironment, scratchFolder } from '../../support/scratch';
import { skipLoudly } from '../../support/skip-loudly';
import { SQLITE_NODE } from '../../support/state-database';
import { claudeSteps, linesOf } from '../../support/transcripts';
import { DEAD, listing, runJson, toolOf } from './setups';

describe('mcp-tare usage', () => {
  const notes = listing([toolOf('search'), toolOf('fetch')]).entry;
  const cwd = scratchFolder();
  const claude = claudeSteps(cwd);
  const records = [...claude.call(12, 'mcp__notes__search', 'A private remark'), ...claude.answer(1)];
  const newHome = () =>
    scratchFolder({
      '.claude.json': { mcpServers: { notes, dead: DEAD } },
      '.cursor/mcp.json': { mcpServers: { notes } },
      '.claude/projects/p/one.jsonl': linesOf(records),
    });

  it('gives counts as JSON, and null for what is unknown', async () => {
    const { code, json } = await runJson(['usage', '--days', '14'], { home: newHome(), cwd });
    const { 'claude-code': known, cursor } = Object.fromEntries(json.clients.map((own) => [own.id, own]));
    assert.deepEqual([code, json.version, json.days], [0, 1, 14]);
    assert.deepEqual(
      [known.known, known.requests, known.from, known.to],
      [true, 2, records[0].timestamp, records[3].timestamp],
    );
    assert.deepEqual(
      known.servers.map(({ name, calls }) => [name, calls]),
      [
        ['notes', 1],
        ['dead', null],
      ],
    );
    assert.deepEqual(known.servers[0].tools[0], {
      ...{ name: 'search', state: 'used', calls: 1, errors: 0, denied: 0, loads: 0, resultTokens: 3 },
      lastUsed: records[0].timestamp,
    });
    assert.deepEqual([cursor.known, cursor.requests, cursor.servers[0].tools[0].calls], [false, null, null]);
  });

  it('says it in words, with prices and findings', async () => {
    const { stdout } = await runCli(['usage'], { home: newHome(), cwd });
    assert.match(stdout, /^notes +sent with 2 requests, 1 of 2 tools called$/m);
    assert.match(stdout, /At API prices[^]*^notes .*\$0\.\d+$[^]*notes: 1 unused tool[^]*worked out from/m);
    assert.match(stdout, /^Cursor +MCP Tare cannot read its transcripts/m);
    assert.doesNotMatch(stdout, /private/);
  });

  it('refuses a period that is none', async () => {
    const { code, stderr } = await runCli(['usage', '--days', '0']);
    assert.equal(code, 2);
    assert.match(stderr, /whole number of days above 0/);
  });

  it('is the only command that reads transcripts, and an audit tells what it has stored until that is forgotten', async () => {
    const home = newHome();
    const client = new Client({ name: 'claude-code', version: '1' });
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [CLI, 'serve'],
        cwd,
        env: scratchEnvironment(home),
      }),
    );
    const audit = async () =>
      (await client.callTool({ name: 'audit_context_budget', arguments: {} })).content[0].text;
    try {
      await runCli([], { home, cwd });
      assert.match(await audit(), /^Use: unknown/m);
      assert.equal(existsSync(join(home, '.local/state/mcp-tare/usage')), false);
      await runCli(['usage'], { home, cwd });
      assert.match(
        await audit(),
        /^Use: 2 requests in this project.* notes: sent with 2 requests, 1 of 2 tools called/m,
      );
      assert.equal((await runCli(['usage', '--forget'], { home })).code, 0);
      assert.match(await audit(), /^Use: unknown/m);
    } finally {
      await client.close();
    }
  });

  // It stays open with its last changes in the write-ahead log until its input ends, as a running OpenCode does.
  const OPENCODE = `
    const [file, directory] = process.argv.slice(1);
    const database = new (require('node:sqlite').DatabaseSync)(file);
    database.exec(\`PRAGMA journal_mode = WAL;
      CREATE TABLE session (id, directory, time_created, time_updated);
      CREATE TABLE message (id, session_id, time_created, data);
      CREATE TABLE part (id, message_id, data);\`);
    const add = (table, ...values) => database.prepare(\`INSERT INTO \${table} VALUES (\${values.map(() => '?')})\`)
      .run(...values.map((value) => (typeof value === 'object' ? JSON.stringify(value) : value)));
    const now = Date.now();
    for (const [session, created] of [['first', now - 9000], ['fork', now - 1000]]) {
      add('session', session, directory, created, now);
      add('message', session, session, now - 8000, { role: 'assistant', tokens: { output: 5 } });
      add('part', session + 1, session, { type: 'tool', tool: 'notes_search', state: { status: 'completed', output: 'one two' } });
      add('part', session + 2, session, { type: 'tool', tool: 'notes_fetch', state: { status: 'error', error: 'The user rejected permission' } });
      add('part', session + 3, session, '{"type":"to');
    }
    add('message', 'summary', 'first', now - 7000, { role: 'assistant', summary: true });
    add('message', 'failed', 'first', now - 6000, { role: 'assistant', error: {}, tokens: { output: 0 } });
    console.log('ready');
    process.stdin.resume().on('end', () => database.close());`;

  it('reads OpenCode’s database, open or closed, and changes nothing beside it', async function () {
    if (!SQLITE_NODE) skipLoudly(this, 'It needs Node 22.15, or SQLITE_NODE set to one.');
    const command = [notes.command, ...notes.args];
    const home = scratchFolder({
      '.config/opencode/opencode.json': { mcp: { notes: { type: 'local', command } } },
    });
    const folder = join(home, '.local/share/opencode');
    mkdirSync(folder, { recursive: true });
    const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
    const check = async () => {
      const before = contents();
      await runCli(['usage', '--forget'], { home });
      const [client] = (await runJson(['usage'], { home, cwd, node: SQLITE_NODE })).json.clients;
      const counts = client.servers[0].tools.map(({ calls, denied, resultTokens }) => [
        calls,
        denied,
        resultTokens,
      ]);
      assert.deepEqual(
        [client.requests, counts, client.problems],
        [
          1,
          [
            [1, 0, 2],
            [1, 1, 4],
          ],
          [],
        ],
      );
      assert.deepEqual(contents(), before);
    };
    const writer = spawn(SQLITE_NODE, ['-e', OPENCODE, join(folder, 'opencode.db'), cwd]);
    await once(writer.stdout, 'data');
    await check().finally(() => writer.stdin.end());
    await once(writer, 'exit');
    await check();
  });
});
