import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import {
  accept,
  exported,
  lens,
  numberIn,
  problemsWith,
  quickInput,
  review,
  settled,
  status,
  statusTokens,
  statusTooltip,
} from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

const EXAMPLE = fileURLToPath(new URL('../../examples/workspace', import.meta.url));
const SERVERS = ['everything', 'filesystem', 'memory', 'notion'];

describeInEditor('The example workspace', function () {
  let editor: Editor;
  const probesOf = (name: string) => editor.log().split(`${name}: listed`).length - 1;

  before(async () => {
    editor = await openEditor({
      workspace: EXAMPLE,
      settings: { 'mcpTare.toolLimit': 800, 'mcpTare.timeoutSeconds': 120 },
    });
  });

  it('shows what would run, and weighs the servers once they are approved', async () => {
    await status(editor, '4 servers to approve').waitFor();
    const rows = await review(editor);
    assert.deepEqual(
      (await rows.locator('.label-name').allInnerTexts()).filter((name) => SERVERS.includes(name)).sort(),
      SERVERS,
    );
    assert.match(await rows.filter({ hasText: 'memory' }).innerText(), /node .*server-memory.dist.index\.js/);
    assert.match(
      (await quickInput(editor).getByRole('textbox').getAttribute('placeholder')) ?? '',
      /background/,
    );
    await accept(editor);
    await status(editor, /MCP \d+(\.\d)?k · \d+%/).waitFor();
    await settled(editor);
    assert.deepEqual(SERVERS.map(probesOf), [1, 1, 1, 1]);
  });

  it('ranks the servers in the tooltip, adding up to the status bar, and names the basis', async () => {
    const tooltip = await statusTooltip(editor);
    const rows = await tooltip.locator('tbody tr').allInnerTexts();
    const counts = rows.map((row) => numberIn(row, /([\d,]+)/));
    assert.match(rows[0], /^notion/);
    assert.deepEqual(
      counts,
      counts.toSorted((a, b) => b - a),
    );
    assert.equal(
      counts.reduce((a, b) => a + b),
      await statusTokens(editor),
    );
    assert.match(await tooltip.innerText(), /VS Code · 200k window · o200k_base/);
  });

  it('takes the warning colour only when over the budget', async () => {
    const warning = status(editor).and(editor.page.locator('.warning-kind'));
    await editor.updateSettings({ 'mcpTare.budget': '5k' });
    await warning.waitFor();
    await editor.updateSettings({ 'mcpTare.budget': '50%' });
    await warning.waitFor({ state: 'hidden' });
  });

  it('opens the treemap on a click, with a tile for each server', async () => {
    await status(editor).click();
    for (const name of SERVERS)
      await editor.webview().locator(`[data-tile="server"][aria-label^="${name}"]`).waitFor();
    await editor.webview().locator('[data-tile="tool"][aria-label^="API-"]').first().waitFor();
  });

  it('has a cost, a hover and one diagnostic for bloated tools on the server’s line', async () => {
    await editor.openFile('.vscode/mcp.json');
    await lens(editor, /^[\d,]+\stokens.*\s9\stools$/).waitFor();
    const hover = await editor.hover('"memory"');
    await hover.getByText('Heaviest tools').waitFor();
    assert.match(await hover.innerText(), /create_entities\s+\d+\s+\d+\s+\d+/);
    await eventually(async () => {
      const bloated = await problemsWith(editor, 'bloated_tool');
      assert.equal(bloated.length, 1);
      assert.match(bloated[0], /API-.*description.*schema.*Ln 18, Col 5/);
    });
  });

  it('re-weighs all servers, or one, from the palette', async () => {
    await editor.runCommand('Re-weigh All Servers');
    await eventually(() => assert.deepEqual(SERVERS.map(probesOf), [2, 2, 2, 2]));
    await settled(editor);
    await editor.runCommand('Re-weigh Server...');
    await editor.pickItem(/^memory/);
    await eventually(() => assert.deepEqual(SERVERS.map(probesOf), [2, 2, 3, 2]));
    await settled(editor);
  });

  it('exports the report', async () => {
    assert.equal(JSON.parse(await exported(editor, 'JSON')).total.tokens, await statusTokens(editor));
  });

  it('shows its log', async () => {
    await editor.runCommand('MCP Tare: Show Log');
    await editor.page
      .locator('.output-view .view-line')
      .filter({ hasText: /memory:\slisted/ })
      .first()
      .waitFor();
  });

  it('shows the stored figure and restores the panel after a reload, starting no server', async () => {
    const tokens = await statusTokens(editor);
    await status(editor).click();
    await editor.webview().locator('[data-tile="server"]').first().waitFor();
    await editor.reload();
    await eventually(async () => assert.equal(await statusTokens(editor), tokens));
    await editor.webview().locator('[data-tile="server"][aria-label^="notion"]').waitFor();
    assert.deepEqual(SERVERS.map(probesOf), [2, 2, 3, 2]);
  });
});
