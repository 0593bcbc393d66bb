import assert from 'node:assert/strict';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { scratchFolder } from '../support/scratch';
import { codexConfig, ListingServer, tool } from './scenes/servers';
import {
  approveAll,
  lens,
  problemsWith,
  quickFix,
  settled,
  status,
  statusTooltip,
  textOnScreen,
} from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

const TRICK = '[a](command:mcpTare.reweigh) $(bug) <b>c</b>|d';

describeInEditor('Config files', function () {
  const inToml = new ListingServer([tool('toml_big', 1100), tool('toml_huge', 1500), tool('toml_small')]);
  const inYaml = new ListingServer([tool('yaml_big', 1150), tool('yaml_small', 0)]);
  const tricky = new ListingServer([tool(TRICK)]);
  const growing = new ListingServer([tool('search'), tool('fetch')]);
  const home = scratchFolder({
    '.codex/config.toml': codexConfig('in_toml', inToml),
    '.continue/config.yaml': stringify({ name: 'Mine', mcpServers: [{ name: 'in_yaml', ...inYaml.entry }] }),
  });
  const servers = {
    growing: growing.entry,
    [TRICK]: tricky.entry,
    typo: { command: 'no-such-command', cwd: '{workspaceFolder}' },
  };
  const workspace = scratchFolder({
    '.vscode/mcp.json': JSON.stringify({ servers }).replace(/(?="(growing|typo|\[a))/g, '\n'),
  });
  let editor: Editor;

  before(async () => {
    editor = await openEditor({ workspace, home, settings: { 'editor.wordWrap': 'on' } });
    await approveAll(editor);
  });

  it('annotates TOML, with one diagnostic for two bloated tools that follows edits', async () => {
    await editor.openFile(join(home, '.codex/config.toml'));
    await lens(editor, /tokens.*in\sCodex.*3\stools/).waitFor();
    await (await editor.hover('in_toml')).getByRole('cell', { name: 'toml_huge' }).waitFor();
    const bloated = () =>
      problemsWith(editor, 'toml_huge').then((rows) => rows.filter((row) => row.includes('bloated_tool')));
    await eventually(async () => assert.match((await bloated()).join('\n'), /^.*toml_big.*Ln 2, Col 14\]$/));

    await editor.runCommand('View: Focus Active Editor Group');
    await editor.page.keyboard.press('Enter');
    await editor.page.keyboard.press('Enter');
    await eventually(async () => assert.match((await bloated()).join('\n'), /Ln 4, Col 14\]$/));
    await editor.runCommand('File: Revert File');
  });

  it('annotates YAML, and switches a rule off for one server from a quick fix', async () => {
    await editor.openFile(join(home, '.continue/config.yaml'));
    await lens(editor, /tokens\sin\sContinue.*2\stools/).waitFor();
    await (await editor.hover('in_yaml')).getByRole('cell', { name: 'yaml_big' }).waitFor();
    await eventually(async () =>
      assert.match((await problemsWith(editor, 'yaml_big')).join('\n'), /bloated_tool.*Ln 3,/),
    );
    await quickFix(editor, 'in_yaml', 'Hide “Bloated tools” for in_yaml');
    await eventually(async () => assert.deepEqual(await problemsWith(editor, 'yaml_big'), []));
    assert.notDeepEqual(await problemsWith(editor, 'toml_big'), []);
  });

  it('gives a failed server its cause, and mends a forgotten $', async () => {
    await editor.openFile('.vscode/mcp.json');
    await lens(editor, 'Failed').waitFor();
    await quickFix(editor, '{workspaceFolder}', '${workspaceFolder}');
    await eventually(async () => assert.match(await textOnScreen(editor), /"\$\{workspaceFolder\}"/));
    await editor.runCommand('File: Revert File');
  });

  it('keeps a server’s text as text in the hover and the tooltip', async () => {
    for (const open of [() => editor.hover('$(bug)'), () => statusTooltip(editor)]) {
      const cell = (await open()).getByRole('cell', { name: '<b>' });
      assert.equal((await cell.innerText()).replaceAll('\u200b', ''), TRICK);
      assert.equal(await cell.locator('a, b, .codicon').count(), 0);
    }
  });

  it('sees a server grow, opens the diff, and keeps one diagnostic until it is acknowledged', async () => {
    growing.list([tool('search', 710), tool('fetch')], '2.0.0');
    await editor.runCommand('Re-weigh Server...');
    await editor.pickItem(/^growing/);
    await settled(editor);
    await lens(editor, /\+700\ssince\s1\.0\.0/).waitFor();
    assert.match(await (await statusTooltip(editor)).innerText(), /\+700 since 1\.0\.0/);
    await eventually(async () => assert.equal((await problemsWith(editor, 'grew by 700 tokens')).length, 1));

    await lens(editor, '+700').click();
    await editor
      .webview()
      .getByRole('button', { name: /search/ })
      .click();
    const diff = editor.page.locator('.monaco-diff-editor');
    await diff
      .locator('.modified .view-line')
      .filter({ hasText: /Does\ssearch/ })
      .first()
      .waitFor();
    await diff.locator('.char-insert').first().waitFor({ state: 'attached' });
    assert.equal((await problemsWith(editor, 'grew by')).length, 1);

    await editor.openFile('.vscode/mcp.json');
    await quickFix(editor, '"growing"', 'Acknowledge');
    await eventually(async () => assert.deepEqual(await problemsWith(editor, 'grew by'), []));
  });

  it('switches to another client from the tooltip', async () => {
    await (await statusTooltip(editor)).getByText(/^Continue/).click();
    await status(editor, /MCP 1\.2k · 0\.6%/).waitFor();
  });
});
