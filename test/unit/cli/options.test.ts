import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { OPTIONS } from '../../../src/cli/options';

describe('options', () => {
  it('are all in the manual', () => {
    const pages = ['cli', 'trim', 'usage', 'ci', 'sign-in'].map(
      (page) => new URL(`../../../docs/${page}.md`, import.meta.url),
    );
    const documented = new Set(pages.flatMap((page) => readFileSync(page, 'utf8').match(/--[a-z-]+/g) ?? []));
    const missing = Object.values(OPTIONS)
      .map((make) => make().long ?? '')
      .filter((flag) => !documented.has(flag));
    assert.deepEqual(missing, []);
  });
});
