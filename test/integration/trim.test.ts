import assert from 'node:assert/strict';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runCli } from '../support/run-cli';
import { scratchFolder } from '../support/scratch';
import { CLIENT_FILES } from '../unit/trim/client-files';

const LISTING = fileURLToPath(new URL('../fixtures/servers/listing.mjs', import.meta.url));

const toolOf = (name: string, words: number) => ({
  name,
  description: 'word '.repeat(words),
  inputSchema: { type: 'object', properties: { id: { type: 'string' } } },
});
const snapshots = scratchFolder({
  'db.json': {
    instructions: 'Ask before writing.',
    tools: [toolOf('query', 900), toolOf('write.all', 600), toolOf('list', 10)],
  },
  'notes.json': {
    instructions: 'Notes are Markdown.',
    tools: [toolOf('add_note', 40), toolOf('find_note', 30)],
  },
});
const SERVERS = ['db', 'notes'].map((name): [string, { command: string; args: string[] }] => [
  name,
  { command: process.execPath, args: [LISTING, join(snapshots, `${name}.json`)] },
]);

function userOf(client: string, [file, textOf] = CLIENT_FILES[client]!) {
  const original = textOf(SERVERS);
  const root = scratchFolder({ 'project/.git/HEAD': '', 'home/.keep': '', [file]: original });
  const run = (...args: string[]) =>
    runCli([...args, '--client', client, '--yes'], { home: join(root, 'home'), cwd: join(root, 'project') });
  async function json(...args: string[]) {
    const { code, stdout, stderr } = await run(...args, '--json');
    assert.equal(code, 0, stderr);
    return JSON.parse(stdout);
  }
  const path = join(root, file);
  return { run, json, path, isUntouched: () => readFileSync(path, 'utf8') === original };
}

const namesOf = (refs: { server: string; tool: string }[]) =>
  refs.map(({ server, tool }) => `${server}/${tool}`);

describe('mcp-tare trim', () => {
  for (const client of Object.keys(CLIENT_FILES)) {
    it(`gives ${client} exactly the figure that it promised`, async () => {
      const user = userOf(client);
      const plan = await user.json('trim', '--drop', 'notes/*', '--drop', 'db/write*', '--write');
      assert.deepEqual(namesOf(plan.drop), ['db/write.all', 'notes/add_note', 'notes/find_note']);
      assert.ok(plan.after < plan.before - 670);
      assert.equal((await user.json()).total.tokens, plan.after);
    });
  }

  it('switches a whole server off, and brings back one tool of it, or all', async () => {
    const user = userOf('codex');
    const { before, switchedOff, warnings } = await user.json('trim', '--drop', 'db', '--write');
    assert.deepEqual(
      [switchedOff, warnings.map(({ code, server }) => [code, server])],
      [['db'], [['empties_server', 'db']]],
    );
    assert.equal((await user.json()).servers.find(({ id }) => id === 'db').status, 'disabled');
    await user.json('trim', '--drop', 'notes', '--write');

    const one = await user.json('trim', '--restore', 'db/list', '--write');
    assert.deepEqual([namesOf(one.restore), one.after], [['db/list'], (await user.json()).total.tokens]);
    assert.equal((await user.json('trim', '--restore', '*', '--write')).after, before);
    assert.ok(user.isUntouched());
  });

  it('undoes its edits, also those for a server that has since been removed', async () => {
    const user = userOf('claude-code');
    await user.json('trim', '--drop', 'db/query', '--drop', 'notes/add_note', '--write');
    writeFileSync(user.path, CLIENT_FILES['claude-code']![1](SERVERS.slice(1)));
    const { stdout, stderr } = await user.run('trim', '--undo', '--write');
    assert.match(stdout, /notes: 1 tool back/);
    assert.match(stderr, /Deleted .*settings\.local\.json\./);
    assert.match((await user.run('trim', '--undo', '--write')).stderr, /There is no edit to make/);
  });

  it('takes its own rules back without a question', async () => {
    const user = userOf('codex');
    const { before } = await user.json('trim', '--drop', 'db', '--keep', '*/list', '--write');
    assert.equal((await user.json('trim', '--restore', '*', '--write')).after, before);
    assert.ok(user.isUntouched());
  });

  it('prints the cuts, what they were ranked by and the diff, and writes nothing unasked', async () => {
    const user = userOf('kiro');
    const { code, stdout, stderr } = await user.run('trim', '--to', '1.2k', '--keep', 'db/query');
    assert.equal(code, 0);
    assert.match(
      stdout,
      /^Kiro: 1,\d+ → 1,\d+ tokens .*\nCut 1 tool\. .*by size alone.*\n\ndb: 2 of 3 tools stay \(-\d+\)\n +-\d+ +db\/write\.all\n/,
    );
    assert.match(stdout, /^\+\t+"disabledTools": \[\n\+\t+"write\.all"/m);
    assert.match(stderr, /Add --write/);
    assert.ok(user.isUntouched());
  });

  it('exits 1 and writes nothing when the target is out of reach', async () => {
    const user = userOf('kiro');
    const { code, stdout, stderr } = await user.run(
      'trim',
      '--to',
      '500',
      '--keep',
      'db/query',
      '--write',
      '--json',
    );
    assert.equal(code, 1);
    assert.equal(JSON.parse(stdout).written, false);
    assert.match(stderr, /500 cannot be reached: what stays takes 9\d\d tokens/);
    assert.ok(user.isUntouched());
  });

  it('refuses a pattern that matches nothing', async () => {
    const user = userOf('kiro');
    const { code, stderr } = await user.run('trim', '--to', '100', '--keep', 'db/qeury', '--write');
    assert.equal(code, 2);
    assert.match(stderr, /--keep db\/qeury matches no tool\. db has query, write\.all and list/);
    assert.ok(user.isUntouched());
  });

  it('refuses a read-only file', async () => {
    const user = userOf('kiro');
    chmodSync(user.path, 0o444);
    const { code, stderr } = await user.run('trim', '--drop', 'db/list', '--write');
    assert.equal(code, 2);
    assert.match(stderr, /mcp\.json is read-only/);
    assert.ok(user.isUntouched());
  });

  it("lifts someone else's rule only when it is named", async () => {
    const [file, textOf] = CLIENT_FILES.codex!;
    const user = userOf('codex', [file, (servers) => `${textOf(servers)}disabled_tools = ["add_note"]\n`]);
    const refused = await user.run('trim', '--restore', 'notes', '--write');
    assert.equal(refused.code, 1);
    assert.ok(user.isUntouched());
    const [, rule = ''] = /--lift '(.*)'/.exec(refused.stderr) ?? [];
    const plan = await user.json('trim', '--restore', 'notes', '--lift', rule, '--write');
    assert.deepEqual([namesOf(plan.restore), plan.written], [['notes/add_note'], true]);
  });

  it('builds on the custom agent that it wrote for VS Code', async () => {
    const user = userOf('vscode', [
      'project/.vscode/mcp.json',
      (servers) => JSON.stringify({ servers: Object.fromEntries(servers) }),
    ]);
    const first = await user.json('trim', '--drop', 'db/query', '--write');
    const second = await user.json('trim', '--drop', 'notes', '--write');
    assert.equal(second.before, first.after);
    assert.deepEqual(namesOf(second.drop), ['notes/add_note', 'notes/find_note']);
    assert.match((await user.run()).stdout, new RegExp(`${second.after} tokens with`));
  });

  it('keeps the servers that -s leaves out in a new agent', async () => {
    const user = userOf('vscode', [
      'project/.vscode/mcp.json',
      (servers) => JSON.stringify({ servers: Object.fromEntries(servers) }),
    ]);
    const { diff } = await user.json('trim', '-s', 'db', '--drop', 'db/query');
    assert.deepEqual(diff.match(/(?<=')(?:db|notes)\/.*(?=')/g), ['notes/*', 'db/write_all', 'db/list']);
  });

  it('says that it deletes the file that it had created', async () => {
    const user = userOf('claude-code');
    await user.json('trim', '--drop', 'db/query', '--write');
    const { stderr } = await user.run('trim', '--restore', 'db', '--write');
    assert.match(stderr, /Deleted .*settings\.local\.json\./);
  });

  it("does not put one client's filter into another's file", async () => {
    const user = userOf('codex', CLIENT_FILES.kiro);
    const { code, stdout } = await user.run('trim', '-c', user.path, '--drop', 'db/query', '--write');
    assert.equal(code, 1);
    assert.match(stdout, /mcp\.json is not a file that Codex CLI reads/);
    assert.ok(user.isUntouched());
  });

  it('gives the list for a client without a filter', async () => {
    const user = userOf('cursor', ['home/.cursor/mcp.json', CLIENT_FILES.kiro![1]]);
    const { code, stdout } = await user.run('trim', '--to', '1k', '--write');
    assert.equal(code, 0);
    assert.match(stdout, /ranked by size alone/);
    assert.match(stdout, /Switch these in Cursor itself:\n {2}db\/query\n/);
    assert.ok(user.isUntouched());
  });
});
