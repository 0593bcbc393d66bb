import assert from 'node:assert/strict';
import { join } from 'node:path';
import { USAGE_RULES } from '../../../src/model/finding';
import { scratchFolder, writeFiles } from '../../support/scratch';
import { claudeSteps, linesOf } from '../../support/transcripts';
import { tool } from '../engine/scratch-setup';
import { inUse } from './in-use';

const [SEARCH, FETCH] = ['mcp__notes__search', 'mcp__notes__fetch'];

function start() {
  const own = inUse('claude-code');
  let files = 0;
  const talk = (...steps) => own.write(`.claude/projects/p/${files++}.jsonl`, linesOf(steps.flat()));
  return { ...own, talk, claude: claudeSteps(own.project), elsewhere: claudeSteps(scratchFolder()) };
}
const statesOf = async (reading) => Object.values((await reading).states).join(' ');

describe('what is called unused', () => {
  it('is nothing without history', async () => {
    const { read, configuredSince } = start();
    configuredSince(20);
    const { report, usage, findings } = await read();
    assert.deepEqual([usage.history, report.servers[0].use, findings('unused_server')], [null, null, []]);
  });

  it('takes a week of history since the server was offered', async () => {
    const { talk, claude, read, configuredSince } = start();
    configuredSince(25);
    talk(claude.offer(20, []), claude.answer(20));
    talk(claude.offer(6, [SEARCH, FETCH]), claude.answer(6), claude.answer(0));
    assert.equal(await statesOf(read()), 'unsure unsure');
    talk(claude.offer(8.5, [SEARCH, FETCH]), claude.answer(8.5));
    const { findings } = await read();
    assert.match(
      findings('unused_server')[0].message,
      /in 8 days in all projects, and it was sent with 3 requests/,
    );
    assert.deepEqual(findings('unused_tools'), []);
  });

  it('is not a server that was away for most of the period, nor charged for that time', async () => {
    const { talk, claude, read } = start();
    talk(claude.offer(25, [SEARCH, FETCH]), claude.answer(25));
    for (const days of [20, 10, 2]) talk(claude.offer(days, ['mcp__other__tool']), claude.answer(days));
    talk(claude.offer(0, [SEARCH, FETCH]), claude.answer(0));
    const reading = await read();
    assert.deepEqual([await statesOf(reading), reading.report.servers[0].use.requests], ['unsure unsure', 2]);
  });

  it('is not a tool that is used in another worktree', async () => {
    const { talk, claude, read, project, entry } = start();
    const worktree = scratchFolder();
    writeFiles(project, {
      '.mcp.json': { mcpServers: { db: entry('db', [tool('query')]) } },
      '.git/worktrees/other/gitdir': `${join(worktree, '.git')}\n`,
    });
    talk(claude.offer(20, ['mcp__db__query']), claude.answer(20), claude.answer(0));
    talk(claudeSteps(worktree).call(3, 'mcp__db__query'));
    assert.equal((await read()).states['db/query'], 'used');
  });

  it('goes by the age of the config where the client records no offers', async () => {
    const { talk, claude, read, configuredSince } = start();
    talk(claude.answer(20), claude.answer(9), claude.answer(0));
    const unsure = await read();
    assert.deepEqual([await statesOf(unsure), unsure.report.servers[0].use.requests], ['unsure unsure', 3]);
    configuredSince(10);
    assert.equal(await statesOf(read()), 'unused unused');
  });

  it('is not a tool that came lately, by the transcripts or by the weighings', async () => {
    const offered = start();
    offered.talk(offered.claude.offer(20, [SEARCH]), offered.claude.answer(20));
    offered.talk(offered.claude.offer(1, [SEARCH, FETCH]), offered.claude.answer(1));
    assert.equal(await statesOf(offered.read()), 'unused new');

    const { talk, claude, read, relist } = start();
    talk(claude.call(20, SEARCH), claude.answer(0));
    await read();
    relist({ notes: ['search', 'fetch', 'purge'] });
    const grown = await read();
    assert.equal(await statesOf(grown), 'used unused new');
    assert.deepEqual(grown.findings('unused_tools')[0].drop, ['fetch']);
  });

  it('is judged in all projects for the user’s server, and in its own for a project’s', async () => {
    const { talk, claude, elsewhere, read, project, entry } = start();
    writeFiles(project, { '.mcp.json': { mcpServers: { db: entry('db', [tool('query')]) } } });
    const inSubfolder = claudeSteps(join(project, 'src'));
    talk(inSubfolder.offer(20, [SEARCH, FETCH, 'mcp__db__query']), claude.answer(20), claude.answer(0));
    talk(elsewhere.call(3, SEARCH), elsewhere.call(3, 'mcp__db__query'));
    const here = await read();
    assert.deepEqual(here.states, {
      'notes/search': 'elsewhere',
      'notes/fetch': 'unused',
      'db/query': 'unused',
    });
    const all = await read({ allProjects: true });
    assert.deepEqual([here.requests, all.requests, all.states['notes/search']], [2, 4, 'used']);
  });

  it('is not a server whose other tools were called', async () => {
    const { talk, claude, read } = start();
    talk(claude.offer(20, [SEARCH, FETCH]), claude.call(20, 'mcp__notes__hidden'), claude.answer(0));
    assert.equal(await statesOf(read()), 'unsure unsure');
  });

  for (const [change, respell] of [
    ['its records', (text) => text.replace(/"type":/g, '"kind":')],
    ['its replies', (text) => text.replace(/"type":"assistant"/g, '"type":"turn"')],
    ['its calls', (text) => text.replace(/"tool_use"/g, '"tool_call"')],
  ]) {
    it(`is nothing once the client has changed the format of ${change}`, async () => {
      const { talk, claude, read, write } = start();
      talk(claude.offer(20, [SEARCH, FETCH]), claude.answer(20), claude.answer(1));
      write(
        '.claude/projects/p/new.jsonl',
        respell(linesOf([...claude.offer(0, [SEARCH]), ...claude.call(0, SEARCH)])),
      );
      const reading = await read();
      assert.equal(await statesOf(reading), 'unsure unsure');
      assert.match(reading.usage.troubles.join(), /1 transcript file could not be read\. The format is not/);
    });
  }
});

describe('the cost in use', () => {
  it('adds what was sent, loaded and returned, and prices the cache', async () => {
    const { talk, claude, read } = start();
    talk(
      claude.offer(2, [SEARCH, FETCH]),
      claude.search(2, [SEARCH]),
      claude.call(2, SEARCH, 'word '.repeat(500)),
      claude.answer(2),
    );
    const [plain, { report }] = [await read(), await read({ model: 'claude-opus-5-6' })];
    const [{ use, upFront, cost }] = report.servers;
    const loaded = cost.tools[0].tokens;
    assert.deepEqual([use.requests, use.sentTokens, use.loadedTokens], [3, 3 * upFront, loaded]);
    assert.ok(use.resultTokens > 1.3 * plain.counts['notes/search'][4]);
    const dollars = ((upFront + loaded + use.resultTokens) * 5 + 2 * upFront * 0.2) / 1e6;
    assert.ok(Math.abs(use.dollars - dollars) < 1e-7);
    assert.equal(plain.report.servers[0].use.dollars, null);
  });

  it('charges a project’s server for no other project', async () => {
    const { talk, claude, elsewhere, read, project, entry } = start();
    writeFiles(project, { '.mcp.json': { mcpServers: { db: entry('db', [tool('query')]) } } });
    talk(claude.answer(1));
    talk(elsewhere.answer(1), elsewhere.answer(1));
    const { servers } = (await read({ allProjects: true })).report;
    assert.deepEqual(Object.fromEntries(servers.map(({ id, use }) => [id, use.requests])), {
      db: 1,
      notes: 3,
    });
  });

  it('counts results in the encoding that is chosen', async () => {
    const { talk, claude, read } = start();
    talk(claude.call(1, SEARCH, 'お誕生日おめでとう'));
    const tokensBy = async (encoding) => (await read({ encoding })).counts['notes/search'][4];
    assert.deepEqual([await tokensBy('o200k_base'), await tokensBy('cl100k_base')], [8, 9]);
  });

  it('finds heavy results and a tool that mostly fails, and offers to cut no tool that is used', async () => {
    const { talk, claude, read } = start();
    const fetches = (outcome, times) =>
      Array.from({ length: times }, () => claude.call(1, FETCH, 'No', outcome)).flat();
    talk(
      claude.call(1, SEARCH, 'word '.repeat(4_000)),
      fetches('error', 3),
      fetches('ok', 3),
      fetches('denied', 9),
    );
    const before = await read({ toolLimit: 1 });
    assert.deepEqual([before.findings('heavy_results'), before.findings('failing_tool')], [[], []]);
    assert.deepEqual(before.findings('bloated_tool')[0].drop, []);

    talk(claude.call(1, SEARCH, 'word '.repeat(8_000)), fetches('error', 1));
    const { findings } = await read();
    assert.match(findings('heavy_results')[0].message, /"search" 6,001 in 2 calls/);
    assert.match(findings('failing_tool')[0].message, /"fetch" in 4 of 7 calls/);
  });

  for (const rule of USAGE_RULES)
    it(`switches ${rule} off`, async () => {
      const { talk, claude, read } = start();
      talk(claude.offer(20, [SEARCH, FETCH]), claude.answer(20), claude.answer(0));
      if (rule !== 'unused_server')
        for (const outcome of ['ok', 'ok', 'error', 'error', 'error', 'error'])
          talk(claude.call(1, SEARCH, 'word '.repeat(8_000), outcome));
      const count = async (...disabledRules) => (await read({ disabledRules })).findings(rule).length;
      assert.deepEqual(
        [await count(), await count(rule), await count(`${rule}:notes`), await count(`${rule}:other`)],
        [1, 0, 0, 1],
      );
    });
});
