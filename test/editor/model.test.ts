import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder, writeFiles } from '../support/scratch';
import { skipLoudly } from '../support/skip-loudly';
import { SQLITE_NODE, writeStateDatabase } from '../support/state-database';
import { ListingServer, tool } from './scenes/servers';
import {
  approveAll,
  chooseClient,
  exported,
  lens,
  panelButton,
  problemsWith,
  status,
  statusTooltip,
} from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

describeInEditor('The user’s own model', function () {
  const notes = new ListingServer([tool('search', 800), tool('fetch', 700), tool('ping', 1)]);
  const home = scratchFolder({ '.claude.json': { mcpServers: { notes: notes.entry } } });
  const tooltipText = async () => (await statusTooltip(editor)).innerText();
  const header = () => editor.webview().locator('header');
  let editor: Editor;

  before(async () => {
    const workspace = scratchFolder({ '.vscode/mcp.json': { servers: { notes: notes.entry } } });
    editor = await openEditor({ workspace, home });
    await approveAll(editor);
  });

  it('is asked for with one click while VS Code does not tell it, and everything follows the answer', async () => {
    await status(editor, /MCP 1\.6k · 0\.8%/).waitFor();
    await status(editor).click();
    await header().getByRole('button', { name: 'Choose your model' }).click();
    await editor.page.keyboard.type('opus-5-5');
    await editor.pickItem(/^Opus 5\.5/);
    await status(editor, /MCP ~\d\d up front/).waitFor();
    await header().getByText('VS Code · Opus 5.5').waitFor();
    assert.match(await header().innerText(), /of the 1m window\s+Within budget/);
    await panelButton(editor, 'How this is counted').click();
    await header().getByText('At API prices').waitFor();
    await editor.page.keyboard.press('Escape');
    await eventually(async () =>
      assert.equal((await problemsWith(editor, '2 tools are over 1,000')).length, 2),
    );
    assert.deepEqual(await problemsWith(editor, 'grew'), []);
    await editor.openFile('.vscode/mcp.json');
    await lens(editor, /≈\d\d\stokens\sup\sfront.*≈2,\d\d0\sfully/).waitFor();
  });

  it('is each client’s own, follows that client’s settings, and outlasts a reload', async () => {
    await chooseClient(editor, 'Claude Code');
    await eventually(async () => assert.match(await tooltipText(), /400k window[^]*Claude Code · Opus 5\.6/));
    writeFiles(home, { '.claude/settings.json': { model: 'claude-sonnet-4-6' } });
    await eventually(async () =>
      assert.match(await tooltipText(), /200k window[^]*Claude Code · Sonnet 4\.6/),
    );
    await chooseClient(editor, 'VS Code');
    await editor.reload();
    await eventually(async () => assert.match(await tooltipText(), /VS Code · Opus 5\.5/));
  });

  it('gives the status bar, the panel and an export one verdict', async () => {
    await editor.updateSettings({ 'mcpTare.budget': '1k', 'mcpTare.figure': 'loaded' });
    await eventually(async () => assert.match(await tooltipText(), /0\.2% of the 1m window · Over budget/));
    await status(editor).click();
    await header().getByText('Over budget').waitFor();
    assert.match(await exported(editor, 'Markdown'), /\*\*Over budget:\*\* ≈2,\d\d0 tokens/);
  });

  it('is read from VS Code’s own storage once it is left to that', async function () {
    const database = join(editor.userFolder, 'globalStorage', 'state.vscdb');
    // A desktop editor has a database of its own there, which must not be written to.
    if (existsSync(database)) this.skip();
    if (!SQLITE_NODE) skipLoudly(this, 'It needs Node 22.13, or SQLITE_NODE set to one.');
    await editor.runCommand('Choose Model...');
    await editor.pickItem(/^Automatic/);
    writeStateDatabase(database, {
      'chat.currentLanguageModel.panel': 'copilot/gpt-4.1',
      'chat.cachedLanguageModels.v2': [
        { identifier: 'copilot/gpt-4.1', metadata: { maxInputTokens: 111_000 } },
      ],
    });
    await eventually(async () => assert.match(await tooltipText(), /111k window[^]*VS Code · GPT-4\.1/));
  });

  it('gives way to an encoding that the user has chosen', async () => {
    await editor.updateSettings({ 'mcpTare.encoding': 'cl100k_base' });
    await eventually(async () => assert.match(await tooltipText(), /VS Code · 200k window · cl100k_base/));
  });
});
