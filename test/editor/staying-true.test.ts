import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { scratchFolder, writeFiles } from '../support/scratch';
import { codexConfig, ListingServer, StubbornServer, tool } from './scenes/servers';
import {
  accept,
  approveAll,
  chooseClient,
  exported,
  lens,
  notification,
  numberIn,
  quickInput,
  review,
  settled,
  status,
  statusTokens,
  statusTooltip,
} from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

describeInEditor('The second time round', function () {
  const bare = (name: string) => ({
    name,
    inputSchema: { type: 'object', properties: { stops: { type: 'array' } } },
  });
  const dbTools = (words: number) => [tool('query', words), bare('ship')];
  const db = new ListingServer(dbTools(1200));
  const [notes, other] = [new ListingServer([tool('search')]), new ListingServer([tool('other_big', 1300)])];
  const hanging = new StubbornServer();
  const smallTools = [tool('a'), tool('b'), tool('c')];
  const small = Object.fromEntries(
    Array.from({ length: 11 }, (_, index) => [
      `small${index}`,
      new ListingServer([smallTools[index % 3]]).entry,
    ]),
  );
  const home = scratchFolder({ '.codex/config.toml': codexConfig('db', db) + codexConfig('notes', other) });
  const workspace = scratchFolder();
  const inputs = [{ id: 'key', type: 'promptString', password: true, description: 'The key' }];
  const textOf = (changed = {}) =>
    JSON.stringify({ servers: { db: db.entry, notes: notes.entry, ...changed }, inputs }).replace(
      /(?="(db|notes|keyed|small\d+)":)/g,
      '\n',
    );
  const configure = (changed = {}) => writeFiles(workspace, { '.vscode/mcp.json': textOf(changed) });
  const tooltipText = async () => (await statusTooltip(editor)).innerText();
  let editor: Editor;

  async function reweighAndApprove() {
    await editor.runCommand('Re-weigh All Servers');
    await quickInput(editor).getByText('Start these servers').waitFor();
    await accept(editor);
  }
  async function reweighDb() {
    const starts = db.starts;
    await editor.runCommand('Re-weigh Server...');
    await editor.pickItem(/^db/);
    await eventually(() => assert.ok(db.starts > starts));
    await settled(editor);
  }
  async function answer(text: string) {
    await quickInput(editor).getByText('The key').waitFor();
    await quickInput(editor).locator('.quick-input-box input').fill(text);
    await editor.page.keyboard.press('Enter');
  }

  before(async () => {
    configure({ notes: { command: 'no-such-command' } });
    const settings = {
      'editor.wordWrap': 'on',
      'mcpTare.timeoutSeconds': 200,
      'mcpTare.refreshAfterHours': 0,
      'mcpTare.disabledRules': ['bloated_tools'],
    };
    editor = await openEditor({ workspace, home, settings });
    await notification(editor, '"bloated_tools", which is no rule')
      .getByRole('button', { name: 'Open Setting' })
      .waitFor();
    await approveAll(editor);
    await editor.openFile('.vscode/mcp.json');
  });

  it('asks for the approval of a mended entry on Re-weigh All, and then has its figure', async () => {
    await lens(editor, 'Failed').waitFor();
    configure();
    await lens(editor, /Needs\sapproval/).waitFor();
    await reweighAndApprove();
    await status(editor, /MCP 1\.\dk ·/).waitFor();
    // Codex has another server of that name.
    assert.match(await tooltipText(), /^notes\s+\d\d\s/m);
  });

  it('puts the tools of a bloated server before the hints for its author', async () => {
    const hover = await editor.hover('"db"');
    await hover.getByRole('cell', { name: 'query' }).waitFor();
    assert.match(await hover.innerText(), /Heaviest tools[^]*query[^]*For its author/);
    assert.doesNotMatch(await hover.innerText(), /undocumented_tool/);
  });

  it('gives each file the warnings and figures of its own client', async () => {
    await editor.openFile(join(home, '.codex/config.toml'));
    await lens(editor, /tokens.*in\sCodex.*2\stools/).waitFor();
    const rows = await eventually(async () => {
      const all = await editor.problems();
      const sizes = all.flatMap((row) => /"query" ≈?([\d,]+)/.exec(row)?.[1] ?? []);
      assert.equal(new Set(sizes).size, 2, all.join('\n'));
      return all;
    });
    assert.equal(rows.filter((row) => row.includes('VS Code fails')).length, 1);
    await editor.runCommand('View: Toggle Panel Visibility');
    await editor.openFile('.vscode/mcp.json');
  });

  it('marks growth in the bar until it is acknowledged, and shows every change since', async () => {
    const mark = status(editor).locator('.codicon-arrow-up');
    db.list(dbTools(3200));
    await reweighDb();
    db.list([...dbTools(3200), tool('tiny', 0)]);
    await reweighDb();
    await mark.waitFor();
    await editor.runCommand('Show Changes');
    const card = editor.webview().getByRole('article');
    await card.getByRole('row', { name: /query.*\+2,000/ }).waitFor();
    await card.getByRole('row', { name: /tiny/ }).waitFor();
  });

  it('exports what the panel shows, and says that ticks are not applied', async () => {
    const page = editor.webview();
    const findings = numberIn(await page.getByRole('tab', { name: /Findings/ }).innerText(), /(\d+)/);
    await page.getByRole('tab', { name: 'Breakdown' }).click();
    await page.getByRole('checkbox', { name: 'Send notes', exact: true }).click();
    const markdown = await exported(editor, 'Markdown');
    assert.equal(markdown.slice(markdown.indexOf('Findings')).match(/^- \*\*/gm).length, findings);
    assert.match(markdown, /ticks that are not applied[^]*grew by 2,0\d\d tokens/);
    assert.doesNotMatch(markdown, /other_big|--top|@vscode|Codex/);
    assert.ok(![workspace, home].some((folder) => markdown.includes(folder)));
    await page.getByRole('button', { name: 'Reset' }).click();
    await page.getByRole('tab', { name: /Changes/ }).click();
    await page.getByRole('button', { name: 'Acknowledge' }).click();
    await status(editor).locator('.codicon-arrow-up').waitFor({ state: 'hidden' });
  });

  it('does not show another client its result from before a newer one, and remembers that client', async () => {
    await chooseClient(editor, 'Codex');
    await status(editor, 'Codex CLI').waitFor();
    await reweighDb();
    await status(editor, /MCP ~\d.*Codex CLI/).waitFor();
    await chooseClient(editor, 'VS Code');
    db.list(dbTools(6200));
    await status(editor).filter({ hasNotText: 'Codex' }).waitFor();
    await reweighDb();
    await chooseClient(editor, 'Codex');
    await status(editor, /MCP ~[\d.k]+ up front · .* · Codex CLI/).waitFor();
    assert.ok(numberIn(await tooltipText(), /([\d,]+) fully loaded/) > 7_500);
    await editor.reload();
    await status(editor, 'Codex CLI').waitFor();
  });

  it('has a tooltip whose rows add up', async () => {
    const addsUp = async (rows: number) => {
      const tooltip = await statusTooltip(editor);
      const cells = await tooltip.locator('tbody td:nth-child(2)').allInnerTexts();
      assert.equal(cells.length, rows);
      assert.equal(
        cells.reduce((total, cell) => total + numberIn(cell, /([\d,]+)/), 0),
        await statusTokens(editor),
      );
    };
    await addsUp(2);
    await chooseClient(editor, 'Automatic');
    configure(small);
    await status(editor, /\+ ·/).waitFor();
    await approveAll(editor);
    await eventually(() => addsUp(11));
  });

  it('keeps its client when a comma is deleted, and shows the error', async () => {
    writeFiles(workspace, { '.vscode/mcp.json': textOf().replace(',', '') });
    await status(editor, /MCP: config error\s*$/).waitFor();
    assert.match(await tooltipText(), /mcp\.json, line 2: .*comma/i);
    await editor.webview().getByText('No server could be read').waitFor();
  });

  it('asks again for a key that the server refused', async () => {
    const keys = [];
    const server = createServer((request, response) => {
      keys.push(request.headers['x-key']);
      response.writeHead(401).end();
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    try {
      configure({
        keyed: { url: `http://127.0.0.1:${server.address().port}`, headers: { 'X-Key': '${input:key}' } },
      });
      await editor.openFile('.vscode/mcp.json');
      await lens(editor, 'Approve').waitFor();
      await reweighAndApprove();
      await answer('mistyped');
      await lens(editor, /Enter\sIt\sAgain/).click();
      await answer('retyped');
      await eventually(() => assert.equal(keys.at(-1), 'retyped'));
      await settled(editor);
      await editor.runCommand('Re-weigh All Servers');
      await answer('once more');
      await eventually(() => assert.equal(keys.at(-1), 'once more'));
    } finally {
      server.close();
    }
  });

  it('cancels only the server whose Cancel is clicked', async () => {
    const second = new StubbornServer();
    configure({ small0: hanging.entry, small1: second.entry });
    await eventually(async () => assert.equal(await lens(editor, 'Approve').count(), 2));
    await review(editor);
    await accept(editor);
    await Promise.all([hanging, second].map(({ log }) => log.untilStarted(3)));
    await eventually(async () => assert.equal(await lens(editor, 'Cancel').count(), 2));
    await lens(editor, 'Cancel').first().click();
    // The worker is the first of each log's three processes.
    await eventually(() =>
      assert.deepEqual([hanging, second].map(({ log }) => log.survivors().length).sort(), [1, 3]),
    );
    await editor.runCommand('Cancel Weighing');
    await settled(editor);
  });
});
