import assert from 'node:assert/strict';
import { describePanel } from './support/describe-panel';
import { DB, DEFERRING, NO_COMMA, SAMPLE, TROUBLE, TROUBLED, UNREADABLE, WIKI } from './support/sample';
import type { Scene } from './support/scene';
import { tool } from './support/tools';

const SMALL: Scene = { listed: { clock: [tool('now', 100)] } };

describePanel('The panel’s states', (panel) => {
  const text = (selector = 'main') => panel().page.locator(selector).innerText();
  const statusRow = (name: string) =>
    panel()
      .page.getByRole('listitem')
      .filter({ has: panel().page.getByText(name, { exact: true }) });

  it('asks for its state, and says what it waits for', async () => {
    await panel().hideAndShow();
    assert.deepEqual(await panel().sent(), [['ready']]);
    assert.match(await text(), /Reading your MCP configs/);
  });

  it('gives the total, its share, the verdict and the basis', async () => {
    await panel().show(SAMPLE);
    assert.match(await text('header'), /22,000\s+tokens, 11% of the 200k window\s+Over budget/);
    assert.match(await text('header'), /Budget 20k from settings, exceeded by 2k/);
    await panel().button('How this is counted').click();
    assert.match(await text('#basis'), /read in the source of VS Code.* \d+\.\d+\.\d+[^]*not a bill/);
  });

  it('judges the client that stands worst, and not the sum of several', async () => {
    await panel().show({
      servers: { wiki: { ...WIKI, clients: ['codex'] }, db: { ...DB, clients: ['vscode'] } },
      settings: { client: null, figure: 'loaded' },
    });
    assert.match(
      await text('header'),
      /tokens fully loaded in Codex CLI[^]*Within budget[^]*Codex CLI, which has the least room, is [\d,]+ tokens under/,
    );
  });

  it('shows both figures where they differ, and lets the other lead', async () => {
    await panel().show(DEFERRING);
    assert.equal(await panel().total(), '65');
    assert.match(await panel().row('wiki').innerText(), /\s6\s+15,034$/);
    await panel().button('How this is counted').click();
    await panel().button('21,114 fully loaded').click();
    assert.deepEqual(await panel().sent(), [['setFigure', 'loaded']]);
  });

  it('says what tool search would make of the total when deferral cannot be seen', async () => {
    await panel().show(SAMPLE);
    await panel().button('How this is counted').click();
    assert.match(await text('header'), /22,000[^]*tool search would get 537 up front/);
  });

  it('shows on a first run what would be started, and no figure', async () => {
    await panel().show({ servers: { tracker: TROUBLE.tracker } });
    assert.match(
      await text(),
      /tracker-mcp --stdio\s+Starts in .*project · Sets TRACKER_KEY\s+Asks for a sandbox/,
    );
    assert.doesNotMatch(await text(), /\s0\b|Within budget|Light/);
    await panel().button('Review and Weigh…').click();
    assert.deepEqual(await panel().sent(), [['approve']]);
  });

  it('counts on a first run every server that the review will list, other clients’ too', async () => {
    await panel().show({
      servers: { here: { reached: 'found' }, elsewhere: { reached: 'found', clients: ['codex'] } },
    });
    assert.match(await text(), /See what your 2 MCP servers cost/);
  });

  it('asks for approval before it asks for inputs', async () => {
    await panel().show({ servers: { maps: { ...TROUBLE.maps, reached: 'found' } } });
    await statusRow('maps').getByRole('button', { name: 'Approve…' }).click();
    assert.deepEqual(await panel().sent(), [['approve', 'maps']]);
  });

  it('gives the servers outside the total the room that the table leaves', async () => {
    const { broken, mail, maps, notes } = TROUBLE;
    await panel().show({ ...SMALL, servers: { broken, mail, maps, notes } });
    const outside = panel().page.locator('.outside');
    assert.equal(await outside.evaluate((list) => list.scrollHeight - list.clientHeight), 0);
  });

  it('offers trust, and no approval, in an untrusted workspace', async () => {
    await panel().show({ servers: { db: { ...DB, clients: ['vscode'], reached: 'found' } }, trusted: false });
    assert.equal(
      await panel()
        .button(/Approve|Weigh/)
        .count(),
      0,
    );
    await panel().button('Manage Workspace Trust').click();
    assert.deepEqual(await panel().sent(), [['manageTrust']]);
  });

  it('gives each server without a figure its cause and its next step', async () => {
    await panel().show(TROUBLED);
    assert.match(await statusRow('broken').innerText(), /Failed[^]*"no-such-command" was not found/);
    await panel().page.getByText('Switched off').first().click();
    assert.match(await statusRow('old').innerText(), /deniedServers bars it/);
    assert.match(await statusRow('db@user').innerText(), /mcp\.json:10 has the same name/);
    await panel().page.getByText('Only in other clients').click();
    const steps = [
      ['broken', 'Try Again', ['reweigh', 'broken']],
      ['broken', '.vscode/mcp.json:17', ['openSource', 'broken', 0]],
      ['tracker', 'Approve…', ['approve', 'tracker']],
      ['maps', 'Answer Inputs…', ['answerInputs', 'maps']],
      ['mail', 'Sign In and Weigh', ['signIn', 'mail']],
      ['notes', 'View Codex', ['chooseClient', 'codex']],
    ] as const;
    for (const [row, name, action] of steps) {
      await statusRow(row).getByRole('button', { name }).click();
      assert.deepEqual(await panel().sent(), [action]);
    }
  });

  it('says why a total is partial, and does not reassure on one', async () => {
    const tooDeep = { name: 'deep', inputSchema: JSON.parse('['.repeat(300) + ']'.repeat(300)) };
    const cases: [Scene, string][] = [
      [{ ...SMALL, servers: TROUBLE }, '4 servers missing'],
      [{ ...SMALL, files: UNREADABLE }, 'a config is unreadable'],
      [{ servers: { clock: { tools: [tool('now', 100), tooDeep] } } }, 'a tool is uncounted'],
    ];
    for (const [partial, cause] of cases) {
      await panel().show(partial);
      assert.match(await text('header'), new RegExp(`Partial: ${cause}`));
      assert.match(
        (await panel().page.getByRole('meter').getAttribute('aria-valuetext'))!,
        /at most 200k left/,
      );
      assert.doesNotMatch(await text('header'), /unlikely/);
    }
  });

  it('counts a run’s progress, keeps earlier figures meanwhile, and can cancel', async () => {
    const db = { ...DB, weighing: true };
    await panel().show({ ...SAMPLE, servers: { wiki: { ...WIKI, weighing: true }, db } });
    await panel().show({ ...SAMPLE, servers: { wiki: WIKI, db } });
    assert.match(await text('header'), /22,000[^]*Weighing, 1 of 2 done/);
    await panel().button('Cancel').click();
    assert.deepEqual(await panel().sent(), [['cancel']]);
    await panel().show(SAMPLE);
    assert.doesNotMatch(await text('header'), /Weighing/);
  });

  it('tells an empty setup from one that could not be read', async () => {
    await panel().show({});
    await panel().button('Add a Server…').click();
    // Two clients warn of the first file, so the error is the third problem. It is shown first.
    const warned = { servers: { misplaced: { command: 'misplaced' } } };
    await panel().show({ files: { 'project/.mcp.json': warned, 'project/.vscode/mcp.json': NO_COMMA } });
    assert.match(await text(), /a comma is expected[^]*No server could be read/);
    await panel().button('.vscode/mcp.json:3').click();
    assert.deepEqual(await panel().sent(), [['addServer'], ['openProblem', 2]]);
  });

  it('shows a failure of the worker, with or without earlier figures', async () => {
    await panel().show(null, 'The worker ended.');
    assert.match(await text(), /The worker ended\.\s+Try Again\s+Show Log/);
    await panel().show(SAMPLE, 'The worker ended.');
    assert.match(await text(), /22,000[^]*The worker ended/);
  });

  it('has the editor ask for another client, and follows the choice', async () => {
    await panel().show(SAMPLE);
    await panel().button('VS Code').click();
    await panel().show(DEFERRING);
    await panel().button('Codex CLI').waitFor();
    assert.deepEqual(await panel().sent(), [['chooseClient']]);
  });

  it('keeps tab, zoom, search, order and ticks while it is hidden', async () => {
    await panel().show(SAMPLE);
    await panel().zoomTo('wiki');
    await panel().tick('edit_page').click();
    await panel().button('Name').click();
    await panel().search.fill('page');
    const before = await text();
    await panel().openTab('Findings');
    await panel().hideAndShow();
    assert.equal(
      await text('[role=tab][aria-selected=true]'),
      await panel().page.getByRole('tab', { name: 'Findings' }).innerText(),
    );
    await panel().openTab('Breakdown');
    await panel().page.getByRole('row', { name: 'read_page' }).waitFor();
    assert.equal(await text(), before);
    assert.equal(await panel().search.inputValue(), 'page');
  });

  it('starts afresh from a state that another version saved', async () => {
    await panel().page.evaluate(() => sessionStorage.setItem('state', '{"version":0,"place":null}'));
    await panel().hideAndShow();
    await panel().show(SAMPLE);
    assert.equal(await panel().total(), '22,000');
  });

  it('recovers from a state that it cannot draw', async () => {
    await panel().page.evaluate(() => sessionStorage.setItem('state', '{"version":1,"place":null}'));
    await panel().hideAndShow();
    await panel().show(SAMPLE);
    await panel().button('Reset the View').click();
    assert.equal(await panel().total(), '22,000');
  });
});
