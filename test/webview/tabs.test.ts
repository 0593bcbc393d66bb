import assert from 'node:assert/strict';
import { describePanel } from './support/describe-panel';
import { DB, SAMPLE, WIKI } from './support/sample';
import { type Scene, stage } from './support/scene';
import { tool } from './support/tools';

/** One finding of each stage, and one about a server that only Codex has. */
const FLAWED: Scene = {
  servers: {
    wiki: WIKI,
    db: DB,
    notes: { tools: [tool('jot', 9_000)], clients: ['codex'] },
    odd: { tools: [tool('tag', 1_000, { tags: { type: 'array' } })] },
  },
  settings: { toolLimit: 7_000, disabledRules: ['single_tool_dominates'] },
};

describePanel('The panel’s other tabs', (panel) => {
  const content = () => panel().page.getByRole('tabpanel');

  it('lists the findings of the servers in view, in the report’s order', async () => {
    await panel().show(FLAWED);
    await panel().button('See What Breaks').click();
    assert.deepEqual(
      (await content().getByRole('heading').allTextContents()).map((text) => text.trim()),
      [
        'Breaks the client',
        'Requests fail in VS Code',
        'Yours to fix',
        '1 bloated tool',
        'For the server’s author',
        'Unused schema definitions',
        'Hidden',
      ],
    );
    assert.match(await content().innerText(), /save 8,302 tokens/);
  });

  it('folds a small saving into a line that opens, and leaves it out of the count', async () => {
    const restated = { user_id: { type: 'string', description: 'The user ID' } };
    await panel().show({
      ...FLAWED,
      servers: { ...FLAWED.servers, people: { tools: [tool('find', 900, restated)] } },
    });
    await panel().openTab('Findings 3');
    const card = content().getByText('Descriptions that restate a name');
    assert.equal(await card.isVisible(), false);
    await content().getByText('1 small finding that saves under 100 tokens').click();
    assert.equal(await card.isVisible(), true);
  });

  it('offers a finding’s fix first, hides it and leads to the tool', async () => {
    await panel().show(FLAWED);
    await panel().openTab('Findings');
    const bloated = content().getByRole('article').filter({ hasText: '1 bloated tool' });
    assert.doesNotMatch(await content().innerText(), /bloated_tool|unused_defs/);
    await bloated.locator('.actions > :first-child').click();
    assert.equal(await panel().planned(), '14,000');
    await panel().button('Cancel').click();
    await panel().sent();
    await bloated.getByRole('button', { name: 'for this server' }).click();
    await panel().button('everywhere').last().click();
    await panel().button('Show again').click();
    assert.deepEqual(await panel().sent(), [
      ['disableRule', 'bloated_tool', 'wiki'],
      ['disableRule', 'unused_defs'],
      ['enableRule', 'single_tool_dominates'],
    ]);
    await panel().button('query').click();
    await content()
      .getByText(/^What query does/)
      .waitFor();
  });

  it('shows a change tool by tool, opens its diff and acknowledges it', async () => {
    await panel().show(SAMPLE);
    await panel().host.page.reveal('changes', 'wiki');
    await panel().button('search_pages').click();
    assert.match(
      await content().innerText(),
      /search_pages changed\s+\+1,500\s+\+500\s+\+2,000\s+read_page changed at equal size/,
    );
    await panel().button('Acknowledge').click();
    const [, latest] = await (await stage(SAMPLE)).engine.history('wiki');
    assert.deepEqual(await panel().sent(), [
      ['openToolDiff', 'wiki', latest.key, 'search_pages'],
      ['acknowledgeGrowth', 'wiki'],
    ]);
    await content().getByRole('radio', { name: 'version 0.9.0: 13,000 tokens' }).click();
    assert.match(await content().innerText(), /first snapshot/);
  });

  it('says when a change is not comparable, or is one at equal size', async () => {
    const typed = (type: string) => [tool('read_page', 2_000, { title: { type } })];
    const earlier = { tools: typed('number'), entry: { env: { WIKI_KEY: 'placeholder' } } };
    await panel().show({ servers: { wiki: { tools: typed('string'), earlier } } });
    await panel().openTab('Changes');
    await content().getByText('Not comparable. WIKI_KEY was set only for the earlier snapshot.').waitFor();
    assert.match(await content().innerText(), /invalidates a prompt cache/);
    assert.equal(await panel().button('Acknowledge').count(), 0);
  });

  it('compares the setup across clients, and never shows an unweighed one as 0', async () => {
    await panel().show({
      ...SAMPLE,
      servers: { ...SAMPLE.servers, tracker: { clients: ['cursor'], reached: 'found' } },
    });
    await panel().openTab('Clients');
    assert.match(
      await content()
        .getByRole('row', { name: /Codex.*Request rules/ })
        .innerText(),
      /71\s+22,143\s+<0\.1%/,
    );
    assert.match(await panel().row('Cursor').innerText(), /generic counts\.\s+Not weighed$/);
    await panel().button('Cursor').click();
    assert.deepEqual(await panel().sent(), [['chooseClient', 'cursor']]);
  });
});
