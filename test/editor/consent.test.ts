import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder, writeFiles } from '../support/scratch';
import { ListingServer, StubbornServer, tool } from './scenes/servers';
import {
  accept,
  lens,
  notification,
  problemsWith,
  quickInput,
  review,
  settled,
  status,
  statusTooltip,
} from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

const TYPED = 'ty5f1c9';
const WRITTEN = 'written-secret-b83d20c4';
const LEAK = 'console.error("bad keys", process.env.TYPED_KEY, process.env.WRITTEN_KEY); process.exit(1)';

describeInEditor('Consent, secrets and processes', function () {
  const [first, second] = [new ListingServer([tool('one')]), new ListingServer([tool('two')])];
  const stubborn = new StubbornServer();
  const workspace = scratchFolder();
  const configure = (servers: object, inputs: object[] = []) =>
    writeFiles(workspace, { '.vscode/mcp.json': { servers, inputs } });
  let editor: Editor;

  before(async () => {
    editor = await openEditor({ workspace, settings: { 'mcpTare.timeoutSeconds': 200 } });
  });

  it('stays hidden without servers, and notices a config file that appears', async () => {
    await editor.runCommand('Re-weigh All Servers');
    await notification(editor, 'No MCP server was found').waitFor();
    assert.equal(await status(editor).count(), 0);
    configure({ first: first.entry, second: second.entry });
    await status(editor, '2 servers to approve').waitFor();
  });

  it('starts nothing before approval, and then only what was ticked', async () => {
    await editor.runCommand('Re-weigh All Servers');
    await quickInput(editor).getByText('Start these servers').waitFor();
    await editor.page.keyboard.press('Escape');
    const rows = await review(editor);
    assert.deepEqual([first.starts, second.starts], [0, 0]);

    await rows
      .filter({ hasText: /^second/ })
      .getByRole('checkbox')
      .click();
    await accept(editor);
    await status(editor, /MCP \d+\+/).waitFor();
    await settled(editor);
    assert.deepEqual([first.starts, second.starts], [1, 0]);
  });

  it('approves only the rows that a typed name leaves on show', async () => {
    const [third, fourth] = [new ListingServer([tool('three')]), new ListingServer([tool('four')])];
    configure({ second: second.entry, third: third.entry, fourth: fourth.entry });
    await status(editor, '3 servers to approve').waitFor();
    const rows = await review(editor);
    await editor.page.keyboard.type('third');
    await eventually(async () => assert.equal(await rows.count(), 1));
    await editor.page.keyboard.press('Enter');
    await status(editor, /MCP \d+\+/).waitFor();
    await settled(editor);
    assert.deepEqual([second.starts, third.starts, fourth.starts], [0, 1, 0]);
  });

  it('lets an approval lapse when the entry changes', async () => {
    configure({ first: { ...first.entry, args: [...first.entry.args, '--changed'] } });
    await status(editor, '1 server to approve').waitFor();
    assert.equal(first.starts, 1);
  });

  it('asks for a password, and keeps secrets out of every view, log and stored file', async () => {
    const env = { TYPED_KEY: '${input:key}', WRITTEN_KEY: WRITTEN };
    configure({ leaky: { command: 'node', args: ['-e', LEAK, '${input:key}'], env } }, [
      { id: 'key', type: 'promptString', password: true },
    ]);
    await eventually(async () => assert.match(await (await statusTooltip(editor)).innerText(), /leaky/));
    await review(editor);
    await accept(editor);
    await quickInput(editor).locator('input[type="password"]').fill(TYPED);
    await editor.page.keyboard.press('Enter');

    const [cause] = await eventually(async () => {
      const rows = await problemsWith(editor, 'bad keys');
      assert.equal(rows.length, 1);
      return rows;
    });
    await settled(editor);
    await status(editor).click();
    await editor.webview().getByText('bad keys').first().waitFor();
    const shown = [cause, await editor.webview().locator('body').innerHTML(), editor.log()];
    assert.match(editor.log(), /bad keys/);
    assert.doesNotMatch(shown.join('\n'), new RegExp(`${TYPED}|secret-|undefined undefined`));

    const stored = [editor.home, dirname(editor.userFolder)].flatMap(filesIn);
    assert.ok(stored.some((file) => file.endsWith('last-report')));
    const holding = (secret: string) => stored.filter((file) => readFileSync(file).includes(secret));
    assert.deepEqual(holding(TYPED), []);
    // The editor keeps a copy of mcp.json for itself.
    assert.deepEqual(
      holding(WRITTEN).filter((file) => !file.includes('CachedConfigurations')),
      [],
    );
  });

  it('asks again once the saved answer is forgotten', async () => {
    await editor.runCommand('Forget Saved Inputs...');
    await quickInput(editor).getByText('Forget Saved Inputs', { exact: true }).waitFor();
    // As the panel does by itself on a busy machine, a moment after the palette has closed.
    await editor.webview().getByText('bad keys').first().click();
    await accept(editor);
    await eventually(async () =>
      assert.match(await (await statusTooltip(editor)).innerText(), /Needs input/),
    );
    await editor.runCommand('View: Close All Editors');
  });

  it('shows progress, and ends the whole tree on Cancel', async () => {
    configure({ stubborn: stubborn.entry });
    await status(editor, '1 server to approve').waitFor();
    await review(editor);
    await accept(editor);
    await stubborn.log.untilStarted(3);
    const [, ...tree] = stubborn.log.pids();
    await status(editor).locator('.codicon-loading').waitFor();
    assert.equal(stubborn.log.survivors().length, 3);
    await notification(editor, '0 of 1 server').getByRole('button', { name: 'Cancel' }).click();
    await eventually(() => assert.ok(!stubborn.log.survivors().some((pid) => tree.includes(pid))));
    await settled(editor);
  });

  it('has no worker once it is idle with the panel closed', async () => {
    await stubborn.log.untilGone();
    assert.equal(stubborn.log.pids().length, 3);
  });

  it('leaves no process when the window closes mid-run', async () => {
    await editor.openFile('.vscode/mcp.json');
    await lens(editor, /^Weigh$/).click();
    await stubborn.log.untilStarted(6);
    assert.equal(stubborn.log.survivors().length, 3);
    await editor.closeWindow();
    await stubborn.log.untilGone();
  });
});

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}
