import assert from 'node:assert/strict';
import { describePanel } from './support/describe-panel';
import { DEFERRING, IN_USE } from './support/sample';

describePanel('The panel, on which tools are used', (panel) => {
  const text = (selector: string) => panel().page.locator(selector).innerText();
  const sizeColumn = () => text('.grid-head [data-column="tokens"]');

  it('offers to read transcripts, and leaves the question to the editor', async () => {
    await panel().show({ ...DEFERRING, settings: { client: 'codex', offersUsage: true } });
    await panel().button('Show which tools you use…').click();
    assert.deepEqual(await panel().sent(), [['showUsage']]);
  });

  it('says that use is unknown without history, and shows no zero', async () => {
    await panel().show({ ...IN_USE, talk: () => [] });
    assert.match(await text('.cost-table'), /No request is on record in this project in the last 30 days/);
    assert.doesNotMatch(await text('.cost-table'), /Calls|unused/);
  });

  it('starts a deferring client on its cost in use, and keeps the area that is chosen', async () => {
    await panel().show(IN_USE);
    assert.equal(await sizeColumn(), 'In use');
    assert.match(await panel().row('db').innerText(), /\s2\s+3 days ago\s+3\d,\d{3}$/);
    await panel().button('Definitions').click();
    await panel().page.getByRole('button', { name: 'Definitions', pressed: true }).waitFor();
    assert.equal(await sizeColumn(), 'Loaded');
    await panel().hideAndShow();
    await panel().show(IN_USE);
    assert.equal(await sizeColumn(), 'Loaded');
    assert.match(await text('.readout-pointer'), /Hollow tiles are unused/);
    const hollow = await panel().page.locator('[data-unused][data-tile="tool"] .tile-name').allInnerTexts();
    assert.deepEqual([hollow.includes('query'), hollow.includes('describe')], [true, false]);
  });

  it('says which part of a cost is measured', async () => {
    await panel().show(IN_USE);
    await panel().zoomTo('db');
    assert.match(
      await text('.detail'),
      /Sent with 3 requests, 1 of 2 tools called[^]*30,001 are results, which are measured/,
    );
    await panel().zoomTo('describe');
    assert.match(await text('.detail'), /2 calls, last 3 days ago · 1 error · loaded 1 time/);
    assert.match(
      await text('.readout-pointer'),
      /^Results 30,001\s+· Loaded [\d,]+\s+· Sent with requests \d+$/,
    );
  });
});
