import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { narrowingServer } from '../support/narrowing-server';
import { scratchFolder } from '../support/scratch';
import { claudeSteps, linesOf } from '../support/transcripts';
import { ListingServer, tool } from './scenes/servers';
import {
  accept,
  applyPlan,
  approveAll,
  dialog,
  lens,
  notification,
  panelButton,
  promised,
  quickFix,
  showsTokens,
  status,
  statusTokens,
} from './scenes/steps';
import { describeInEditor, type Editor, openEditor } from './support/editor';

describeInEditor('The guide’s first cut', function () {
  const toolsOf = (verb: string) => Array.from({ length: 12 }, (_, index) => tool(`${verb}_${index}`, 200));
  const lists = { notes: toolsOf('note'), idle: toolsOf('ring') };
  const mcpServers = {
    notes: new ListingServer(lists.notes).entry,
    idle: new ListingServer(lists.idle).entry,
    azure: narrowingServer(),
  };
  const config = `${JSON.stringify({ mcpServers }, null, '\t')}\n`;
  const workspace = scratchFolder({ '.mcp.json': config });
  const claude = claudeSteps(workspace);
  const used = ['mcp__notes__note_0', 'mcp__notes__note_1', 'mcp__azure__storage', 'mcp__azure__sql'];
  const offered = Object.entries(lists).flatMap(([server, tools]) =>
    tools.map(({ name }) => `mcp__${server}__${name}`),
  );
  const home = scratchFolder({
    '.claude/projects/p/one.jsonl': linesOf([
      ...claude.offer(29, [...offered, ...used]),
      ...used.flatMap((name, index) => claude.call(28 - 9 * index, name)),
    ]),
  });
  const [settings, mcp] = [join(workspace, '.claude/settings.local.json'), join(workspace, '.mcp.json')];
  const button = (name: string) => panelButton(editor, name);
  let editor: Editor;
  let whole: number;

  before(async () => {
    editor = await openEditor({ workspace, home, settings: { 'mcpTare.client': 'claude-code' } });
    await approveAll(editor);
    whole = await statusTokens(editor);
  });

  it('halves the cost in five clicks, and loses no tool that is used', async () => {
    await status(editor).click();
    await button('Cut Unused Tools…').click();
    await button('Count the Calls…').click();
    await dialog(editor, 'transcripts').getByRole('button', { name: 'Show This Project' }).click();
    await editor.webview().getByText('no call of any tool that goes').waitFor();
    const after = await promised(editor);
    assert.ok(after <= whole / 2);
    await editor.webview().getByText('~/.claude.json').waitFor();
    await editor.page.keyboard.press('Enter');
    await showsTokens(editor, after);

    const { deny } = JSON.parse(readFileSync(settings, 'utf8')).permissions;
    assert.deepEqual([deny.length, used.filter((name) => deny.includes(name))], [10, []]);
    await editor
      .webview()
      .getByRole('listitem')
      .filter({ hasText: 'idle' })
      .getByText('Switch On…')
      .waitFor();
  });

  it('tries a server’s own option from its line, warns of a tool in use, and needs no new approval', async () => {
    await editor.runCommand('Notifications: Clear All Notifications');
    await editor.openFile('.mcp.json');
    await quickFix(editor, '"azure"', 'Choose which tools it lists');
    await editor.page.getByRole('checkbox', { name: 'Toggle all checkboxes' }).click();
    await editor.page.getByPlaceholder('Tick the groups').fill('storage');
    await editor.pickItem('storage1 call');
    await accept(editor);
    await dialog(editor, 'for a trial').getByRole('button', { name: 'Start the Trial' }).click();
    await editor.webview().getByText('loses 1 tool that you use: sql').waitFor();
    assert.equal(readFileSync(mcp, 'utf8'), config);
    await applyPlan(editor);
    assert.deepEqual(JSON.parse(readFileSync(mcp, 'utf8')).mcpServers.azure.args.slice(-2), [
      '--namespace',
      'storage',
    ]);
  });

  it('hides a finding, and shows it again', async () => {
    await editor.updateSettings({ 'mcpTare.toolLimit': 100 });
    await editor.runCommand('Notifications: Clear All Notifications');
    await editor.webview().getByRole('tab', { name: 'Findings' }).click();
    const cards = editor.webview().locator('[data-rule="bloated_tool"]');
    await cards.first().getByRole('button', { name: 'everywhere' }).click();
    await notification(editor, '“Bloated tools” is now hidden').waitFor();
    await cards.first().waitFor({ state: 'hidden' });
    await editor.runCommand('Notifications: Clear All Notifications');
    await button('Show again').click();
    await cards.first().waitFor();
  });

  it('gives every byte back after a restart', async () => {
    await editor.reload();
    await editor.openFile('.mcp.json');
    await lens(editor, /1\stool/).waitFor();
    await editor.runCommand('Restore All...');
    assert.equal(await promised(editor), whole);
    await button('Apply').click();
    await showsTokens(editor, whole);
    assert.deepEqual(
      [
        readFileSync(mcp, 'utf8'),
        existsSync(join(workspace, '.claude')),
        existsSync(join(home, '.claude.json')),
      ],
      [config, false, false],
    );
    await button('Restore all…').waitFor({ state: 'hidden' });
  });
});
