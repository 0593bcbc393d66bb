import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder, writeFiles } from '../support/scratch';
import { skipLoudly } from '../support/skip-loudly';
import { SQLITE_NODE, writeStateDatabase } from '../support/state-database';
import { ListingServer, tool } from './scenes/servers';
import {
  accept,
  approveAll,
  exported,
  lens,
  problemsWith,
  quickInput,
  settled,
  showsTokens,
  status,
  statusTokens,
  statusTooltip,
} from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

/** Another extension, that starts the editor's servers and writes down the editor's own list of their tools. */
function witness(file: string): string {
  const commands = [
    { command: 'witness.start', title: 'Start the Editor’s Servers' },
    { command: 'witness.list', title: 'Write the Editor’s List' },
  ];
  return scratchFolder({
    'package.json': {
      name: 'witness',
      publisher: 'test',
      version: '1.0.0',
      engines: { vscode: '^1.101.0' },
      main: 'main.js',
      activationEvents: ['*'],
      contributes: { commands },
    },
    'main.js': `
      const { commands, lm } = require('vscode');
      exports.activate = () => {
        commands.registerCommand('witness.start', () => commands.executeCommand('workbench.mcp.startServer', '*', { autoTrustChanges: true }));
        commands.registerCommand('witness.list', () => {
          const names = lm.tools.filter(({ tags }) => tags.includes('mcp')).map((tool) => tool.fullReferenceName);
          require('fs').writeFileSync(${JSON.stringify(file)}, JSON.stringify(names.sort()));
        });
      };`,
  });
}

describeInEditor('What is on in VS Code', function () {
  const GITHUB = 'io.github.github/github-mcp-server';
  const github = new ListingServer([tool('issues', 300), tool('pulls', 200)]);
  const notes = new ListingServer([tool('search', 900), tool('fetch', 100)]);
  const files = new ListingServer([tool('read', 400)]);
  const shared = new ListingServer([tool('shared', 5000)]);
  const servers = { [GITHUB]: github.entry, notes: notes.entry, files: files.entry };
  const workspace = scratchFolder({ '.mcp.json': { mcpServers: { shared: shared.entry } } });
  const configure = (changed = {}) =>
    writeFiles(workspace, {
      '.vscode/mcp.json': JSON.stringify({ servers: { ...servers, ...changed } }, null, 1),
    });
  const listFile = join(scratchFolder(), 'list.json');
  let editor: Editor;

  async function editorsList(): Promise<string[]> {
    rmSync(listFile, { force: true });
    await editor.runCommand('Write the Editor’s List');
    return eventually(() => JSON.parse(readFileSync(listFile, 'utf8')));
  }
  async function ourList(): Promise<string[]> {
    const report = JSON.parse(await exported(editor, 'JSON'));
    return report.servers
      .flatMap(({ name, tools }) =>
        tools.filter(({ sent }) => sent).map((own) => `${name === GITHUB ? 'github' : name}/${own.name}`),
      )
      .sort();
  }

  before(async () => {
    configure();
    editor = await openEditor({ workspace, extraExtensions: [witness(listFile)] });
    await approveAll(editor);
    await editor.openFile('.vscode/mcp.json');
  });

  it('has the servers and tools of the editor’s own list, and counts none twice once they are started', async () => {
    const before = await statusTokens(editor);
    await editor.runCommand('Start the Editor’s Servers');
    await eventually(async () => assert.ok((await editorsList()).length >= 5));
    await editor.runCommand('Re-weigh All Servers');
    await eventually(() => assert.equal(files.starts, 3));
    await settled(editor);
    assert.deepEqual(await ourList(), await editorsList());
    assert.equal(await statusTokens(editor), before);
  });

  it('follows the tool picker’s stored ticks', async function () {
    const before = await statusTokens(editor);
    const database = join(editor.userFolder, 'globalStorage', 'state.vscdb');
    // A desktop editor has a database of its own there, which must not be written to.
    if (existsSync(database)) this.skip();
    if (!SQLITE_NODE) skipLoudly(this, 'It needs Node 22.13, or SQLITE_NODE set to one.');
    const picker = {
      version: 2,
      toolSetEntries: [['mcp.config.ws0.notes', false]],
      toolEntries: [['mcp_notes_fetch', true]],
    };
    writeStateDatabase(database, { 'chat/selectedTools': picker });
    await lens(editor, /1\sof\s2\stools/).waitFor();
    assert.ok(before - (await statusTokens(editor)) > 900);
    rmSync(database);
    await showsTokens(editor, before);
  });

  it('leaves out a server while it is disabled in the editor, as its list does', async () => {
    const choose = async (name: string) => {
      await editor.page
        .locator('.sidebar .monaco-list-row')
        .filter({ hasText: 'files' })
        .click({ button: 'right' });
      const item = editor.page.getByRole('menuitem', { name, exact: true });
      await item.hover();
      // The menu ignores a click that comes at once.
      await eventually(async () => {
        await item.click({ timeout: 2_000 });
        await item.waitFor({ state: 'hidden', timeout: 2_000 });
      });
    };
    const before = await statusTokens(editor);
    await editor.runCommand('MCP: Show Installed Servers');
    await choose('Disable');
    await eventually(async () => assert.ok(before - (await statusTokens(editor)) > 400));
    const ours = await ourList();
    assert.deepEqual([ours.includes('files/read'), ours], [false, await editorsList()]);
    await choose('Enable');
    await showsTokens(editor, before);
  });

  it('does not go on counting the editor’s old list once an entry is changed, or broken', async () => {
    configure({ notes: { ...notes.entry, command: 'no-such-command' } });
    await status(editor, /MCP [\d.k]+\+/).waitFor();
    assert.match(await (await statusTooltip(editor)).innerText(), /notes\s+–\s+–\s+Needs approval/);
    await editor.runCommand('Re-weigh All Servers');
    await quickInput(editor).getByText('Start these servers').waitFor();
    await accept(editor);
    await eventually(async () =>
      assert.match((await problemsWith(editor, 'no-such-command')).join(), /command_not_found/),
    );
    await status(editor, /MCP [\d.k]+\+/).waitFor();
  });
});
