import assert from 'node:assert/strict';
import type { Locator } from 'playwright-core';
import { describePanel } from './support/describe-panel';
import { NESTED } from './support/nested';
import { SAMPLE } from './support/sample';
import { tool } from './support/tools';

describePanel('The panel, by keyboard alone', (panel) => {
  async function tabTo(target: Locator) {
    for (let presses = 0; presses < 40; presses++) {
      await panel().press('Tab');
      if (await target.evaluate((element) => element.matches(':focus'))) return;
    }
    assert.fail(`Tab never reaches ${target}.`);
  }
  const trail = () => panel().page.locator('[aria-current=location]').innerText();

  it('moves, zooms and ticks in the treemap, and comes back to the tile it left', async () => {
    await panel().show(SAMPLE);
    await tabTo(panel().page.getByRole('tree'));
    await panel().press('ArrowRight', 'Enter', 'ArrowDown', 'Space');
    assert.equal(await panel().total(), '20,500');
    await panel().press('Enter');
    assert.equal(await trail(), 'describe');
    await panel().press('Escape', 'Escape', 'Space');
    assert.equal(await trail(), 'All servers');
    assert.equal(await panel().total(), '16,000');
  });

  const focused = async () => (await panel().page.locator(':focus').innerText()).replace(/\s+/g, ' ');

  it('marks only the tile that it is on', async () => {
    await panel().show(SAMPLE);
    await tabTo(panel().page.getByRole('tree'));
    await panel().press('ArrowRight');
    assert.equal(await panel().page.locator('.tile .tick:visible').count(), 1);
  });

  it('comes back to the server of the tool that it left', async () => {
    await panel().show(SAMPLE);
    await panel().zoomTo('query');
    await panel().button('All servers').press('Enter');
    await panel().press('Enter');
    assert.equal(await trail(), 'db');
  });

  it('opens and closes a parameter, and goes on from the first one that “Show more” brings', async () => {
    await panel().show(NESTED);
    await panel().zoomTo('ship');
    const parcels = panel().button(/^parcels/);
    await parcels.waitFor();
    await tabTo(parcels);
    await panel().press('ArrowRight', 'Tab');
    assert.match(await focused(), /^to Address/);
    await panel().press('Shift+Tab', 'Enter');
    assert.equal(await parcels.getAttribute('aria-expanded'), 'false');
    await tabTo(panel().button('Show 4 more'));
    await panel().press('Enter');
    assert.match(await focused(), /^g string/);
  });

  it('moves to the treemap when the tool that it is in goes', async () => {
    await panel().show(NESTED);
    await panel().zoomTo('ship');
    await panel()
      .button(/^parcels/)
      .focus();
    await panel().show({ saved: { depot: [tool('other', 100)] } });
    assert.equal(await panel().page.locator(':focus').getAttribute('role'), 'tree');
  });

  it('opens, ticks and closes rows of the table, and applies', async () => {
    await panel().show(SAMPLE);
    await tabTo(panel().page.getByRole('treegrid'));
    await panel().press('ArrowRight', 'ArrowDown', 'ArrowDown', 'Space', 'Enter');
    assert.equal(await trail(), 'edit_page');
    await panel().press('ArrowLeft', 'ArrowLeft');
    assert.equal(await panel().row('edit_page').count(), 0);
    await tabTo(panel().button('Review…'));
    await panel().press('Enter');
    assert.equal(await panel().planned(), '17,000');
    await panel().press('Enter');
    assert.equal((await panel().sent())[0]![0], 'applyTrim');
  });

  it('gets past a name that a server lists twice', async () => {
    await panel().show({ saved: { twins: [tool('same', 300), tool('same', 200), tool('last', 100)] } });
    await tabTo(panel().page.getByRole('treegrid'));
    await panel().press('ArrowRight', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Space');
    // VS Code sends only the first of the twins.
    assert.equal(await panel().total(), '300');
  });

  it('takes the target first when it fits to the budget, and keeps a tool with Space', async () => {
    await panel().show(SAMPLE);
    await tabTo(panel().button('Fit to Budget…'));
    await panel().press('Enter');
    await panel().planned();
    await panel().press('9', 'k');
    assert.equal(await panel().planned(), '9,000');
    await tabTo(panel().page.getByRole('treegrid', { name: 'Tools that change' }));
    await panel().press('ArrowDown', 'Space');
    await panel().planned();
    assert.match(await panel().row('search_pages').innerText(), /kept/);
  });

  it('changes tab and snapshot with the arrow keys', async () => {
    await panel().show(SAMPLE);
    await tabTo(panel().page.getByRole('tab', { name: 'Breakdown' }));
    await panel().press('End', 'ArrowLeft');
    await tabTo(panel().page.getByRole('radio', { checked: true }));
    await panel().press('ArrowLeft');
    await panel().page.getByText('first snapshot').waitFor();
  });
});
