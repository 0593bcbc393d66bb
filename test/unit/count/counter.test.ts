import assert from 'node:assert/strict';
import { getEncoding } from 'js-tiktoken';
import fc from 'fast-check';
import { loadCounter } from '../../../src/core/count/counter';
import { ENCODINGS } from '../../../src/model/basis';
import { plainCount } from './weigh';

// What the encodings' patterns treat specially, so that random joins meet every boundary.
const FRAGMENTS = [
  ...[
    'the',
    'Parcel',
    'HTTP',
    'camelCase',
    'a',
    'Z',
    's',
    'll',
    '7',
    '2026',
    '_',
    '-',
    '/',
    '.',
    '\\n',
    '":"',
    '"},{"',
  ],
  ...["'", "'s", "'LL", '’', ' ', '   ', '\n', '\r\n', '\t', '\u00a0', '\0', '\u007f'],
  ...['é', '\u0301', 'ǅ', 'ʰ', '日本', 'я', '٣', '😀', '\ud83d', '\udc00', '<|endoftext|>'],
];
const texts = fc.oneof(
  fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 40, size: 'max' }),
  fc.string({ unit: 'binary', maxLength: 30 }),
  fc.json({ maxDepth: 3 }),
);

for (const encoding of ENCODINGS) {
  describe(`counting in ${encoding}`, () => {
    it('equals plain js-tiktoken', async () => {
      const counter = await loadCounter(encoding);
      fc.assert(
        fc.property(texts, (text) => {
          assert.deepEqual(counter.count(text), { tokens: plainCount(text, encoding), approximate: false });
        }),
        { seed: 4, numRuns: 2_000 },
      );
    });

    it('takes a control string as plain text', async () => {
      assert.equal((await loadCounter(encoding)).count('<|endoftext|>').tokens, 7);
    });

    it('is exact for a long text that has no ASCII letter', async () => {
      const text = '包裹中午离开仓库，请按时领取。12345 '.repeat(60);
      const count = (await loadCounter(encoding)).count(text);
      assert.deepEqual(count, { tokens: plainCount(text, encoding), approximate: false });
    });

    it('marks an unbroken run as approximate every time, and is within 2%', async () => {
      const counter = await loadCounter(encoding);
      for (const run of ['parceldepot'.repeat(70), '包裹中午离开仓库'.repeat(32)]) {
        const [first, again] = [counter.count(run), counter.count(run)];
        assert.equal(first.approximate, true);
        assert.deepEqual(again, first);
        assert.ok(Math.abs(first.tokens / plainCount(run, encoding) - 1) <= 0.02, `${first.tokens} tokens`);
      }
      assert.equal(counter.count('parcel').approximate, false);
    });

    it('gets through runs of millions of characters', async () => {
      const counter = await loadCounter(encoding);
      for (const unit of ['a', '😀', "a'"]) {
        const { tokens, approximate } = counter.count(unit.repeat(6_000_000));
        const expected = plainCount(unit.repeat(64), encoding) * (6_000_000 / 64);
        assert.ok(
          approximate && Math.abs(tokens / expected - 1) < 0.05,
          `${unit}: ${tokens} for ${expected}`,
        );
      }
    });
  });
}

describe('the words of a vocabulary', () => {
  for (const encoding of ENCODINGS) {
    it(`count as they do in js-tiktoken, from all over ${encoding}`, async () => {
      const [counter, plain] = [await loadCounter(encoding), getEncoding(encoding)];
      const words = Array.from({ length: 2_000 }, (_, step) =>
        plain.decode([step * (encoding === 'o200k_base' ? 99 : 50)]),
      );
      assert.deepEqual(
        words.filter((word) => counter.count(word).tokens !== plainCount(word, encoding)),
        [],
      );
    });
  }
});
