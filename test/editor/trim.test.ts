import assert from 'node:assert/strict';
import { appendFileSync, chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder, writeFiles } from '../support/scratch';
import { codexConfig, ListingServer, tool } from './scenes/servers';
import {
  accept,
  approveAll,
  chooseClient,
  dialog,
  notification,
  numberIn,
  quickFix,
  quickInput,
  showsTokens,
  status,
  statusTokens,
  statusTooltip,
  textOnScreen,
} from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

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

  /** Waits for the diff, and returns the figure that it promises. */
  async function promised(): Promise<number> {
    const question = quickInput(editor).getByPlaceholder(/^Trim from/);
    return numberIn((await question.getAttribute('placeholder')) ?? '', / to ≈?([\d,]+)/);
  }
  async function planDrop(): Promise<number> {
    await editor.runCommand('Notifications: Clear All Notifications');
    await editor.openFile(config);
    await quickFix(editor, 'mcp_servers.db', 'Drop export_all');
    return promised();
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
    await quickInput(editor).getByText('How many may they take?').waitFor();
    await editor.page.keyboard.type('2k\n');
    await editor.pickItem(/^export_all/);
    await accept(editor);
    await editor.pickItem('Write a Custom Agent');
    const after = await promised();
    assert.ok(after <= 2000 && !existsSync(agent));
    await editor.pickItem('Apply');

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
    await quickFix(editor, '"db"', 'Drop export_all');
    await editor.pickItem('Add to the Custom Agent');
    const after = await promised();
    await editor.pickItem('Apply');
    await showsTokens(editor, after);
    assert.equal(read(join(workspace, file)), "---\ntools: ['db/query']\n---\n");
    await editor.page.locator('.chat-input-toolbars').getByText('trimmed', { exact: true }).waitFor();
    rmSync(join(workspace, file));
    await status(editor).filter({ hasNotText: 'trimmed' }).waitFor();
  });

  it('lists what to untick for VS Code’s tool picker', async () => {
    await editor.openFile('.vscode/mcp.json');
    await quickFix(editor, '"db"', 'Drop export_all');
    await editor.pickItem('Open the Tool Picker');
    await editor.page.locator('.part.panel').getByText('db/export_all').waitFor();
    await quickInput(editor).getByText('Configure Tools').waitFor();
    await editor.page.keyboard.press('Escape');
  });

  it('keeps a plan with its client, when another is chosen while the question is open', async () => {
    await quickFix(editor, '"db"', 'Drop export_all');
    await quickInput(editor).getByText('Write a Custom Agent').waitFor();
    await editor.updateSettings({ 'mcpTare.client': 'codex' });
    await status(editor, 'Codex CLI').waitFor();
    await editor.pickItem('Write a Custom Agent');
    await promised();
    const diff = await textOnScreen(editor);
    assert.deepEqual(
      [/^VS Code: /m.test(diff), /trimmed\.agent\.md/.test(diff), /config\.toml/.test(diff)],
      [true, true, false],
    );
    await editor.page.keyboard.press('Escape');
  });

  it('shows the diff, writes Codex’s filter and no other byte, and is undone in one step', async () => {
    const after = await planDrop();
    const before = await statusTokens(editor);
    assert.match(await textOnScreen(editor), /^\+disabled_tools = \["export_all"\]/m);
    assert.equal(read(config), toml);
    await editor.pickItem('Apply');
    await showsTokens(editor, after);
    assert.ok(after < before);
    assert.equal(read(config).replace('disabled_tools = ["export_all"]\r\n', ''), toml);

    await eventually(async () => assert.match(await textOnScreen(editor), /^disabled_tools/m));
    await editor.page.keyboard.press('ControlOrMeta+z');
    await editor.runCommand('File: Save without Formatting');
    await showsTokens(editor, before);
    assert.equal(read(config), toml);
  });

  it('refuses a file that changed since the plan was made', async () => {
    await planDrop();
    appendFileSync(config, '\r\n# newer');
    await editor.pickItem('Apply');
    await notification(editor, 'has changed since the plan was made').waitFor();
    assert.equal(read(config), `${toml}\r\n# newer`);
  });

  it('refuses a file with unsaved changes', async () => {
    writeFileSync(config, toml);
    await editor.openFile(config);
    await editor.page.locator('.view-line').filter({ hasText: 'Mine' }).click();
    await editor.page.keyboard.type('!');
    await planDrop();
    await editor.pickItem('Apply');
    await notification(editor, 'has unsaved changes').waitFor();
    assert.equal(read(config), toml);
    await editor.runCommand('File: Revert File');
  });

  it('refuses a read-only file', async () => {
    await planDrop();
    chmodSync(config, 0o444);
    await editor.pickItem('Apply');
    await notification(editor, 'is read-only').waitFor();
    assert.equal(read(config), toml);
    chmodSync(config, 0o644);
  });

  it('keeps mixed line ends, which the editor would even out', async () => {
    const mixed = toml.replace('\r\n', '\n');
    writeFileSync(config, mixed);
    const after = await planDrop();
    await editor.pickItem('Apply');
    await showsTokens(editor, after);
    assert.equal(read(config).replace('disabled_tools = ["export_all"]\r\n', ''), mixed);
  });

  it('asks about each deny rule that it did not write, when tools are ticked in the panel', async () => {
    await chooseClient(editor, 'Claude Code');
    await editor.runCommand('Show Context Budget');
    const page = editor.webview();
    await page.getByRole('searchbox').or(page.getByRole('textbox')).first().fill('p');
    for (const name of ['Send drop_table', 'Send wipe']) await page.getByRole('checkbox', { name }).click();
    await page.getByRole('button', { name: /^Apply/ }).click();
    await dialog(editor, 'mcp__db__drop_table').getByRole('button', { name: 'Remove Rule' }).click();
    await dialog(editor, 'mcp__db__wipe').getByRole('button', { name: 'Keep Rule' }).click();
    const after = await promised();
    await editor.pickItem('Apply');
    await showsTokens(editor, after);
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
      await page.getByRole('button', { name: /^Apply/ }).click();
      const after = await promised();
      await editor.pickItem('Apply');
      await showsTokens(editor, after);
      return after;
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
