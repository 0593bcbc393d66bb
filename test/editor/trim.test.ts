import assert from 'node:assert/strict';
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder, writeFiles } from '../support/scratch';
import { codexConfig, ListingServer, tool } from './scenes/servers';
import {
  applyPlan,
  approveAll,
  chooseClient,
  notification,
  panelButton,
  promised,
  quickFix,
  quickInput,
  showsTokens,
  status,
  statusTokens,
  statusTooltip,
} from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

const FILTER = 'disabled_tools = [\r\n  "export_all",\r\n]\r\n';

describeInEditor('Trimming', function () {
  const db = new ListingServer([
    tool('export_all', 1500),
    tool('query', 600),
    tool('drop_table', 300),
    tool('wipe'),
  ]);
  // Saved on Windows, and untidy in ways that the editor is set to mend on save.
  const toml = `\ufeff${codexConfig('db', db)}# no line end   `.replaceAll('\n', '\r\n');
  const home = scratchFolder({
    '.codex/config.toml': toml,
    '.claude.json': { mcpServers: { db: db.entry } },
  });
  const workspace = scratchFolder({
    '.vscode/mcp.json': { servers: { db: db.entry } },
    '.claude/settings.local.json': { permissions: { deny: ['mcp__db__drop_table', 'mcp__db__wipe'] } },
  });
  const config = join(home, '.codex/config.toml');
  const read = (file: string) => readFileSync(file, 'utf8');
  let editor: Editor;

  const button = (name: string) => panelButton(editor, name);
  async function planDrop(): Promise<number> {
    await editor.runCommand('Notifications: Clear All Notifications');
    await editor.openFile(config);
    await quickFix(editor, 'mcp_servers.db', 'Switch off export_all');
    return promised(editor);
  }

  before(async () => {
    const settings = {
      'mcpTare.figure': 'loaded',
      'files.trimTrailingWhitespace': true,
      'files.insertFinalNewline': true,
      'files.autoSave': 'off',
    };
    editor = await openEditor({ workspace, home, settings });
    await approveAll(editor);
  });

  it('fits VS Code to a budget with a custom agent, keeping the chosen tool, and takes it back', async () => {
    const agent = join(workspace, '.github/agents/trimmed.agent.md');
    const before = await statusTokens(editor);
    const inChat = editor.page.locator('.chat-input-toolbars').getByText('trimmed', { exact: true });
    await editor.runCommand('Fit to Budget...');
    await editor.webview().getByText('It fits already').waitFor();
    await editor.page.keyboard.type('2k');
    await editor.webview().getByRole('checkbox', { name: 'Send export_all' }).click();
    await editor.webview().getByRole('checkbox', { name: 'Send query' }).waitFor();
    const after = await promised(editor);
    assert.ok(after <= 2000 && !existsSync(agent));
    await editor.webview().getByRole('textbox', { name: 'At most' }).press('Enter');

    await notification(editor, 'Wrote').waitFor();
    assert.match(read(agent), /db\/export_all/);
    assert.doesNotMatch(read(agent), /db\/query/);
    await status(editor, /· trimmed\s*$/).waitFor();
    await showsTokens(editor, after);
    await inChat.waitFor();
    assert.equal(await editor.page.getByRole('tab', { name: 'trimmed.agent.md' }).count(), 0);

    await (await statusTooltip(editor)).getByText('Use the Default Agent').click();
    await showsTokens(editor, before);
    await inChat.waitFor({ state: 'hidden' });
    await (await statusTooltip(editor)).getByText('Use It').click();
    await showsTokens(editor, after);
    await inChat.waitFor();

    await editor.runCommand('Notifications: Show Notifications');
    await editor.page.locator('.notifications-center').getByRole('button', { name: 'Undo' }).click();
    await showsTokens(editor, before);
    assert.ok(!existsSync(agent));
    await inChat.waitFor({ state: 'hidden' });
  });

  it('keeps the cuts of an agent that is not chosen, when it adds one', async () => {
    const file = '.github/agents/trimmed.agent.md';
    writeFiles(workspace, { [file]: "---\ntools: ['db/export_all', 'db/query']\n---\n" });
    await editor.runCommand('Notifications: Clear All Notifications');
    await editor.openFile('.vscode/mcp.json');
    await quickFix(editor, '"db"', 'Switch off export_all');
    await applyPlan(editor);
    assert.equal(read(join(workspace, file)), "---\ntools: ['db/query']\n---\n");
    await editor.page.locator('.chat-input-toolbars').getByText('trimmed', { exact: true }).waitFor();
    rmSync(join(workspace, file));
    await status(editor).filter({ hasNotText: 'trimmed' }).waitFor();
  });

  it('lists what to untick for VS Code’s tool picker', async () => {
    await editor.openFile('.vscode/mcp.json');
    await quickFix(editor, '"db"', 'Switch off export_all');
    await button('Use the tool picker instead…').click();
    await editor.page.locator('.part.panel').getByText('db/export_all').waitFor();
    await quickInput(editor).getByText('Configure Tools').waitFor();
    await editor.page.keyboard.press('Escape');
  });

  it('shows the diff, writes Codex’s filter and no other byte, and is undone in one step', async () => {
    const after = await planDrop();
    const before = await statusTokens(editor);
    await button('Show the diff').click();
    const diff = editor.page.locator('.monaco-diff-editor');
    await diff.locator('.view-line').filter({ hasText: 'disabled_tools' }).first().waitFor();
    assert.equal(read(config), toml);
    assert.ok((await applyPlan(editor)) === after && after < before);
    assert.equal(read(config).replace(FILTER, ''), toml);
    await diff.waitFor({ state: 'hidden' });

    await notification(editor, 'Wrote config.toml').getByRole('button', { name: 'Undo' }).click();
    await showsTokens(editor, before);
    assert.equal(read(config), toml);
  });

  it('refuses a file with unsaved changes', async () => {
    writeFileSync(config, toml);
    await editor.openFile(config);
    await editor.page.locator('.view-line').filter({ hasText: 'Mine' }).click();
    await editor.page.keyboard.type('!');
    await planDrop();
    await button('Apply').click();
    await notification(editor, 'has unsaved changes').waitFor();
    assert.equal(read(config), toml);
    await editor.openFile(config);
    await editor.runCommand('File: Revert File');
  });

  it('refuses a read-only file', async () => {
    await planDrop();
    chmodSync(config, 0o444);
    await button('Apply').click();
    await notification(editor, 'is read-only').waitFor();
    assert.equal(read(config), toml);
    chmodSync(config, 0o644);
  });

  it('keeps mixed line ends, which the editor would even out', async () => {
    const mixed = toml.replace('\r\n', '\n');
    writeFileSync(config, mixed);
    await planDrop();
    await applyPlan(editor);
    assert.equal(read(config).replace(FILTER, ''), mixed);
  });

  it('asks about each deny rule that it did not write, when tools are ticked in the panel', async () => {
    await chooseClient(editor, 'Claude Code');
    await editor.runCommand('Show Context Budget');
    const page = editor.webview();
    await page.getByRole('searchbox').or(page.getByRole('textbox')).first().fill('p');
    for (const name of ['Send drop_table', 'Send wipe']) await page.getByRole('checkbox', { name }).click();
    await button('Review…').click();
    await page.getByText('mcp__db__drop_table').locator('..').getByRole('button').click();
    await page.getByText('will be removed').waitFor();
    const after = await applyPlan(editor);
    await page
      .locator('[data-total]')
      .filter({ hasText: after.toLocaleString('en') })
      .waitFor();
    assert.deepEqual(JSON.parse(read(join(workspace, '.claude/settings.local.json'))).permissions.deny, [
      'mcp__db__wipe',
    ]);
  });

  it('deletes a file that it created, and still knows its rule after Undo', async () => {
    const settings = join(workspace, '.claude/settings.local.json');
    const page = editor.webview();
    const toggle = async () => {
      await editor.runCommand('Notifications: Clear All Notifications');
      await page.getByRole('checkbox', { name: 'Send export_all' }).click();
      await button('Review…').click();
      return applyPlan(editor);
    };
    const before = await statusTokens(editor);
    rmSync(settings);
    await eventually(async () => assert.ok((await statusTokens(editor)) > before));
    const trimmed = await toggle();
    await notification(editor, 'Wrote settings.local.json').waitFor();
    await toggle();
    assert.ok(!existsSync(settings));
    await notification(editor, 'Deleted settings.local.json').getByRole('button', { name: 'Undo' }).click();
    await showsTokens(editor, trimmed);
    await toggle();
    assert.ok(!existsSync(settings));
  });
});
