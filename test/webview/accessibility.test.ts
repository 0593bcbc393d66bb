import assert from 'node:assert/strict';
import { violationsOn } from './support/axe';
import { describePanel } from './support/describe-panel';
import { NARROW } from './support/panel-page';
import { TROUBLED, TROUBLE } from './support/sample';
import type { Scene } from './support/scene';
import { STATES } from './support/states';
import { THEMES } from './support/themes';
import { tool } from './support/tools';

const EVERY_COLOUR: Scene = {
  ...TROUBLED,
  servers: { ...TROUBLE, old: {} },
  listed: Object.fromEntries(
    Array.from({ length: 12 }, (_, index) => [`s${index}`, [tool('a', 900), tool('b', 700)]]),
  ),
};

describePanel('The panel, to axe-core', (panel) => {
  for (const [name, reach] of Object.entries(STATES)) {
    it(`has no violation in the state "${name}", which also fits a sidebar`, async () => {
      const { page } = panel();
      await reach(panel());
      assert.deepEqual(await violationsOn(page), []);
      await page.setViewportSize(NARROW);
      await page.waitForFunction(() => document.documentElement.scrollWidth <= window.innerWidth);
    });
  }

  for (const theme of THEMES) {
    it(`has enough contrast on every server colour in the ${theme} theme`, async () => {
      await panel().reset({ theme });
      await panel().show(EVERY_COLOUR);
      await panel().tick('s3').click();
      assert.deepEqual(await violationsOn(panel().page, ['color-contrast']), []);
    });
  }
});
