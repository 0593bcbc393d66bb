import assert from 'node:assert/strict';
import { writeFiles } from '../../support/scratch';
import { reportOf, rowsOf, scratchSetup, statusesOf, tool, weighed } from './scratch-setup';

describe("a report's rows", () => {
  let setup;
  const inVsCode = (servers) => writeFiles(setup.project, { '.vscode/mcp.json': { servers } });
  const inCursor = (mcpServers) => writeFiles(setup.home, { '.cursor/mcp.json': { mcpServers } });

  beforeEach(() => {
    setup = scratchSetup();
  });

  it('show one server in two clients as one row, started once', async () => {
    inVsCode({ notes: setup.entry('notes') });
    inCursor({ 'my-notes': setup.entry('notes') });
    const { servers, clients, total } = await reportOf(weighed(setup.open()));
    assert.deepEqual(
      servers.map(({ sources }) => sources.map(({ client }) => client).sort()),
      [['cursor', 'vscode']],
    );
    assert.deepEqual([setup.starts(), total.tools, clients.map(({ tools }) => tools)], [1, 1, [1, 1]]);
  });

  it('join an entry that names its folder to those that start there anyway, and to no others', async () => {
    const inFolder = (cwd) => ({ '.mcp.json': { mcpServers: { notes: { ...setup.entry('notes'), cwd } } } });
    writeFiles(setup.project, inFolder('./'));
    assert.deepEqual([await statusesOf(weighed(setup.open())), setup.starts()], [{ notes: 'ok' }, 1]);
    // Only Copilot CLI obeys the field in this file.
    writeFiles(setup.project, inFolder('docs'));
    assert.equal((await rowsOf(setup.open())).length, 2);
  });

  it("list an agent's server, and neither start it nor doubt the total", async () => {
    inVsCode({ notes: setup.entry('notes') });
    writeFiles(setup.project, { '.kiro/agents/a.json': { mcpServers: { db: setup.entry('db') } } });
    const engine = await weighed(setup.open());
    const { total } = await reportOf(engine);
    assert.deepEqual(await statusesOf(engine), { notes: 'ok', db: 'disabled' });
    assert.deepEqual([setup.starts(), total.tools, total.complete], [1, 1, true]);
  });

  it('count one server under two names twice, and flag the twin', async () => {
    inVsCode({ notes: setup.entry('notes'), again: setup.entry('notes') });
    const { total, findings } = await reportOf(weighed(setup.open()));
    assert.deepEqual([total.tools, setup.starts()], [2, 1]);
    assert.deepEqual(
      findings.map(({ rule }) => rule),
      ['duplicate_server'],
    );
  });

  it('get a suffix only where names collide', async () => {
    inVsCode({ db: setup.entry('a'), notes: setup.entry('notes') });
    inCursor({ db: setup.entry('b') });
    assert.deepEqual(Object.keys(await statusesOf(await setup.open())), ['db@cursor', 'db@vscode', 'notes']);
  });

  it("keep their ids beside an agent's server of the same name", async () => {
    writeFiles(setup.home, { '.kiro/settings/mcp.json': { mcpServers: { db: setup.entry('a') } } });
    writeFiles(setup.project, { '.kiro/agents/a.json': { mcpServers: { db: setup.entry('b') } } });
    inCursor({ db: setup.entry('c') });
    assert.deepEqual(Object.keys(await statusesOf(setup.open())), ['db@cursor', 'db@kiro', 'db@on-demand']);
  });

  it('count the winner of one name in two scopes, and point to it', async () => {
    inCursor({ db: setup.entry('user') });
    writeFiles(setup.project, { '.cursor/mcp.json': { mcpServers: { db: setup.entry('project') } } });
    const engine = await weighed(setup.open());
    assert.deepEqual([await statusesOf(engine), setup.starts()], [{ db: 'ok', 'db@user': 'shadowed' }, 1]);
    const [winner, loser] = await rowsOf(engine);
    assert.equal(loser.sources[0].shadowedBy.file, winner.sources[0].file);
    assert.equal((await reportOf(engine)).total.complete, true);
  });

  it("make only its own client's total partial for a broken file", async () => {
    inVsCode({ notes: setup.entry('notes') });
    writeFiles(setup.home, { '.cursor/mcp.json': '{ "mcpServers": {' });
    const { total, clients } = await reportOf(weighed(setup.open()));
    assert.deepEqual([total.complete, clients.find(({ id }) => id === 'vscode').complete], [false, true]);
  });

  it('hold the heaviest client to the budget, not the sum', async () => {
    inVsCode({ a: setup.entry('a') });
    inCursor({ b: setup.entry('b', [tool('x'), tool('y'), tool('z')]) });
    const { total, budget, clients } = await reportOf(
      weighed(setup.open({ settings: { budget: { tokens: 90 } } })),
    );
    assert.ok(total.tokens > 90);
    assert.deepEqual(budget, {
      limit: 90,
      tokens: clients[0].tokens,
      client: 'Cursor',
      exceeded: false,
      figure: 'loaded',
      model: null,
    });
  });

  it('show the folder that a server would really start in', async () => {
    const notes = setup.entry('notes');
    inVsCode({ notes });
    writeFiles(setup.home, { '.cline/data/settings/cline_mcp_settings.json': { mcpServers: { notes } } });
    const [{ launch }] = await rowsOf(setup.open({ consent: 'user-level' }));
    assert.deepEqual([launch.consent, launch.cwd], ['given', setup.home]);
  });

  it('give a server with an empty key something to be called by', async () => {
    inVsCode({ '': setup.entry('notes') });
    assert.deepEqual(await statusesOf(await weighed(setup.open())), { '(unnamed)': 'ok' });
  });

  it('name the servers there are when asked for another', async () => {
    inVsCode({ notes: setup.entry('notes') });
    await assert.rejects(setup.open({ only: ['nots'] }), /There is no server "nots"\. Found: notes\./);
  });
});
