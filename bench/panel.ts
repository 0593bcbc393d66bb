import { launchChromium } from '../test/support/browser';
import { openPanel, type PanelPage } from '../test/webview/support/panel-page';
import { LARGE } from '../test/webview/support/sample';
import { stage } from '../test/webview/support/scene';
import { median, milliseconds, type Result } from './results';

const RUNS = 7;

const STEPS: [work: string, limit: number, time: (panel: PanelPage) => Promise<number>][] = [
  ['first drawing', 300, (panel) => panel.show(LARGE).then(() => panel.drawingTime)],
  ['ticking', 100, (panel) => panel.time('click', () => panel.tick('server-1').click())],
  ['search', 100, (panel) => panel.time('input', () => panel.search.fill('list'))],
  [
    'zoom',
    100,
    async (panel) => {
      await panel.search.clear();
      return panel.time('click', () => panel.zoomTo('server-0'));
    },
  ],
];

export async function benchPanel(): Promise<Result[]> {
  // Weighed first, so that the engine's work is over before the page is timed.
  await stage(LARGE);
  const browser = await launchChromium();
  const times: number[][] = STEPS.map(() => []);
  for (let run = 0; run < RUNS; run++) {
    // A new page each time, as a user's first click finds nothing compiled or cached.
    const panel = await openPanel(browser);
    for (const [index, [, , time]] of STEPS.entries()) times[index].push(await time(panel));
    await panel.page.close();
  }
  await browser.close();
  return STEPS.map(([work, limit], index) => ({
    work: `Panel with 5,000 tools: ${work}`,
    target: milliseconds(limit),
    measured: milliseconds(median(times[index])),
    isMet: median(times[index]) <= limit,
  }));
}
