import assert from 'node:assert/strict';
import { scratchFolder, writeFiles } from '../support/scratch';
import { ListingServer, tool } from './scenes/servers';
import {
  accept,
  approveAll,
  notification,
  problemsWith,
  review,
  settled,
  status,
  statusTooltip,
} from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

describeInEditor('An untrusted workspace', function () {
  const [project, referring, own] = ['a', 'b', 'c'].map((name) => new ListingServer([tool(name)]));
  const starts = () => [project.starts, referring.starts, own.starts];
  let editor: Editor;

  before(async () => {
    const workspace = scratchFolder({
      '.vscode/mcp.json': { servers: { project: project.entry } },
      'tools.json': [tool('d')],
    });
    editor = await openEditor({ workspace, trusted: false });
  });

  it('reads its servers, but neither starts nor offers them', async () => {
    await status(editor, 'workspace not trusted').waitFor();
    await editor.runCommand('Re-weigh All Servers');
    await notification(editor, 'until you trust it').waitFor();
    assert.deepEqual(starts(), [0, 0, 0]);
  });

  it('weighs the user’s own server, but not one that refers to the workspace', async () => {
    const servers = { own: own.entry, referring: { ...referring.entry, cwd: '${workspaceFolder}' } };
    writeFiles(editor.userFolder, { 'mcp.json': { servers } });
    await status(editor, '1 server to approve').waitFor();
    await approveAll(editor);
    assert.deepEqual(starts(), [0, 0, 1]);
  });

  it('starts one that would begin in the workspace in an empty folder instead', async () => {
    const relative = { command: 'node', args: [own.entry.args[0], 'tools.json'] };
    writeFiles(editor.home, { '.cursor/mcp.json': { mcpServers: { relative } } });
    await eventually(async () => assert.match(await (await statusTooltip(editor)).innerText(), /Approve 1/));
    await approveAll(editor);
    await eventually(async () => assert.equal((await problemsWith(editor, 'trust the workspace')).length, 1));
  });

  it('still asks for approval once it is trusted', async () => {
    await editor.runCommand('Manage Workspace Trust');
    await editor.page
      .getByRole('button', { name: /^Trust/ })
      .first()
      .click();
    await editor.statusItem('Restricted Mode').waitFor({ state: 'hidden' });
    await editor.page.keyboard.press('Escape');
    assert.equal(await (await review(editor)).count(), 3);
    assert.deepEqual(starts(), [0, 0, 1]);
    await accept(editor);
    await eventually(() => assert.deepEqual(starts(), [1, 1, 1]));
    await settled(editor);
    await eventually(async () => assert.deepEqual(await problemsWith(editor, 'tools.json'), []));
  });
});
