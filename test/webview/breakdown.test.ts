import assert from 'node:assert/strict';
import { describePanel } from './support/describe-panel';
import { FILTERED, LARGE, largeScene, SAMPLE } from './support/sample';
import { tool } from './support/tools';

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b);

describePanel('The breakdown', (panel) => {
  const labels = (kind: string) =>
    panel()
      .page.locator(`[data-tile=${kind}]`)
      .evaluateAll((tiles) => tiles.map((tile) => tile.ariaLabel ?? ''));
  const names = () => panel().page.locator('[role=gridcell].cell-name .clipped').allInnerTexts();
  const rows = async () =>
    (await panel().page.getByRole('rowgroup').getByRole('row').allInnerTexts()).map((row) =>
      row.replace(/\s+/g, ' ').trim(),
    );
  const trail = () => panel().page.locator('[aria-current=location]').innerText();

  it('gives each server an area in proportion to its tokens', async () => {
    await panel().show({ saved: { a: [tool('x', 6_000)], b: [tool('y', 2_000)] } });
    const frames = panel().page.locator('.tile-frame');
    const [a, b] = await frames.evaluateAll((all) =>
      all.map((frame) => frame.clientWidth * frame.clientHeight),
    );
    // The gap between them takes a little from each.
    assert.ok(Math.abs(a / b - 3) < 0.1, `${a} to ${b}`);
  });

  it('gives a tool that is filtered out no area until it is ticked again', async () => {
    await panel().show({
      servers: {
        a: { tools: [tool('x', 6_000)], clients: ['codex'] },
        b: { tools: [tool('off', 9_000)], clients: ['codex'], entry: { disabled_tools: ['off'] } },
      },
      settings: FILTERED.settings,
    });
    assert.deepEqual(await labels('server'), ['a, 6,029 tokens, 1 tool']);
    await panel().tick('b').click();
    assert.deepEqual(await labels('tool'), ['off, 9,003 tokens', 'x, 6,003 tokens']);
  });

  it('zooms from servers to tools to description and schema, and back', async () => {
    await panel().show(SAMPLE);
    assert.deepEqual(await labels('server'), [
      'wiki, 15,000 tokens, 3 tools',
      'db, 6,000 tokens, 2 tools',
      'clock, 1,000 tokens, 1 tool',
    ]);
    await panel().zoomTo('db');
    assert.deepEqual(await labels('tool'), ['query, 4,000 tokens', 'describe, 1,500 tokens']);
    await panel().zoomTo('query');
    assert.deepEqual(await labels('part'), [
      'Description, 2,733 tokens',
      'Schema, 1,255 tokens',
      'Name and wrapper, 12 tokens',
    ]);
    await panel().button('All servers').click();
    assert.equal((await labels('server')).length, 3);
  });

  it('keeps a server’s colour when sizes change and others come', async () => {
    const colours = () =>
      Promise.all(
        ['wiki', 'db', 'clock'].map((id) =>
          panel()
            .row(id)
            .locator('.swatch')
            .evaluate((swatch) => getComputedStyle(swatch).backgroundColor),
        ),
      );
    await panel().show(SAMPLE);
    const before = await colours();
    assert.equal(new Set(before).size, 3);
    const heavier = [...'abcdefgh'].map((id) => [id, [tool('x', 9_000)]]);
    await panel().show({ ...SAMPLE, listed: { ...SAMPLE.listed, ...Object.fromEntries(heavier) } });
    await panel().hideAndShow();
    assert.deepEqual(await colours(), before);
  });

  it('shows a tool’s text and what each parameter costs', async () => {
    await panel().show(SAMPLE);
    await panel().zoomTo('query');
    const detail = panel().page.getByRole('region', { name: 'Tool' });
    await detail.getByText(/^What query does/).waitFor();
    assert.match(
      await detail.innerText(),
      /filter object[^]*900\s+\$defs[^]*300\s+text string, required[^]*\s40\b/,
    );
  });

  it('says why a tool’s text is missing, and asks again on request', async () => {
    panel().host.refusal = 'The worker ended.';
    await panel().show(SAMPLE);
    await panel().zoomTo('edit_page');
    await panel().page.getByRole('alert').getByText('The worker ended.').waitFor();
    panel().host.refusal = null;
    await panel().button('Try again').click();
    await panel()
      .page.getByText(/^What edit_page does/)
      .waitFor();
  });

  it('shows a server’s sources and instructions, and jumps to its config line', async () => {
    await panel().show(SAMPLE);
    await panel().host.page.reveal('breakdown', 'db');
    const detail = panel().page.getByRole('region', { name: 'Server' });
    await detail.getByText('Instructions').click();
    await detail.getByText('How to use db.').waitFor();
    await panel().button('.codex/config.toml:4').click();
    assert.deepEqual(await panel().sent(), [['openSource', 'db', 1]]);
  });

  it('falls back to the nearest place when the one on view is gone', async () => {
    await panel().show(SAMPLE);
    await panel().zoomTo('edit_page');
    await panel().show({ saved: { wiki: [tool('other', 100)] } });
    assert.equal(await trail(), 'wiki');
    await panel().show({ saved: { db: [] } });
    assert.equal(await trail(), 'All servers');
  });

  it('gives each server its description, schema and total, and says what is special about it', async () => {
    await panel().show(SAMPLE);
    assert.deepEqual(await rows(), [
      'wiki 3 tools · grew by 2,000 14,317 640 15,000',
      'db 2 tools 4,210 1,264 6,000',
      'clock 1 tool · from the editor · approximate 978 9 1,000',
    ]);
  });

  it('lists every cost, so that the rows add up to the total', async () => {
    await panel().show(FILTERED);
    await panel().row('db').click();
    assert.equal(await panel().total(), '6,080');
    assert.deepEqual(await rows(), [
      'db 2 of 3 tools 59 5,711',
      'query 0 3,706',
      'describe 0 1,502',
      'drop_table filtered out 0 703',
      'Instructions 487',
      'Wrapper 16',
      'Added by the client 369',
    ]);
  });

  it('sorts, searches and lists all tools together', async () => {
    await panel().show(SAMPLE);
    await panel().button('Name').click();
    assert.deepEqual(await names(), ['clock', 'db', 'wiki']);
    await panel().button('Name').click();
    await panel().search.fill(' PAGE ea ');
    assert.deepEqual(await names(), ['wiki', 'search_pages', 'read_page']);
    await panel().search.fill('(');
    await panel().button('Clear the search').click();
    await panel().button('List all tools together').click();
    await panel().button('Tokens').click();
    assert.deepEqual(await names(), ['search_pages', 'edit_page', 'query', 'read_page', 'describe', 'now']);
  });

  it('draws only the rows in sight of 5,000, and reaches the last', async () => {
    await panel().show(LARGE);
    await panel().button('List all tools together').click();
    const table = panel().page.getByRole('treegrid');
    await table.press('End');
    await table.locator('[aria-rowindex="5001"][data-cursor]').waitFor();
    assert.ok((await table.getByRole('row').count()) < 50);
  });

  for (const [what, large] of [
    ['tools', { saved: { big: Array.from({ length: 5_000 }, (_, index) => tool(`t${index}`, 100)) } }],
    ['servers', largeScene(400, 400)],
  ] as const) {
    it(`groups tiny ${what}, losing no token, and zooms in until each has a tile`, async () => {
      await panel().show(large);
      if (what === 'tools') await panel().zoomTo('big');
      const tiles = panel().page.locator('.tile-layer > [data-tile]');
      const sizes = await tiles.evaluateAll((all) =>
        all.map((tile) => Number(/, ([\d,]+) token/.exec(tile.ariaLabel!)![1].replaceAll(',', ''))),
      );
      assert.ok(sizes.length < 150);
      assert.equal(
        sum(sizes),
        sum(
          Object.values(large.saved!)
            .flat()
            .map(({ tokens }) => tokens!),
        ),
      );
      const groups = tiles.and(panel().page.locator('[data-tile=group]'));
      for (let zooms = 0; zooms < 5 && (await groups.count()) > 0; zooms++) await groups.last().click();
      assert.equal(await groups.count(), 0);
      assert.match(await trail(), new RegExp(`^Ranks [\\d,]+ to ${what === 'tools' ? '5,000' : '400'}$`));
    });
  }
});
