import { NESTED } from './nested';
import type { PanelPage } from './panel-page';
import {
  DB,
  DEFERRING,
  FILTERED,
  IN_USE,
  LARGE,
  NO_CONSENT,
  SAMPLE,
  TROUBLED,
  UNREADABLE,
  WIKI,
  WITH_AGENT,
} from './sample';
import type { Scene, Server } from './scene';
import { tool } from './tools';

type Step = (panel: PanelPage) => Promise<unknown>;

const PLAIN: Scene = { servers: { clock: { tools: [tool('now', 100)] } } };

const both = (rest: Server): Scene => ({
  servers: { wiki: { tools: WIKI.tools, ...rest }, db: { ...DB, ...rest } },
});

const from =
  (scene: Scene, act: Step): Step =>
  async (panel) => {
    await panel.show(scene);
    await act(panel);
  };

/** How to bring the panel into each of its states. */
export const STATES: Record<string, Step> = {
  loading: (panel) => panel.show(null),
  failure: (panel) => panel.show(null, 'The worker ended with exit code 1.'),
  empty: (panel) => panel.show({}),
  unreadable: (panel) => panel.show({ files: UNREADABLE }),
  'first run': (panel) => panel.show(both({ reached: 'found' })),
  untrusted: (panel) => panel.show({ ...both({ reached: 'found' }), trusted: false }),
  starting: (panel) => panel.show(both({ reached: 'approved', weighing: true })),
  weighing: (panel) =>
    panel.show({ servers: { wiki: WIKI, db: { ...DB, reached: 'approved', weighing: true } } }),
  overview: (panel) => panel.show(SAMPLE),
  troubled: (panel) => panel.show(TROUBLED),
  agent: (panel) => panel.show(WITH_AGENT),
  deferring: (panel) => panel.show(DEFERRING),
  filtered: from(FILTERED, (panel) => panel.row('db').click()),
  'in use': from(IN_USE, (panel) => panel.row('db').click()),
  unused: from(IN_USE, (panel) => panel.button('Definitions').click()),
  large: (panel) => panel.show(LARGE),
  basis: from(SAMPLE, (panel) => panel.button('How this is counted').click()),
  server: from(SAMPLE, (panel) => panel.zoomTo('wiki')),
  tool: from(SAMPLE, async (panel) => {
    await panel.zoomTo('db');
    await panel.zoomTo('query');
    await panel.page.getByText('As sent').waitFor();
  }),
  search: from(SAMPLE, (panel) => panel.search.fill('search')),
  'no match': from(SAMPLE, (panel) => panel.search.fill('zzz')),
  trimming: from(SAMPLE, async (panel) => {
    await panel.zoomTo('wiki');
    await panel.tick('search_pages').click();
    await panel.button('All servers').click();
  }),
  fit: from(SAMPLE, (panel) => panel.review('Fit to Budget…')),
  'fits already': from(DEFERRING, (panel) => panel.review('Fit to Budget…')),
  'review of unused': from(IN_USE, (panel) => panel.review('Cut Unused Tools…')),
  'review before consent': from(NO_CONSENT, async (panel) => {
    await panel.button('Cut Unused Tools…').click();
    await panel.button('Count the Calls…').waitFor();
  }),
  'review of a guard': from(FILTERED, async (panel) => {
    await panel.row('db').click();
    await panel.tick('drop_table').click();
    await panel.review('Review…');
  }),
  'target out of reach': from(SAMPLE, async (panel) => {
    await panel.review('Fit to Budget…');
    await panel.tick('search_pages').click();
    await panel.page.getByRole('textbox', { name: 'At most' }).fill('5k');
    await panel.page.getByText('out of reach').waitFor();
  }),
  'review of a used tool': from(IN_USE, async (panel) => {
    await panel.tick('db').click();
    await panel.review('Review…');
  }),
  'folded review': from(LARGE, (panel) => panel.review('Fit to Budget…')),
  'review by hand': from({ saved: { wiki: WIKI.tools }, settings: { client: 'cursor' } }, async (panel) => {
    await panel.tick('wiki').click();
    await panel.review('Review…');
  }),
  'hidden findings': from(
    { ...SAMPLE, settings: { disabledRules: ['bloated_tool', 'unused_defs:wiki'] } },
    (panel) => panel.openTab('Findings'),
  ),
  'nested parameters': from(NESTED, async (panel) => {
    await panel.zoomTo('depot');
    await panel.zoomTo('ship');
    await panel.page.getByText('parcels', { exact: true }).last().click();
  }),
  'restore all': from(WITH_AGENT, (panel) => panel.review('Restore all…')),
  findings: from(SAMPLE, (panel) => panel.openTab('Findings')),
  'no findings': from(PLAIN, async (panel) => {
    await panel.openTab('Findings');
    await panel.page.getByText('No findings').waitFor();
  }),
  changes: from(SAMPLE, async (panel) => {
    await panel.openTab('Changes');
    await panel.page.getByRole('radiogroup').waitFor();
  }),
  'no changes': from(PLAIN, (panel) => panel.openTab('Changes')),
  clients: from(SAMPLE, async (panel) => {
    await panel.openTab('Clients');
    await panel.page.getByText('Request rules').last().waitFor();
  }),
};
