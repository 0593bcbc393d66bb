import assert from 'node:assert/strict';
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch';
import { claudeSteps, linesOf } from '../support/transcripts';
import { ListingServer, tool } from './scenes/servers';
import { approveAll, dialog, lens, problemsWith, status } from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

describeInEditor('Which tools are used', function () {
  const notes = new ListingServer([tool('search', 300), tool('fetch', 200), tool('purge', 400)]);
  const idle = new ListingServer([tool('ring', 100)]);
  const workspace = scratchFolder({ '.mcp.json': { mcpServers: { notes: notes.entry, idle: idle.entry } } });
  const claude = claudeSteps(workspace);
  const names = ['notes__search', 'notes__fetch', 'notes__purge', 'idle__ring'].map((name) => `mcp__${name}`);
  const transcript = '.claude/projects/notes/one.jsonl';
  const home = scratchFolder({
    [transcript]: linesOf([
      ...claude.offer(20, names),
      ...claude.search(20, [names[0]]),
      ...claude.call(20, names[0], 'A private remark. '.repeat(50)),
      ...claude.call(2.1, names[0]),
      ...claude.call(2.1, names[1]),
    ]),
  });
  const counts = join(home, '.local/state/mcp-tare/usage');
  const panel = () => editor.webview();
  const row = (name: string) => panel().getByRole('row', { name });
  let editor: Editor;

  before(async () => {
    editor = await openEditor({ workspace, home, settings: { 'mcpTare.client': 'claude-code' } });
    await approveAll(editor);
  });

  it('reads nothing until the user agrees, and then starts a deferring client on its cost in use', async () => {
    await status(editor).click();
    await panel().getByRole('button', { name: 'Show which tools you use' }).click();
    await dialog(editor, 'transcripts').waitFor();
    assert.equal(existsSync(counts), false);
    await dialog(editor, 'transcripts').getByRole('button', { name: 'Show This Project' }).click();
    await panel().getByRole('button', { name: 'Cost in use', pressed: true }).waitFor();
    await panel().getByText('4 requests in this project').waitFor();
    assert.match(await row('notes').innerText(), /\s3\s+2 days ago\s/);
    assert.match(await row('idle').innerText(), /\s0\s+unused\s/);
    await panel().getByRole('button', { name: 'Definitions' }).click();
    await panel().locator('[data-unused]').filter({ hasText: 'purge' }).waitFor();
  });

  it('shows calls and findings in the config file', async () => {
    await editor.openFile('.mcp.json');
    await lens(editor, /3\scalls,\slast\s2\sdays\sago/).waitFor();
    await (await editor.hover('"notes"')).getByText('Sent with 4 requests, 2 of 3 tools called').waitFor();
    await editor.page.keyboard.press('Escape');
    await eventually(async () => {
      assert.equal((await problemsWith(editor, 'None of its tools was called in 17 days')).length, 1);
      assert.equal((await problemsWith(editor, '1 of 3 tools was not called')).length, 1);
    });
  });

  it('catches up after a reload without asking again, and counts nothing twice', async () => {
    appendFileSync(join(home, transcript), linesOf(claude.call(0, 'mcp__idle__ring')));
    await editor.reload();
    await editor.openFile('.mcp.json');
    await lens(editor, /1\scall,\slast/).waitFor();
    await lens(editor, /3\scalls,\slast/).waitFor();
    await eventually(async () => assert.deepEqual(await problemsWith(editor, 'None of its tools'), []));
  });

  it('forgets the counts, and then neither reads nor asks', async () => {
    await editor.runCommand('Forget Which Tools Are Used...');
    await dialog(editor, 'Forget').getByRole('button', { name: 'Forget' }).click();
    await lens(editor, /3\scalls,\slast/).waitFor({ state: 'hidden' });
    await status(editor).click();
    await row('notes').waitFor();
    await eventually(() => assert.equal(existsSync(counts), false));
    assert.equal(
      await panel()
        .getByRole('button', { name: /which tools you use|Cost in use/ })
        .count(),
      0,
    );
  });
});
