import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runCli } from '../../support/run-cli';
import { scratchFolder, writeFiles } from '../../support/scratch';
import { skipLoudly } from '../../support/skip-loudly';
import { SQLITE_NODE, writeStateDatabase } from '../../support/state-database';
import { listing, runJson, toolOf } from './setups';

(process.platform === 'linux' ? describe : describe.skip)("VS Code's stored switches", () => {
  function setUp() {
    const [db, notes] = [listing([toolOf('read'), toolOf('write')]), listing([toolOf('search')])];
    const cwd = scratchFolder({ '.vscode/mcp.json': { servers: { db: db.entry } } });
    const home = scratchFolder({
      '.config/Code/User/mcp.json': { servers: { notes: notes.entry } },
      '.config/Code/User/workspaceStorage/other/workspace.json': { folder: 'file:///other' },
      '.config/Code/User/workspaceStorage/here/workspace.json': { folder: pathToFileURL(cwd).href },
    });
    const user = join(home, '.config/Code/User');
    const temp = scratchFolder();
    const options = { cwd, home, node: SQLITE_NODE, env: { TMPDIR: temp } };
    const args = ['--client', 'vscode', '--yes'];
    return {
      notes,
      home,
      user,
      temp,
      store: (folder: string, values: object) =>
        writeStateDatabase(join(user, folder, 'state.vscdb'), values),
      text: async (node = SQLITE_NODE) =>
        (await runCli(args, { ...options, node })).stdout.replace(/\s+/g, ' '),
      async sent() {
        const { json, stderr } = await runJson(args, options);
        assert.doesNotMatch(stderr, /Warning/);
        return json.servers
          .flatMap(({ id, tools }) => tools.flatMap(({ name, sent }) => (sent ? `${id}/${name}` : [])))
          .sort();
      },
    };
  }

  before(function () {
    if (!SQLITE_NODE) skipLoudly(this, 'It needs Node 22.13, or SQLITE_NODE set to one.');
  });

  it('leave out a disabled server without starting it, and the workspace has the last word', async () => {
    const { store, sent, notes } = setUp();
    store('globalStorage', {
      'mcp.enablement': [
        ['mcp.config.usrlocal.notes', false],
        ['mcp.config.ws0.db', false],
      ],
    });
    store('workspaceStorage/other', { 'mcp.enablement': [['mcp.config.usrlocal.notes', true]] });
    assert.deepEqual([await sent(), notes.starts()], [[], 0]);
    store('workspaceStorage/here', { 'mcp.enablement': [['mcp.config.ws0.db', true]] });
    assert.deepEqual(await sent(), ['db/read', 'db/write']);
  });

  it("leave out a disabled plugin's servers", async () => {
    const { store, sent, home } = setUp();
    const root = scratchFolder({ '.mcp.json': { mcpServers: { plug: listing([toolOf('play')]).entry } } });
    const pluginUri = pathToFileURL(root).href;
    writeFiles(home, { '.vscode/agent-plugins/installed.json': { installed: [{ pluginUri }] } });
    assert.ok((await sent()).includes('plug/play'));
    store('globalStorage', { 'agentPlugins.enablement': [[pluginUri, false]] });
    assert.ok(!(await sent()).includes('plug/play'));
  });

  const pickers = {
    current: {
      version: 2,
      toolSetEntries: [['mcp.config.ws0.db', false]],
      toolEntries: [['mcp_db_read', true]],
    },
    older: { disabledToolSets: [], disabledTools: ['mcp_db_write'] },
  };
  for (const [form, picker] of Object.entries(pickers)) {
    it(`leave out a tool that is unticked, in the ${form} form, and leave no trace`, async () => {
      const { store, sent, text, user, temp } = setUp();
      store('globalStorage', { 'chat/selectedTools': picker });
      const before = readFileSync(join(user, 'globalStorage/state.vscdb'));
      assert.deepEqual(await sent(), ['db/read', 'notes/search']);
      assert.match(await text(), /db\/write the tool picker/);
      assert.deepEqual(
        [readFileSync(join(user, 'globalStorage/state.vscdb')), readdirSync(temp)],
        [before, []],
      );
    });
  }

  it('count everything when they cannot be had, and say why once', async () => {
    const { sent, text, user } = setUp();
    assert.equal((await text()).match(/switches is not on this machine/g).length, 1);
    writeFiles(user, { 'globalStorage/state.vscdb': 'torn' });
    assert.equal((await sent()).length, 3);
    assert.match(await text(), /switches could not be read/);
    if (SQLITE_NODE !== process.execPath) assert.match(await text(process.execPath), /only with Node 22\.13/);
  });
});
