import assert from 'node:assert/strict';
import { onAfter } from '../../../src/model/selection';
import { isUnknown, tally } from '../../../src/model/totals';

const tool = (name: string, tokens: number, rest = {}) => ({
  name,
  tokens,
  offBy: null,
  deferredTokens: 5,
  ...rest,
});
const row = (id: string, tools: object[] | null, rest = {}) => ({
  id,
  status: tools ? 'ok' : 'failed',
  inView: true,
  cost: tools && {
    tools,
    instructionsTokens: 20,
    overheadTokens: 0,
    deferredTokens: null,
    keptWhenEmpty: false,
    approximate: false,
  },
  ...rest,
});
const setupOf = (servers: object[], request = {}, figure = 'loaded') => ({
  window: 10_000,
  figure,
  servers,
  request: { overheads: [], deferral: { when: 'never' }, ...request },
});
const drop = (...tools: string[]) => ({
  drop: tools.map((name) => ({ server: 'a', tool: name })),
  restore: [],
});

describe('totals', () => {
  const a = row('a', [tool('x', 100), tool('y', 200)]);

  it('add an overhead once, for as long as a server calls for it', () => {
    const overheads = [
      { label: 'Search', servers: ['a', 'b'], needs: 'tools', tokens: 50, deferredTokens: 50 },
    ];
    assert.equal(tally(setupOf([a, row('b', [tool('z', 10)])], { overheads })).total.tokens, 400);
    assert.equal(tally(setupOf([a], { overheads }), onAfter(drop('x'))).total.tokens, 270);
    assert.equal(tally(setupOf([a], { overheads }), onAfter(drop('x', 'y'))).total.tokens, 0);
  });

  it('restore what the user filtered, but not what the client drops', () => {
    const withheld = ['filter', 'client'].map((by) => tool(by, 100, { offBy: by }));
    const restore = withheld.map(({ name }) => ({ server: 'a', tool: name }));
    assert.equal(tally(setupOf([row('a', withheld)]), onAfter({ drop: [], restore })).total.tokens, 120);
  });

  it('are partial with a failed server, and unknown with nothing else', () => {
    const partial = tally(setupOf([a, row('b', null)])).total;
    assert.deepEqual([partial.complete, isUnknown(partial)], [false, false]);
    assert.equal(isUnknown(tally(setupOf([row('b', null)])).total), true);
    const elsewhere = [row('b', null, { status: 'disabled' }), row('c', null, { inView: false })];
    assert.equal(tally(setupOf([a, ...elsewhere])).total.complete, true);
  });

  it('stop deferring when a cut falls under the threshold', () => {
    const setup = setupOf([a], { deferral: { when: 'aboveTokens', limit: 250 } }, 'up-front');
    assert.equal(tally(setup).total.upFront, 30);
    assert.equal(tally(setup).total.share, 0.003);
    assert.equal(tally(setup, onAfter(drop('x'))).total.upFront, 220);
  });

  it('show what tool search would make of a model that cannot be seen', () => {
    const { total } = tally(setupOf([a], { deferral: { when: 'unknown' } }));
    assert.deepEqual([total.upFront, total.withToolSearch], [320, 30]);
  });

  it('put each share in its band', () => {
    const bandAt = (tokens) => tally(setupOf([row('a', [tool('x', tokens - 20)])])).total.band;
    assert.deepEqual([499, 500, 999, 1_000, 2_000, 2_001].map(bandAt), [
      'light',
      'moderate',
      'moderate',
      'heavy',
      'heavy',
      'very-heavy',
    ]);
  });
});
