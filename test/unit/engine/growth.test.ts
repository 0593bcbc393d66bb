import assert from 'node:assert/strict';
import { parse } from 'yaml';
import { writeFiles } from '../../support/scratch';
import { rowsOf, scratchSetup, tool, weighed } from './scratch-setup';

const wordy = (words: number) => [tool('search', 'Finds' + ' notes'.repeat(words))];

describe('growth', () => {
  let setup;
  const weighAs = (notes) => {
    writeFiles(setup.project, { '.vscode/mcp.json': { servers: { notes } } });
    return weighed(setup.open());
  };
  const growthOf = async (engine) => (await rowsOf(engine))[0].growth;

  beforeEach(() => {
    setup = scratchSetup();
  });

  it('follows a server through a new version pin, with both definitions', async () => {
    assert.equal(await growthOf(await weighAs(setup.entry('v1', wordy(10)))), null);
    const engine = await weighAs(setup.entry('v2', wordy(30)));
    const { delta, comparable, unacknowledged } = await growthOf(engine);
    assert.deepEqual([delta, comparable, unacknowledged], [20, true, null]);

    const [, latest] = await engine.history('notes');
    const { before, after } = await engine.toolVersions('notes', latest.key, 'search');
    assert.deepEqual([parse(before), parse(after)], [...wordy(10), ...wordy(30)]);
    assert.doesNotMatch(after, /.{61}/);
  });

  it('adds small steps up, until they are acknowledged', async () => {
    await weighAs(setup.entry('notes', wordy(10)));
    assert.equal((await growthOf(await weighAs(setup.entry('notes', wordy(310))))).unacknowledged, null);
    const engine = await weighAs(setup.entry('notes', wordy(610)));
    assert.equal((await growthOf(engine)).unacknowledged, 600);
    await engine.acknowledgeGrowth('notes');
    assert.equal((await growthOf(await weighAs(setup.entry('notes', wordy(610))))).unacknowledged, null);
  });

  it('is not comparable once the entry supplies another variable', async () => {
    await weighAs(setup.entry('notes', wordy(10)));
    const keyed = setup.entry('notes', wordy(30));
    const { comparable, reason } = await growthOf(
      await weighAs({ ...keyed, env: { ...keyed.env, API_KEY: 'placeholder' } }),
    );
    assert.deepEqual([comparable, reason], [false, 'API_KEY was set only for the later snapshot.']);
  });

  it('takes a failure for no change', async () => {
    await weighAs(setup.entry('notes'));
    const failed = await weighAs({ command: 'no-such-command' });
    assert.deepEqual([(await rowsOf(failed))[0].status, await growthOf(failed)], ['failed', null]);
    assert.equal(await growthOf(await weighAs(setup.entry('notes'))), null);
  });

  it('flags a tool that grew, although others left', async () => {
    await weighAs(setup.entry('notes', [tool('search'), tool('fetch', 'word '.repeat(900))]));
    const growth = await growthOf(await weighAs(setup.entry('notes', [tool('search', 'word '.repeat(800))])));
    assert.deepEqual(
      [growth.delta < 0, growth.grownTool, growth.unacknowledged > 780],
      [true, 'search', true],
    );
  });
});
