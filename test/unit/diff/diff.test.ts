import assert from 'node:assert/strict';
import { comparability } from '../../../src/core/diff/comparability';
import { diffSetups } from '../../../src/core/diff/diff-setups';
import { loadCounter } from '../../../src/core/count/counter';

const tool = (name: string, description = `Runs ${name}.`, properties = {}) => ({
  name,
  description,
  inputSchema: { properties, type: 'object' },
});
const server = (id: string, tools: object[], rest = {}) => ({
  id,
  name: id,
  fields: {},
  offBy: () => null,
  snapshot: { version: 1, tools, ...rest },
});

async function diff(before, after, unmeasured = []) {
  const counting = {
    rules: 'generic',
    counter: await loadCounter('o200k_base'),
    model: null,
    window: 200_000,
    settings: [],
    env: {},
  };
  return diffSetups({ before, after, unmeasured }, counting, 'loaded');
}

describe('a diff', () => {
  it('lists tools added, removed and changed, and they add up', async () => {
    const { delta, servers } = await diff(
      [server('s', [tool('kept'), tool('gone'), tool('grown', 'Finds notes.')])],
      [
        server('s', [
          tool('kept'),
          tool('grown', 'Finds all old notes.', { limit: { type: 'number' } }),
          tool('brand_new_tool'),
        ]),
      ],
    );
    const { tools } = servers[0];
    assert.deepEqual(Object.fromEntries(tools.map(({ name, change }) => [name, change])), {
      gone: 'removed',
      grown: 'changed',
      brand_new_tool: 'added',
    });
    const grown = tools.find(({ name }) => name === 'grown');
    assert.equal(grown.descriptionDelta, 2);
    assert.equal(grown.delta, grown.descriptionDelta + grown.schemaDelta);
    assert.equal(
      delta,
      tools.reduce((total, each) => total + each.delta, 0),
    );
  });

  it('sees a change at equal size, in text, order or instructions', async () => {
    const [a, b] = [tool('a', 'Reads notes.'), tool('b')];
    const before = [server('s', [a, b], { instructions: 'Read first.' })];
    const changeTo = async (tools, instructions = 'Read first.') => {
      const [{ change, delta }] = (await diff(before, [server('s', tools, { instructions })])).servers;
      return [change, delta];
    };
    assert.deepEqual(await changeTo([a, b]), ['unchanged', 0]);
    assert.deepEqual(await changeTo([tool('a', 'Reads files.'), b]), ['changed', 0]);
    assert.deepEqual(await changeTo([b, a]), ['changed', 0]);
    assert.deepEqual(await changeTo([a, b], 'Read last.'), ['changed', 0]);
  });

  it('takes a tool that can no longer be counted for no saving', async () => {
    const { delta, servers } = await diff(
      [server('s', [tool('a'), tool('deep')])],
      [server('s', [tool('a')], { uncountedTools: ['deep'] })],
    );
    assert.deepEqual([delta, servers[0].tools, servers[0].comparable], [0, [], false]);
    assert.equal(servers[0].reason, 'deep was left uncounted only for the later snapshot.');
  });

  it('puts the change in a name that is listed twice down to that name', async () => {
    const { delta, servers } = await diff(
      [server('s', [tool('a')])],
      [server('s', [tool('a', 'Other.'), tool('a')])],
    );
    assert.deepEqual(
      servers[0].tools.map((each) => [each.name, each.delta]),
      [['a', delta]],
    );
  });

  it('counts a removed server as a saving, and a failed one as none', async () => {
    const before = [server('s', [tool('a')])];
    const removed = await diff(before, []);
    assert.deepEqual([removed.servers[0].change, removed.after], ['removed', 0]);
    const failed = await diff(before, [], [{ id: 's', name: 's' }]);
    assert.deepEqual(
      [failed.servers[0].change, failed.servers[0].after, failed.delta],
      ['unmeasured', null, 0],
    );
  });
});

describe('comparability', () => {
  const taken = (conditions = {}) => ({
    version: 1,
    tools: [],
    envNames: [],
    headerNames: [],
    clientCapabilities: {},
    ...conditions,
  });

  it('holds under the same conditions, whatever the order of names or the case of headers', () => {
    assert.deepEqual(
      comparability(
        taken({ envNames: ['A', 'B'], headerNames: ['X-Key'] }),
        taken({ envNames: ['B', 'A'], headerNames: ['x-key'] }),
      ),
      { comparable: true, reason: null },
    );
  });

  it('names what differs', () => {
    assert.deepEqual(comparability(taken({ envNames: ['API_KEY'] }), taken()), {
      comparable: false,
      reason: 'API_KEY was set only for the earlier snapshot.',
    });
    assert.match(
      comparability(taken(), taken({ headerNames: ['X-Key'] })).reason,
      /x-key was sent as a header only for the later/,
    );
    assert.match(
      comparability(taken(), taken({ clientCapabilities: { roots: {} } })).reason,
      /capabilities.*roots/,
    );
  });

  it('is unknown for a snapshot that does not say', () => {
    assert.equal(comparability({ version: 1, tools: [] }, taken()).comparable, null);
  });
});
