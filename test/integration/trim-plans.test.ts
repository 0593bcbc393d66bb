import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { serverFixture } from '../support/misbehaving-servers';
import { runCli } from '../support/run-cli';
import { scratchFolder, writeFiles } from '../support/scratch';
import { claudeSteps, linesOf } from '../support/transcripts';

const toolOf = (name: string, words: number, more = {}) => ({
  name,
  description: 'word '.repeat(words),
  inputSchema: { type: 'object' },
  ...more,
});
const READS = { annotations: { readOnlyHint: true } };
const LISTS = {
  docs: [
    toolOf('find_library', 400),
    toolOf('read_docs', 0, { description: 'Call find_library first.' }),
    toolOf('rate', 50),
  ],
  browser: [
    toolOf('search', 900, READS),
    toolOf('start_trace', 300),
    toolOf('stop_trace', 20),
    toolOf('look', 100, { ...READS, description: `Then run start_trace. ${'word '.repeat(100)}` }),
  ],
  idle: [toolOf('ring', 200), toolOf('knock', 100)],
};
const lists = scratchFolder(
  Object.fromEntries(Object.entries(LISTS).map(([name, tools]) => [`${name}.json`, { tools }])),
);
const SERVERS = Object.fromEntries(
  Object.keys(LISTS).map((name) => [
    name,
    { command: process.execPath, args: [serverFixture('listing.mjs'), join(lists, `${name}.json`)] },
  ]),
);
const idOf = (name: string) => `mcp__${name.replace('/', '__')}`;
const OFFERED = Object.entries(LISTS).flatMap(([server, tools]) =>
  tools.map(({ name }) => idOf(`${server}/${name}`)),
);

function userOf(client = 'claude-code', config = 'home/.claude.json') {
  const root = scratchFolder({
    'project/.git/HEAD': '',
    'project/.vscode/mcp.json': { servers: SERVERS },
    'home/.keep': '',
    [config]: { mcpServers: SERVERS },
  });
  const [home, cwd] = [join(root, 'home'), join(root, 'project')];
  const run = (...args: string[]) => runCli(['trim', ...args, '--client', client, '--yes'], { home, cwd });
  return {
    run,
    home,
    cwd,
    async plan(...args: string[]) {
      const { code, stdout, stderr } = await run(...args, '--json');
      const plan = JSON.parse(stdout);
      const cut = plan.drop.map(({ server, tool }) => `${server}/${tool}`).sort();
      const warnings = Object.fromEntries(plan.warnings.map((warning) => [warning.code, warning.message]));
      return { ...plan, code, stderr, cut, warnings };
    },
    /** A conversation that began `days` ago and went on until today. */
    talk(project: string, days: number, calls: string[], offered = OFFERED) {
      const claude = claudeSteps(join(root, project));
      const records = [
        offered.length > 0 ? claude.offer(days, offered) : [],
        claude.answer(days),
        ...calls.map((name) => claude.call(0, idOf(name))),
      ];
      writeFiles(home, { [`.claude/projects/${project}/one.jsonl`]: linesOf(records.flat()) });
    },
  };
}

describe('what mcp-tare trim proposes', () => {
  it('cuts what no project uses, but not what a used tool needs', async () => {
    const user = userOf();
    user.talk('project', 20, ['docs/read_docs', 'browser/start_trace']);
    user.talk('other', 20, ['browser/search']);
    const { code, cut, warnings, written } = await user.plan('--unused', '--write');
    assert.deepEqual([code, written], [0, true]);
    assert.deepEqual(cut, ['browser/look', 'browser/stop_trace', 'docs/rate', 'idle/knock', 'idle/ring']);
    assert.deepEqual(Object.keys(warnings), ['splits_pair', 'empties_server', 'keeps_needed']);
    assert.match(warnings.splits_pair, /start_trace without stop_trace/);
    assert.match(warnings.keeps_needed, /find_library \(for read_docs\)/);
  });

  it('exits 3 and writes nothing without a history', async () => {
    const user = userOf();
    const { code, cut, stderr, warnings } = await user.plan('--unused', '--drop', 'docs/rate', '--write');
    assert.deepEqual([code, cut, existsSync(join(user.cwd, '.claude'))], [3, ['docs/rate'], false]);
    assert.match(stderr, /no history/);
    assert.match(warnings.no_history, /No request of Claude Code is on record in the last 30 days/);
  });

  it('goes ahead with a short history, and says how short', async () => {
    const user = userOf();
    user.talk('project', 2.1, ['browser/search']);
    const { code, cut, warnings } = await user.plan('--unused', '--keep', 'docs');
    assert.deepEqual([code, cut.length], [0, 5]);
    assert.match(
      warnings.little_history,
      /browser and idle there is only 2 days of history, with 2 requests/,
    );
  });

  it("does not judge a project's servers by the history of other projects", async () => {
    const user = userOf('claude-code', 'project/.mcp.json');
    user.talk('other', 20, ['browser/search'], []);
    const { code, cut, warnings } = await user.plan('--unused', '--write');
    assert.deepEqual([code, cut], [3, []]);
    assert.match(warnings.no_history, /from other projects/);
  });

  it('spares a server that is known to be new, and says how long the history is', async () => {
    const user = userOf();
    user.talk(
      'project',
      20.1,
      ['browser/search'],
      OFFERED.filter((name) => !name.includes('idle')),
    );
    const { cut, notes } = await user.plan('--unused');
    assert.deepEqual([cut.length, cut.filter((name) => name.startsWith('idle'))], [6, []]);
    assert.match(notes.join(' '), /goes by 20 days of history, with 2 requests.*too new.*2 tools of idle/);
  });

  it('warns when the history does not show since when a server has been there', async () => {
    const user = userOf();
    user.talk('project', 20.1, ['browser/search'], []);
    assert.match(
      (await user.plan('--unused')).warnings.little_history,
      /20 days.*does not show that .*idle were there/,
    );
  });

  it('calls nothing unused while a transcript cannot be read, and warns of it on the way to a target', async () => {
    const user = userOf();
    user.talk('project', 20, ['browser/search']);
    writeFiles(user.home, { '.claude/projects/project/two.jsonl': linesOf(Array(5).fill({ kind: 'new' })) });
    const unused = await user.plan('--unused');
    assert.deepEqual([unused.code, unused.cut], [3, []]);
    const { code, warnings } = await user.plan('--to', '1k');
    assert.equal(code, 0);
    assert.match(warnings.little_history, /1 transcript file could not be read/);
  });

  it('says what is kept for the sake of another tool when a target is out of reach', async () => {
    const { code, warnings } = await userOf().plan('--to', '100', '--keep', 'docs/read_docs');
    assert.equal(code, 1);
    assert.match(warnings.keeps_needed, /find_library \(for read_docs\)/);
  });

  it('warns when the user drops a tool in use, or restores one without what it needs', async () => {
    const user = userOf();
    user.talk('project', 20, ['docs/read_docs']);
    assert.match((await user.plan('--drop', 'docs', '--write')).warnings.cuts_used, /read_docs \(1 call\)/);
    assert.match(
      (await user.plan('--restore', 'docs/read_docs')).warnings.cuts_needed,
      /read_docs to find_library/,
    );
    const { code, files, switchedOn, manual } = await user.plan('--restore', '*/ring');
    assert.deepEqual([code, files, switchedOn, manual], [0, [], [], []]);
  });

  it('switches off a dropped server whose tools are all filtered already', async () => {
    const user = userOf();
    const deny = ['idle/ring', 'idle/knock'].map(idOf);
    writeFiles(user.cwd, { '.claude/settings.local.json': { permissions: { deny } } });
    const { code, switchedOff } = await user.plan('--drop', 'idle');
    assert.deepEqual([code, switchedOff], [0, ['idle']]);
  });

  it('removes the folders that it made, and no other', async () => {
    const user = userOf('vscode');
    mkdirSync(join(user.cwd, '.github'));
    await user.run('--drop', 'idle/ring', '--write');
    assert.deepEqual(readdirSync(join(user.cwd, '.github')), ['agents']);
    await user.run('--undo', '--write');
    assert.deepEqual(readdirSync(join(user.cwd, '.github')), []);
  });

  it('takes a switch back when the project has no server left', async () => {
    const user = userOf('claude-code', 'project/.mcp.json');
    await user.run('--drop', 'idle', '--write');
    assert.ok(existsSync(join(user.home, '.claude.json')));
    rmSync(join(user.cwd, '.mcp.json'));
    await user.run('--undo', '--write');
    assert.ok(!existsSync(join(user.home, '.claude.json')));
  });

  it('reaches a target by the tools that cost the most per call, and names those in use', async () => {
    const user = userOf();
    user.talk('project', 20, ['browser/start_trace', ...Array(20).fill('browser/search')]);
    const { cut, ranking, warnings } = await user.plan('--to', '1k');
    assert.deepEqual([ranking, cut.length, cut.includes('browser/search')], ['use', 8, false]);
    assert.match(warnings.cuts_used, /start_trace \(1 call\)/);
  });

  it('warns when the user drops what a tool needs', async () => {
    const { cut, warnings } = await userOf().plan('--drop', 'docs/find_library');
    assert.deepEqual(cut, ['docs/find_library']);
    assert.match(warnings.cuts_needed, /read_docs to find_library/);
  });

  it('keeps the read-only tools of a server, and refuses one that marks none', async () => {
    const user = userOf();
    const { cut, warnings } = await user.plan('--read-only', 'browser');
    assert.deepEqual(cut, ['browser/start_trace', 'browser/stop_trace']);
    assert.match(warnings.cuts_needed, /look to start_trace/);
    const { code, stderr } = await user.run('--read-only', 'idle');
    assert.equal(code, 2);
    assert.match(stderr, /idle marks none of its tools as read-only/);
  });

  it('proposes no cut whose rule would take a kept tool along', async () => {
    const servers = ['docs', 'more'].map((name) => ({ name, ...SERVERS.docs, env: { NAME: name } }));
    const home = scratchFolder({ '.continue/config.yaml': JSON.stringify({ mcpServers: servers }) });
    const args = ['trim', '--client', 'continue', '--to', '1', '--keep', 'docs/rate', '--json'];
    const { drop } = JSON.parse((await runCli(args, { home, cwd: home })).stdout);
    assert.deepEqual([...new Set(drop.map(({ tool }) => tool))], ['find_library', 'read_docs']);

    const dropping = ['trim', '--client', 'continue', '--drop', 'more', '--keep', 'docs', '--json'];
    const plan = JSON.parse((await runCli(dropping, { home, cwd: home })).stdout);
    assert.deepEqual(plan.drop, []);
    assert.match(plan.notes.join(), /would also switch off a tool that you keep/);
  });

  it('switches the other tools when one cannot be switched', async () => {
    const user = userOf('vscode');
    const { code, cut, manual, warnings } = await user.plan('--drop', 'browser', '--write');
    assert.deepEqual([code, cut.length, manual], [0, 3, [{ server: 'browser', tool: 'search' }]]);
    assert.match(warnings.cannot_switch, /search of browser/);
    assert.doesNotMatch(readFileSync(join(user.cwd, '.github/agents/trimmed.agent.md'), 'utf8'), /trace/);
  });
});
