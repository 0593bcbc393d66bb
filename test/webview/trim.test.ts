import assert from 'node:assert/strict';
import type { Selection } from '../../src/model/selection';
import { describePanel } from './support/describe-panel';
import { DEFERRING, FILTERED, SAMPLE, WITH_AGENT } from './support/sample';
import { tool } from './support/tools';

describePanel('Trimming in the panel', (panel) => {
  const bar = () => panel().page.getByRole('region', { name: 'Trim' });
  const applied = async (button = 'Apply…') => {
    await panel().button(button).click();
    const [[action, , selection]] = await panel().sent();
    assert.equal(action, 'applyTrim');
    const { drop, restore } = selection as Selection;
    return [...drop.map(({ tool }) => `-${tool}`), ...restore.map(({ tool }) => `+${tool}`)];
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
    assert.match(await bar().innerText(), /22,000[^]*3,000\s+-19,000 tokens\s+4 tools unticked/);
    assert.deepEqual(await applied(), ['-search_pages', '-edit_page', '-read_page', '-query']);
    await panel().host.page.trimApplied('vscode');
    assert.equal(await panel().total(), '22,000');
  });

  it('takes a server’s instructions with its last tool, and leaves its filter alone when undone', async () => {
    await panel().show(FILTERED);
    await panel().tick('db').click();
    // What is left is Codex's own addition.
    assert.equal(await panel().total(), '369');
    await panel().tick('db').click();
    assert.equal(await panel().total(), '6,080');
    assert.equal(await panel().button('Apply…').count(), 0);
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
    assert.deepEqual(await applied(), ['+drop_table']);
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

  it('says what Apply does where a client has no filter, and gives the list', async () => {
    await panel().show({ saved: { clock: [tool('now', 1_000)] }, settings: { client: 'cursor' } });
    await panel().tick('clock').click();
    await panel().button('1 tool unticked').click();
    assert.match(await bar().innerText(), /Cursor keeps no filter in a file[^]*clock\/now/);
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
    assert.match(await bar().innerText(), /17,000[^]*16,000[^]*the edit to the agent “trimmed”/);
    assert.deepEqual(await applied(), ['-now']);
    await panel().tick('edit_page').click();
    assert.equal(await panel().total(), '21,000');
    assert.deepEqual(await applied(), ['-now', '+edit_page']);
  });

  it('restores all that a custom agent leaves out', async () => {
    await panel().show(WITH_AGENT);
    assert.deepEqual(await applied('Restore all…'), ['+edit_page']);
  });

  it('fits from a custom agent’s list', async () => {
    await panel().show(WITH_AGENT);
    await panel().button('Fit to Budget…').click();
    await panel().page.getByText('It fits already, at 17,000').waitFor();
    await panel().page.getByRole('textbox', { name: 'Target' }).fill('10k');
    await panel().button('Untick 1 Tool').click();
    assert.deepEqual(await applied(), ['-search_pages']);
  });

  it('asks which tools to keep before it fits the rest to a target', async () => {
    await panel().show(SAMPLE);
    await panel().button('Fit to Budget…').click();
    const dialog = panel().page.getByRole('dialog', { name: 'Which tools must stay?' });
    const outcome = (text: string) => dialog.getByRole('status').getByText(text).waitFor();
    await outcome('Cutting 1 tool leaves 14,000');
    assert.match(await dialog.innerText(), /by size alone/);
    await dialog.getByRole('checkbox', { name: 'Keep search_pages' }).click();
    for (const [target, text] of [
      ['lots', 'such as 15k or 10%'],
      ['50%', 'It fits already, at 22,000'],
      ['5k', 'Out of reach: the least is 8,000'],
      ['15k', 'Cutting 2 tools leaves 13,000'],
    ]) {
      await dialog.getByRole('textbox', { name: 'Target' }).fill(target);
      await outcome(text);
    }
    assert.equal(await panel().total(), '22,000');
    await panel().button('Untick 2 Tools').click();
    assert.deepEqual(await applied(), ['-edit_page', '-query']);
  });
});
