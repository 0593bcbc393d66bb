import assert from 'node:assert/strict';
import { cutReview } from '../../src/model/review';
import { toolsOf } from '../../src/model/trim';
import { describePanel } from './support/describe-panel';
import { NARROW } from './support/panel-page';
import { DEFERRING, FILTERED, IN_USE, NO_CONSENT, SAMPLE, WITH_AGENT } from './support/sample';
import { tool } from './support/tools';

describePanel('Trimming in the panel', (panel) => {
  const header = () => panel().page.locator('header');
  const review = () => panel().page.getByRole('region', { name: /^(Review|Restore)/ });
  const says = (text: string | RegExp) => review().getByText(text).waitFor();
  const target = () => panel().page.getByRole('textbox', { name: 'At most' });
  /** What the plan that the page asks to have written does to the tools. */
  const written = async () => {
    const [, id] = (await panel().sent()).find(([action]) => action === 'applyTrim')!;
    const { servers } = panel().host.plans[Number(id)]!;
    await panel().host.page.trimApplied('');
    return [
      ...toolsOf(servers, 'cut').map(({ tool }) => `-${tool}`),
      ...toolsOf(servers, 'restored').map(({ tool }) => `+${tool}`),
    ];
  };
  const applied = async (button: string | null = 'Review…') => {
    await (button === null ? panel().planned() : panel().review(button));
    await panel().button('Apply').click();
    return written();
  };

  it('shows the new total at once, from the table and from the treemap, and moves no tile', async () => {
    await panel().show(SAMPLE);
    const box = await panel().tile('query').boundingBox();
    await panel().tile('query').hover();
    await panel().tile('query').locator('.tick').click();
    assert.equal(await panel().total(), '18,000');
    assert.deepEqual(await panel().tile('query').boundingBox(), box);
    assert.equal(
      await panel()
        .tick('db')
        .evaluate((tick: HTMLInputElement) => tick.indeterminate),
      true,
    );
    await panel().tick('wiki').click();
    assert.match(await header().innerText(), /3,000[^]*Preview 4 tools off, -19,000 tokens/);
    assert.deepEqual(await applied(), ['-search_pages', '-edit_page', '-read_page', '-query']);
    await panel().host.page.trimApplied('vscode');
    assert.equal(await panel().total(), '22,000');
  });

  it('takes a server’s instructions with its last tool, and leaves its filter alone when undone', async () => {
    await panel().show(FILTERED);
    await panel().tick('db').click();
    // Codex's own addition goes too, as the server would be switched off.
    assert.equal(await panel().total(), '0');
    await panel().tick('db').click();
    assert.equal(await panel().total(), '6,080');
    assert.equal(await panel().button('Review…').count(), 0);
  });

  it('restores a filtered tool, but not one that the client leaves out', async () => {
    // Codex cannot read a list for `items`.
    const bad = tool('bad', 50, { pair: { type: 'array', items: [{ type: 'string' }] } });
    await panel().show({
      ...FILTERED,
      servers: { ...FILTERED.servers, odd: { tools: [bad], clients: ['codex'] } },
    });
    await panel().search.fill('d');
    assert.equal(await panel().tick('bad').isDisabled(), true);
    await panel().tick('drop_table').click();
    assert.equal(await panel().total(), '6,783');
    await panel().review('Review…');
    await says(/disabled_tools: drop_table.* stays/);
    await panel().button('Remove the rule').click();
    await says('will be removed');
    assert.deepEqual(await applied(null), ['+drop_table']);
  });

  it('ticks only the tools that a search shows', async () => {
    await panel().show(SAMPLE);
    await panel().search.fill('edit');
    await panel().tick('wiki').click();
    assert.deepEqual(await applied(), ['-edit_page']);
  });

  it('keeps each client’s ticks apart, and forgets tools that are gone', async () => {
    await panel().show(SAMPLE);
    await panel().tick('wiki').click();
    await panel().show(DEFERRING);
    assert.equal(await panel().total(), '65');
    await panel().show({ saved: { wiki: [tool('edit_page', 100), tool('new', 200)] } });
    assert.deepEqual(await applied(), ['-edit_page']);
  });

  it('gives the list where a client has no filter', async () => {
    await panel().show({ saved: { clock: [tool('now', 1_000)] }, settings: { client: 'cursor' } });
    await panel().tick('clock').click();
    await panel().review('Review…');
    assert.match(await review().innerText(), /Cursor keeps no tool filter in a file[^]*clock[^]*now/);
    assert.equal(await panel().button('Apply').count(), 0);
  });

  it('offers a custom agent that is not chosen, and counts every tool meanwhile', async () => {
    await panel().show({ ...WITH_AGENT, followsAgent: false });
    await panel().page.getByText('would send 5 tools: 17,000 tokens').waitFor();
    await panel().button('Use it').click();
    assert.deepEqual([await panel().total(), await panel().sent()], ['22,000', [['useCustomAgent']]]);
  });

  it('follows a custom agent that is chosen, with one click back', async () => {
    await panel().show(WITH_AGENT);
    await panel().button('Use the default agent').click();
    assert.deepEqual([await panel().total(), await panel().sent()], ['17,000', [['useDefaultAgent']]]);
    await panel().row('wiki').click();
    assert.match(await panel().row('edit_page').innerText(), /not in the agent/);
    assert.equal(await panel().tick('edit_page').isChecked(), false);
    await panel().tick('clock').click();
    assert.match(await header().innerText(), /16,000[^]*-1,000 tokens/);
    assert.deepEqual(await applied(), ['-now']);
    await panel().tick('edit_page').click();
    assert.equal(await panel().total(), '21,000');
    assert.deepEqual(await applied(), ['-now', '+edit_page']);
  });

  it('restores all that a custom agent leaves out', async () => {
    await panel().show(WITH_AGENT);
    assert.deepEqual(await applied('Restore all…'), ['+edit_page']);
  });

  it('fits from a custom agent’s list, and keeps a tool that an agent which is not chosen has off', async () => {
    await panel().show(WITH_AGENT);
    await panel().review('Fit to Budget…');
    await says('It fits already, at 17,000');
    await target().fill('10k');
    assert.deepEqual(await applied(null), ['-search_pages']);

    await panel().show({ ...WITH_AGENT, followsAgent: false });
    await panel().review('Fit to Budget…');
    await panel().tick('edit_page').click();
    assert.ok(!(await applied(null)).includes('-edit_page'));
  });

  it('fits the rest around the tools that are ticked, and remembers them and the target', async () => {
    await panel().show(SAMPLE);
    await panel().review('Fit to Budget…');
    await says('by size alone');
    await panel().tick('search_pages').click();
    for (const [text, outcome] of [
      ['lots', 'such as 15k or 10%'],
      ['50%', 'It fits already, at 22,000'],
      ['5k', 'out of reach: what stays takes 8,000'],
    ]) {
      await target().fill(text);
      await says(outcome);
      assert.equal(await panel().button('Apply').isDisabled(), true);
    }
    await target().fill('15k');
    assert.equal(await panel().planned(), '13,000');
    await panel().hideAndShow();
    assert.equal(await panel().planned(), '13,000');
    await panel().press('Enter');
    assert.deepEqual(await written(), ['-edit_page', '-query']);
    assert.deepEqual(panel().host.preferences.vscode, {
      keep: [{ server: 'wiki', tool: 'search_pages' }],
      target: '15k',
    });
  });

  it('applies on Enter from the list too, and forgets no kept tool when a review is cancelled', async () => {
    await panel().show(SAMPLE);
    await panel().review('Fit to Budget…');
    await panel().tick('search_pages').click();
    await panel().planned();
    await panel().press('Enter');
    assert.ok(!(await written()).includes('-search_pages'));

    await panel().tick('wiki').click();
    await panel().review('Review…');
    assert.equal(await panel().tick('search_pages').isChecked(), false);
    await panel().press('Escape');
    await panel().sent();
    assert.deepEqual(panel().host.preferences.vscode!.keep, [{ server: 'wiki', tool: 'search_pages' }]);
  });

  it('names the tools that stay, and both savings where tools are deferred', async () => {
    await panel().show({ ...IN_USE, settings: { ...IN_USE.settings, figure: 'up-front' } });
    await panel().review('Cut Unused Tools…');
    assert.match(await review().getByRole('treegrid').innerText(), /Up front\s+Loaded[^]*Stays:\s+describe/);
  });

  it('offers the loaded figure where the one up front fits already', async () => {
    await panel().show(DEFERRING);
    await panel().host.page.review(cutReview('codex', {}, true));
    await target().fill('15k');
    await says('It fits already, at 65 tokens up front');
    await panel().button('Fit that figure instead').click();
    await says('by size alone');
    assert.match(await review().getByRole('status').innerText(), /tokens fully loaded/);
  });

  it('proposes the unused tools in one click, and asks first when it may not read transcripts', async () => {
    await panel().show(NO_CONSENT);
    await panel().button('Cut Unused Tools…').click();
    await panel().button('Count the Calls…').click();
    assert.deepEqual(await panel().sent(), [['showUsage']]);
    await panel().show(IN_USE);
    await says('no call of any tool that goes');
    await panel().button('Show the diff').first().click();
    assert.equal((await panel().sent())[0]![0], 'showDiff');
  });

  it('leaves the review by Escape, with the ticks and the focus in place', async () => {
    await panel().show(SAMPLE);
    await panel().tick('clock').click();
    await panel().review('Review…');
    await panel().press('Escape');
    assert.equal(await panel().total(), '21,000');
    assert.equal(await panel().page.evaluate(() => document.activeElement?.textContent), 'Review…');
  });

  it('keeps the next action in sight in a narrow panel, under a low header', async () => {
    await panel().reset({ size: { ...NARROW, height: 400 } });
    await panel().show(SAMPLE);
    await panel().page.evaluate(() => window.scrollTo(0, 9_999));
    const [box, whole] = [await panel().button('Fit to Budget…').boundingBox(), await header().boundingBox()];
    assert.ok(box!.y >= 0 && whole!.height <= 120, JSON.stringify([box, whole]));
  });
});
