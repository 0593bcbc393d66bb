import assert from 'node:assert/strict';
import { join } from 'node:path';
import { OwnedRules } from '../../../src/core/filters/owned-rules';
import type { KeyChange } from '../../../src/core/filters/tool-filter';
import { Draft } from '../../../src/core/trim/draft';
import type { ClaimChanges } from '../../../src/model/trim';
import { scratchFolder } from '../../support/scratch';

type Change = KeyChange extends infer Each ? (Each extends KeyChange ? Omit<Each, 'file'> : never) : never;

/** The text after each change, where each is a trim of its own. */
function textsAfter(name: string, original: string | null, ...changes: Change[]) {
  const file = { path: join(scratchFolder({ [name]: '' }), name), scope: 'user' } as const;
  const earlier: ClaimChanges[] = [];
  let text = original;
  return changes.map((change) => {
    const claims = new OwnedRules(earlier);
    const draft = new Draft(file, text, claims);
    draft.apply({ ...change, file });
    text = draft.finish();
    earlier.push(claims.changes());
    return text;
  });
}

describe('a draft', () => {
  it('refuses TOML whose lines end in CR alone, and says so', () => {
    const change: Change = { kind: 'add', path: ['s', 'off'], items: ['a'] };
    assert.throws(() => textsAfter('a.toml', '[s]\rc = 1\r', change), /ends its lines with CR alone/);
  });

  const tables = [
    ['a.toml', '[s]\nc = 1 # c\n', '[s]\nc = 1 # c\nenv = { A = "b" }\n'],
    ['a.toml', '[s]\nc = 1\n[s.env]\nZ = "1"\n', '[s]\nc = 1\n[s.env]\nZ = "1"\nA = "b"\n'],
    ['a.toml', '[s]\nc = 1\n[s.env] # c\n', '[s]\nc = 1\n[s.env] # c\nA = "b"\n'],
    ['a.toml', '[s]\nenv = {}\n', '[s]\nenv = { A = "b" }\n'],
    ['a.toml', '[s]\nenv.Z = "1"\n', '[s]\nenv.Z = "1"\nenv.A = "b"\n'],
    ['a.yaml', 's:\n  c: 1 # c\n', 's:\n  c: 1 # c\n  env:\n    A: b\n'],
  ] as const;
  for (const [name, before, after] of tables) {
    it(`sets a variable in ${JSON.stringify(before)}, and takes it back`, () => {
      const path = ['s', 'env'];
      assert.deepEqual(
        textsAfter(
          name,
          before,
          { kind: 'set', path, members: [['A', 'b']] },
          { kind: 'unset', path, keys: ['A'] },
        ),
        [after, before],
      );
    });
  }

  const lists = [
    [null, 'exclude:\n  - a\n'],
    ['', 'exclude:\n  - a\n'],
    ['# c', '# c\nexclude:\n  - a'],
    ['# c\r\n', '# c\r\nexclude:\r\n  - a\r\n'],
    ['exclude: # c\nask: []\n', 'exclude: # c\n  - a\nask: []\n'],
    ['exclude: []\n', 'exclude: [\n  a\n]\n'],
  ] as const;
  for (const [before, after] of lists) {
    it(`starts a YAML list in ${JSON.stringify(before)}, and takes it back`, () => {
      const list = { path: ['exclude'], items: ['a'] };
      assert.deepEqual(textsAfter('a.yaml', before, { kind: 'add', ...list }, { kind: 'remove', ...list }), [
        after,
        before,
      ]);
    });
  }

  it('leaves alone the members that a splice does not change', () => {
    const change: Change = { kind: 'splice', path: ['a'], start: 0, count: 2, items: ['x', 'x', 'z', 'y'] };
    assert.deepEqual(textsAfter('a.json', '{"a": [\n  "\\u0078",\n  "y" // c\n]}', change), [
      '{"a": [\n  "\\u0078",\n  "x",\n  "z",\n  "y" // c\n]}',
    ]);
  });

  it('refuses a splice beyond the list', () => {
    const change: Change = { kind: 'splice', path: ['a'], start: 1, count: 1, items: [] };
    assert.throws(() => textsAfter('a.json', '{"a": ["x"]}', change), { name: 'InputError' });
  });
});
