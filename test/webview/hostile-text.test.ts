import assert from 'node:assert/strict';
import { describePanel } from './support/describe-panel';
import { NARROW } from './support/panel-page';
import type { Scene } from './support/scene';
import { padding } from './support/tools';

const MARKUP = '<img src=x><a href=#>[a](b) $(zap)';
const ODD = `${MARKUP}\u001b[31m\u202e${'w'.repeat(200)}`;

const oddTool = (words: number) => ({
  name: ODD,
  description: ODD + padding(words),
  inputSchema: {
    type: 'object',
    properties: { [ODD]: { $ref: `#/$defs/${ODD}`, description: ODD } },
    required: [ODD],
  },
});

const HOSTILE: Scene = {
  servers: {
    [ODD]: {
      // The tool without a schema gets a note that quotes its name.
      tools: [oddTool(2_000), { name: '__proto__', description: padding(800) }, { name: `${ODD}2` }],
      instructions: ODD,
      version: ODD,
      earlier: {
        tools: [oddTool(1_000)],
        version: `${ODD}0`,
        entry: { env: { [ODD.replaceAll('=', '')]: 'placeholder' } },
      },
    },
    constructor: { entry: { args: ['--eval', `console.error(${JSON.stringify(ODD)})`] } },
    [`${ODD}2`]: { entry: { command: ODD, cwd: ODD, args: [`\${command:${ODD}}`] }, reached: 'found' },
    [`${ODD}3`]: { entry: { env: { KEY: `\${input:${ODD}}` } } },
  },
};

describePanel('A server’s text in the panel', (panel) => {
  it('stays text, and inside a sidebar, in every view', async () => {
    await panel().reset({ size: NARROW });
    await panel().show(HOSTILE);

    const { page } = panel();
    for (const start of ['It said: "', 'from the editor command ', 'The input "'])
      await page
        .getByText(start + MARKUP)
        .first()
        .waitFor();
    const views = [
      () => page.locator('[data-tile=server]').click({ position: { x: 8, y: 8 } }),
      () =>
        page
          .locator('[data-tile=tool]')
          .first()
          .click()
          .then(() => page.getByText('As sent').click()),
      () => panel().openTab('Findings'),
      () =>
        panel()
          .openTab('Changes')
          .then(() => page.getByRole('radiogroup').waitFor()),
      () =>
        panel()
          .button('Fit to Budget…')
          .click()
          .then(() => page.getByRole('textbox').fill('1'))
          .then(() => page.getByRole('treegrid').waitFor()),
    ];
    for (const open of views) {
      await open();
      assert.ok((await page.getByRole('main').innerText()).includes(MARKUP));
      assert.equal(await page.locator('main :is(img, a)').count(), 0);
      const html = await page.content();
      assert.ok(!html.includes('\u001b') && !html.includes('\u202e'), String(open));
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        NARROW.width,
        String(open),
      );
    }
  });
});
