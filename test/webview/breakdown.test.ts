import assert from 'node:assert/strict';
import { violationsOn } from './support/axe';
import { describePanel } from './support/describe-panel';
import { NESTED } from './support/nested';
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

  it('gives the two largest servers hues far apart, also when they are weighed last', async () => {
    const small = Object.fromEntries([...'abcdefgh'].map((id) => [id, [tool('x', 300)]]));
    await panel().show({ saved: small });
    await panel().show({ saved: { ...small, github: [tool('x', 9_000)], notion: [tool('x', 8_000)] } });
    const [first, second] = await panel()
      .page.locator('[data-tile=tool]')
      .evaluateAll((tiles) => tiles.map((tile) => getComputedStyle(tile).backgroundColor));
    const hueOf = (colour: string) => Number(/^oklch\(\S+ \S+ ([\d.]+)\)$/.exec(colour)![1]);
    const turn = Math.abs(hueOf(first) - hueOf(second));
    assert.ok(Math.min(turn, 360 - turn) >= 60, `${first} and ${second}`);
  });

  it('draws the smaller tools as one cell each, with no figure that would look like a tool’s', async () => {
    const small = Array.from({ length: 60 }, (_, index) => tool(`small_tool_${index}`, 50));
    await panel().show({
      saved: { a: [tool('x', 2_000)], b: [tool('y', 2_500), ...small], c: [tool('z', 20_000)] },
    });
    const group = panel().page.locator('[data-tile=group]');
    assert.equal(await group.innerText(), '60 smaller tools');
    assert.equal((await group.locator('path').getAttribute('d'))!.match(/M/g)!.length, 60);
    assert.equal(await group.getAttribute('title'), '60 smaller tools, 3,000 tokens');
  });

  for (const width of [1280, 800, 400]) {
    it(`shows each label whole and level, or not at all, at ${width} pixels`, async () => {
      await panel().reset({ size: { width, height: 800 } });
      await panel().show(largeScene(90, 9));
      const drawn = await panel()
        .page.locator('[data-tile]:not([data-tile=group]):has(.tile-label)')
        .evaluateAll((tiles) =>
          tiles.map((tile) => {
            const text = document.createRange();
            text.selectNodeContents(tile.querySelector('.tile-label')!);
            const [inner, outer] = [text.getClientRects(), tile.getBoundingClientRect()];
            return {
              name: tile.ariaLabel!.split(',')[0],
              lines: tile.querySelector<HTMLElement>('.tile-name')!.innerText.split('\n'),
              isInside: [...inner].every(
                ({ right, bottom }) => right <= outer.right && bottom <= outer.bottom,
              ),
            };
          }),
        );
      assert.equal(drawn.filter(({ name }) => name.startsWith('server-')).length, 9);
      for (const { name, lines, isInside } of drawn) {
        assert.equal(lines.join(''), name);
        assert.ok(lines.slice(0, -1).every((line) => /[_-]$/.test(line)) && isInside, name);
      }
    });
  }

  it('names a server that would be a sliver below the map', async () => {
    await panel().show({ saved: { wiki: [tool('x', 20_000)], clock: [tool('now', 90)] } });
    assert.match(await panel().tile('clock').innerText(), /^clock\s90$/);
    await panel().zoomTo('clock');
    assert.equal(await trail(), 'clock');
  });

  it('opens nested parameters, and follows a reference until it comes round', async () => {
    await panel().show(NESTED);
    await panel().zoomTo('ship');
    const list = panel().page.locator('.parameters');
    await panel()
      .button(/^parcels object\[\]/)
      .click();
    await panel()
      .button(/^to Address/)
      .click();
    assert.match(
      (await list.innerText()).replace(/\s+/g, ' '),
      /to Address 12 tokens Shared, and counted once in \$defs\/Address forward Address, as above 12 tokens city string 7 tokens grams number 7 tokens/,
    );
    assert.equal(
      await panel()
        .button(/^forward/)
        .count(),
      0,
    );
    assert.deepEqual(await violationsOn(panel().page), []);
  });

  it('shows a tool’s text and what each parameter costs', async () => {
    await panel().show(SAMPLE);
    await panel().zoomTo('query');
    const detail = panel().page.getByRole('region', { name: 'Tool' });
    await detail.getByText(/^What query does/).waitFor();
    assert.match(
      await detail.innerText(),
      /filter object\s+900\s[^]*\$defs[^]*300\s+tokens\s+text string, required\s+40\b/,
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
      const tiles = panel().page.locator('[data-tile][aria-level="1"]');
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
