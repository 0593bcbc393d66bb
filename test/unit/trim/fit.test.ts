import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fitToBudget } from '../../../src/core/trim/fit';
import type { Deferral, ServerCost } from '../../../src/model/cost';
import { nameOf, NO_CHANGE, onAfter, type Selection } from '../../../src/model/selection';
import { figureOf, tally, type TallyInput } from '../../../src/model/totals';
import { RUNS } from './arbitraries';

function figureAfter(setup: TallyInput, selection: Selection) {
  return figureOf(tally(setup, onAfter(selection)).total, setup.figure);
}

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

type Ask = { keep?: string[]; from?: Selection; needs?: Record<string, string[]> };

const fit = (setup: TallyInput, target: number, { keep = [], from = NO_CHANGE, needs = {} }: Ask = {}) =>
  fitToBudget(setup, {
    target,
    from,
    mayCut: (tool) => !keep.includes(nameOf(tool)),
    needs: (tool) => needs[nameOf(tool)] ?? [],
  });
const cutsFor = (...args: Parameters<typeof fit>) => fit(...args).map(nameOf);

/** Each tool is its tokens and its calls. */
function used(id: string, tools: [number, number | null][]) {
  const row = server(
    id,
    tools.map(([tokens]) => tokens),
  );
  row.cost.tools.forEach((tool, index) => Object.assign(tool, { use: { callsAnywhere: tools[index]![1] } }));
  return row;
}

describe('fitting a budget', () => {
  const plain = setupOf([server('a', [10, 300, 20]), server('b', [200, 5])]);

  it('cuts nothing when the figure fits exactly', () => assert.deepEqual(cutsFor(plain, 535), []));

  it('cuts the heaviest tools that are not kept, when there is no history', () => {
    assert.deepEqual(cutsFor(plain, 235), ['a/t1']);
    assert.deepEqual(cutsFor(plain, 320, { keep: ['a/t1'] }), ['b/t0', 'a/t2']);
  });

  it('builds on the cuts that are made already', () => {
    const from = { drop: [{ server: 'b', tool: 't0' }], restore: [] };
    assert.deepEqual(cutsFor(plain, 100, { from }), ['a/t1']);
  });

  it('cuts the unused, then the new, then by tokens per call', () => {
    const setup = setupOf([
      used('a', [
        [900, 100],
        [300, 1],
        [50, 0],
        [80, 0],
        [70, null],
        [500, 10],
      ]),
    ]);
    assert.deepEqual(cutsFor(setup, 900), ['a/t3', 'a/t2', 'a/t4', 'a/t1', 'a/t5']);
    assert.deepEqual(cutsFor(setup, 1_800), ['a/t3', 'a/t2']);
  });

  it('spares a tool in use when a later cut makes room for it', () => {
    const setup = setupOf([
      used('a', [
        [40, 1],
        [900, 30],
        [100, 99],
      ]),
    ]);
    assert.deepEqual(cutsFor(setup, 200), ['a/t1']);
  });

  it('cuts a tool only with or after those that need it', () => {
    const needs = { 'a/t0': ['t2'], 'a/t2': ['t1'] };
    assert.deepEqual(cutsFor(plain, 330, { needs, keep: ['a/t0'] }), ['b/t0', 'b/t1']);
    assert.deepEqual(cutsFor(plain, 100, { needs }), ['b/t0', 'a/t0', 'a/t2', 'a/t1']);
  });

  it('stops cutting as soon as the deferred names fit', () => {
    const weights = Array.from({ length: 400 }, () => 100);
    const setup = setupOf([server('a', weights)], 'up-front', { when: 'aboveTools', limit: 2 });
    assert.equal(cutsFor(setup, 250).length, 150);
  });

  it('cuts no tool that saves nothing, where only whole servers count up front', () => {
    const rows = [
      server('a', [90, 10], { deferredTokens: 30 }),
      server('b', [80, 70], { deferredTokens: 30 }),
    ];
    for (const tool of rows.flatMap(({ cost }) => cost.tools)) tool.deferredTokens = 0;
    assert.deepEqual(cutsFor(setupOf(rows, 'up-front', { when: 'always' }), 30), ['b/t0', 'b/t1']);
  });

  it('reaches every target that can be reached, and leaves no tool without what it needs', () => {
    const anyTool = fc.tuple(fc.integer({ min: 6, max: 99 }), fc.option(fc.nat(3)), fc.nat(5));
    const anyDeferral = fc.constantFrom<Deferral>(
      { when: 'never' },
      { when: 'always' },
      { when: 'aboveTools', limit: 3 },
      { when: 'aboveTokens', limit: 120 },
    );
    const property = fc.property(
      fc.array(fc.array(anyTool, { maxLength: 4 }), { minLength: 1, maxLength: 3 }),
      fc.constantFrom<TallyInput['figure']>('loaded', 'up-front'),
      anyDeferral,
      fc.nat(100),
      (rows, figure, deferral, percent) => {
        const servers = rows.map((tools, index) =>
          used(
            `s${index}`,
            tools.map(([tokens, calls]) => [tokens, calls]),
          ),
        );
        const needs = Object.fromEntries(
          rows.flatMap((tools, index) =>
            tools.map(([, , needed], own) => [`s${index}/t${own}`, [`t${needed}`]]),
          ),
        );
        const setup = setupOf(servers, figure, deferral);
        const target = Math.floor((figureAfter(setup, NO_CHANGE) * percent) / 100);
        const drop = fit(setup, target, { needs });
        assert.ok(figureAfter(setup, { drop, restore: [] }) <= target);
        const gone = new Set(drop.map(nameOf));
        for (const [tool, [needed]] of Object.entries(needs))
          assert.ok(gone.has(tool) || !gone.has(`${tool.split('/')[0]}/${needed}`));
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
