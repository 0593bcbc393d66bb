import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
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
    toolOf('look', 100, READS),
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

function userOf(client = 'claude-code') {
  const root = scratchFolder({
    'project/.git/HEAD': '',
    'project/.vscode/mcp.json': { servers: SERVERS },
    'home/.claude.json': { mcpServers: SERVERS },
  });
  const [home, cwd] = [join(root, 'home'), join(root, 'project')];
  const run = (...args: string[]) => runCli(['trim', ...args, '--client', client, '--yes'], { home, cwd });
  return {
    run,
    cwd,
    async plan(...args: string[]) {
      const { code, stdout, stderr } = await run(...args, '--json');
      const plan = JSON.parse(stdout);
      const cut = plan.drop.map(({ server, tool }) => `${server}/${tool}`).sort();
      const warnings = Object.fromEntries(plan.warnings.map((warning) => [warning.code, warning.message]));
      return { ...plan, code, stderr, cut, warnings };
    },
    /** A conversation that began `days` ago and went on until today. */
    talk(project: string, days: number, calls: string[]) {
      const claude = claudeSteps(join(root, project));
      const records = [
        claude.offer(days, OFFERED),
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
    assert.deepEqual((await user.plan('--read-only', 'browser')).cut, [
      'browser/start_trace',
      'browser/stop_trace',
    ]);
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
  });

  it('switches the other tools when one cannot be switched', async () => {
    const user = userOf('vscode');
    const { code, cut, manual, warnings } = await user.plan('--drop', 'browser', '--write');
    assert.deepEqual([code, cut.length, manual], [0, 3, [{ server: 'browser', tool: 'search' }]]);
    assert.match(warnings.cannot_switch, /search of browser/);
    assert.doesNotMatch(readFileSync(join(user.cwd, '.github/agents/trimmed.agent.md'), 'utf8'), /trace/);
  });
});
