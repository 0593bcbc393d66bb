import assert from 'node:assert/strict';
import type { Browser } from 'playwright-core';
import { launchChromium, requireChromium } from '../../support/browser';
import { openPanel, type PanelPage } from './panel-page';

/** A suite whose every test gets a fresh panel, and fails if the page throws or breaches its policy. */
export function describePanel(title: string, body: (panel: () => PanelPage) => void) {
  describe(title, () => {
    let browser: Browser | undefined;
    let panel: PanelPage;

    before(requireChromium);
    before(async () => {
      browser = await launchChromium();
      panel = await openPanel(browser);
    });
    beforeEach(() => panel.reset());
    afterEach(() => assert.deepEqual(panel.errors.splice(0), []));
    after(() => browser?.close());

    body(() => panel);
  });
}
