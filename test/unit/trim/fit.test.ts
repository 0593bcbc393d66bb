import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fitToBudget } from '../../../src/core/trim/fit';
import type { Deferral, ServerCost } from '../../../src/model/cost';
import { NO_CHANGE, onAfter, type ToolRef } from '../../../src/model/selection';
import { figureOf, tally, type TallyInput } from '../../../src/model/totals';
import { RUNS } from './arbitraries';

function server(id: string, weights: number[], more: Partial<ServerCost> = {}) {
  const tools = weights.map((tokens, index) => ({
    name: `t${index}`,
    tokens,
    descriptionTokens: 0,
    schemaTokens: 0,
    params: 0,
    offBy: null,
    deferredTokens: 1 + (tokens % 5),
  }));
  const fixed = { instructionsTokens: 0, overheadTokens: 0, deferredTokens: null };
  return {
    id,
    status: 'ok' as const,
    inView: true,
    cost: { tools, ...fixed, keptWhenEmpty: false, approximate: false, ...more },
  };
}

function setupOf(
  servers: TallyInput['servers'],
  figure: TallyInput['figure'] = 'loaded',
  deferral: Deferral = { when: 'never' },
): TallyInput {
  return { window: 200_000, figure, servers, request: { overheads: [], deferral } };
}

const cutsFor = (setup: TallyInput, target: number, keep: ToolRef[] = [], from = NO_CHANGE) =>
  fitToBudget(setup, { target, keep, from }).selection.drop.map(({ server, tool }) => `${server}/${tool}`);

describe('fitting a budget', () => {
  const plain = setupOf([server('a', [10, 300, 20]), server('b', [200, 5])]);

  it('cuts nothing when the figure fits exactly', () => assert.deepEqual(cutsFor(plain, 535), []));

  it('cuts the heaviest tools that are not kept', () => {
    assert.deepEqual(cutsFor(plain, 235), ['a/t1']);
    assert.deepEqual(cutsFor(plain, 320, [{ server: 'a', tool: 't1' }]), ['a/t2', 'b/t0']);
  });

  it('builds on the cuts that are made already', () => {
    assert.deepEqual(cutsFor(plain, 100, [], { drop: [{ server: 'b', tool: 't0' }], restore: [] }), [
      'b/t0',
      'a/t1',
    ]);
  });

  it('prefers a light tool that takes long instructions with it', () => {
    const setup = setupOf([server('a', [300, 300, 300]), server('b', [5], { instructionsTokens: 800 })]);
    assert.deepEqual(cutsFor(setup, 1_000), ['b/t0']);
  });

  it('stops cutting as soon as the deferred names fit', () => {
    const weights = Array.from({ length: 400 }, () => 100);
    const setup = setupOf([server('a', weights)], 'up-front', { when: 'aboveTools', limit: 2 });
    assert.equal(cutsFor(setup, 250).length, 150);
  });

  it('says when the kept tools alone are too heavy', () => {
    const fit = fitToBudget(plain, { target: 299, keep: [{ server: 'a', tool: 't1' }], from: NO_CHANGE });
    assert.equal(fit.reached, false);
    assert.equal(tally(plain, onAfter(fit.selection)).total.tokens, 300);
  });

  it('needs no more cuts than a search of every selection does', () => {
    const anyServer = fc.tuple(
      fc.array(fc.integer({ min: 6, max: 99 }), { maxLength: 3 }),
      fc.nat(150),
      fc.boolean(),
    );
    const anyDeferral = fc.constantFrom<Deferral>(
      { when: 'never' },
      { when: 'always' },
      { when: 'aboveTools', limit: 3 },
      { when: 'aboveTokens', limit: 120 },
    );
    const anyFigure = fc.constantFrom<TallyInput['figure']>('loaded', 'up-front');
    const property = fc.property(
      fc.array(anyServer, { minLength: 1, maxLength: 3 }),
      anyFigure,
      anyDeferral,
      fc.nat(100),
      fc.nat(12),
      (rows, figure, deferral, percent, kept) => {
        const servers = rows.map(([weights, instructionsTokens, keptWhenEmpty], index) =>
          server(`s${index}`, weights, { instructionsTokens, keptWhenEmpty }),
        );
        const setup = setupOf(servers, figure, deferral);
        const figureAfter = (drop: ToolRef[]) =>
          figureOf(tally(setup, onAfter({ drop, restore: [] })).total, figure);
        const open = servers.flatMap(({ id, cost }) =>
          cost.tools.map(({ name }) => ({ server: id, tool: name })),
        );
        const keep = open.splice(kept, 1);
        const target = Math.floor((figureAfter([]) * percent) / 100);
        const subsets = Array.from({ length: 2 ** open.length }, (_, mask) =>
          open.filter((_, index) => mask & (1 << index)),
        );
        const fewest = Math.min(
          ...subsets.filter((drop) => figureAfter(drop) <= target).map((drop) => drop.length),
        );

        const { selection, reached } = fitToBudget(setup, { target, keep, from: NO_CHANGE });
        assert.equal(reached ? selection.drop.length : Infinity, fewest);
        assert.equal(figureAfter(selection.drop) <= target, reached);
      },
    );
    fc.assert(property, RUNS);
  });

  it('finds the exact number of cuts among 5,000 tools', () => {
    const weights = Array.from({ length: 100 }, (_, index) => (index < 50 ? 10 : 100));
    const setup = setupOf(Array.from({ length: 50 }, (_, index) => server(`s${index}`, weights)));
    assert.equal(cutsFor(setup, 20_000).length, 3_000);
  });
});
