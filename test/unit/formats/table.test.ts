import assert from 'node:assert/strict';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { renderDiff, renderReport } from '../../../src/core/formats/render';
import type { Diff } from '../../../src/model/diff';
import { diffOf, filledWith, reportOf, tool, unweighed, weighed } from './sample-report';

const docs = weighed('docs', [tool('search', 3_000), tool('fetch', 800)], 200);
const db = weighed('db', [tool('query', 1_000)]);

describe('table format', () => {
  it('has rows that add up, with bars in proportion', async () => {
    const text = await renderReport('table', reportOf([docs, db]));
    assert.match(text, /^docs +2 +4,000 +2\.0% +█{24}$/m);
    assert.match(text, /^└ instructions +200$/m);
    assert.match(text, /^db +1 +1,000 +0\.5% +█{6}$/m);
    assert.match(text, /^Total +3 +5,000 +2\.5%$/m);
    assert.match(text, /^Light +5,000 tokens, 2\.5% of a 200k window/m);
  });

  it('lists the heaviest tools across servers, as many as asked', async () => {
    const text = await renderReport('table', reportOf([docs, db]), { top: 2 });
    assert.deepEqual(text.match(/^\w+\/\w+/gm), ['docs/search', 'db/query']);
  });

  it('shows both figures and the overhead of a client that defers', async () => {
    const overhead = {
      label: 'Search',
      servers: ['db'],
      needs: 'tools' as const,
      tokens: 50,
      deferredTokens: 300,
    };
    const report = reportOf([weighed('db', [tool('query', 1_000, { deferredTokens: 8 })])], {
      request: { overheads: [overhead], deferral: { when: 'always' } },
    });
    const text = await renderReport('table', report);
    assert.match(text, /Loaded +Up front/);
    assert.match(text, /^db +1 +1,000 +8 /m);
    assert.match(text, /^Once per request +50 +300 /m);
    assert.match(text, /^Total +1 +1,050 +308 /m);
  });

  it('never calls a partial total healthy', async () => {
    const text = await renderReport('table', reportOf([docs, unweighed('db', 'failed')]));
    assert.match(text, /^db +Failed$/m);
    assert.match(text, /It exited with code 1\./);
    assert.match(text, /^Total \(partial\)/m);
    assert.doesNotMatch(text, /^Light/m);
  });

  it('shows an unknown total as unknown', async () => {
    const text = await renderReport('table', reportOf([unweighed('db', 'needs_auth', 'Sign in.')]));
    assert.match(text, /^Unknown +No server could be weighed/m);
    assert.doesNotMatch(text, /\b0\b/);
  });

  it('breaks a long path after a slash on a terminal, and nowhere in a pipe', async () => {
    const path = '/opt/servers/node_modules/some-scope/a-rather-long-package/index.js';
    const report = reportOf([unweighed('db', 'failed', path)]);
    assert.match(await renderReport('table', report, { columns: 50 }), /some-scope\/\n +a-rather/);
    assert.ok((await renderReport('table', report)).includes(path));
  });

  it('adds nothing but colour when colour is on', async () => {
    const { report, diff } = filledWith('x');
    const coloured = await renderReport('table', report, { diff, color: true });
    const plain = await renderReport('table', report, { diff });
    assert.notEqual(coloured, plain);
    assert.equal(stripVTControlCharacters(coloured), plain);
  });

  it('fits the width and prints no control code, whatever a server says', async () => {
    const piece = fc.constantFrom(
      '\x1b[2J',
      '\x9b',
      '\r',
      '\n',
      '\u202e',
      '漢字',
      '👩‍💻',
      ' ',
      'long_name_'.repeat(5),
    );
    const texts = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
    const property = fc.asyncProperty(texts, fc.integer({ min: 40, max: 130 }), async (text, columns) => {
      const { report, diff } = filledWith(text);
      for (const line of (await renderReport('table', report, { diff, columns })).split('\n')) {
        assert.doesNotMatch(line, /[\p{Cc}\u202e]/u);
        assert.ok(stringWidth(line) <= columns, line);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe('table format of a diff', () => {
  const print = (diff: Diff, maxGrowth?: number) => renderDiff('table', reportOf([]), { diff, maxGrowth });

  it('says how far over the limit it is', async () => {
    assert.match(await print(diffOf(250), 100), /\+250 is 150 tokens over the growth limit of 100/);
  });

  it('says beside the limit that the baseline is not comparable', async () => {
    const text = await print(diffOf(50, { comparable: false, reason: 'A key was set.' }), 100);
    assert.match(text, /within the growth limit of 100\.\nIn doubt +The baseline of docs is not comparable/);
  });

  it('points out a change at equal size', async () => {
    assert.match(await print(diffOf(0)), /equal size.*prompt cache/);
    assert.match(await print(diffOf(0, { tools: [] })), /equal size.*prompt cache/);
    assert.doesNotMatch(await print(diffOf(1)), /prompt cache/);
  });

  it('says when it compares what is up front, and what that leaves out', async () => {
    const [tool] = diffOf(250).servers[0].tools;
    const text = await print({ ...diffOf(10, { tools: [tool] }), figure: 'up-front' });
    assert.match(text, /^└ not up front +-240$/m);
    assert.match(text, /generic method, up front, in o200k_base/);
  });

  it('shows a failed server as unknown, not as gone', async () => {
    const text = await print(diffOf(0, { change: 'unmeasured', after: null, tools: [] }));
    assert.match(text, /^docs +1,000 +unknown$/m);
    assert.match(text, /Any change in docs is unknown/);
  });
});
