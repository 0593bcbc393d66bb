import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse, stringify } from 'yaml';
import { yamlEditor } from '../../../src/core/text-edits/yaml-editor';
import { type Json, type KeyPath, valueAt } from '../../../src/model/json';
import { anyList, anyName, anyNewline, commentsOf, hasMixedLineEnds, onlyAdds, RUNS } from './arbitraries';
import { anySplice, spliceOf } from './splices';

const SERVER = ['mcpServers', 1];
const ARGS = [...SERVER, 'args'];

const anyWord = fc.oneof(
  anyName,
  fc.constantFrom('true', '1.0', '~', '- a', 'a: b', 'a #b', '@a/b', '--a=b,c', ''),
);
const read = (text: string, path: KeyPath) => valueAt(parse(text) as Json, path);
const quote = (word: string) =>
  JSON.stringify(word).replace(/[\u007f-\u009f]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
const spell = (word: string) =>
  /^[a-z][a-z_-]*$/.test(word) && stringify(word) === `${word}\n` ? word : quote(word);

const FILES = [
  (lines: string) => `# top\nmcpServers:\n  - name: a\n  - name: b # c\n${lines}\n\n  # next\n  - name: c\n`,
  (lines: string) => `mcpServers:\n  - name: a\n  -\n    name: b\n    note: |\n      text\n${lines}`,
  (lines: string) => `---\nmcpServers:\n  - name: a\n  - name: b\n${lines}\n    cwd:\n# end\nz: 1\n`,
];

function anyBlock(words: string[]) {
  const anyEnd = fc.constantFrom('', '', ' # note§', '\n', '\n    # note§ - x');
  return fc
    .tuple(
      fc.constantFrom('    ', '      '),
      fc.array(anyEnd, { minLength: words.length, maxLength: words.length }),
    )
    .map(([indent, ends]) =>
      words.map((word, at) => `\n${indent}- ${word}${ends[at]!.replace('§', String(at))}`).join(''),
    );
}

const anyFlow = (words: string[]) =>
  anyList(words, 'toml').map((list) => ` [${list.replaceAll('\n', '\n      ')}]`);

const anyFile = fc
  .record({
    old: fc.array(anyWord, { minLength: 1, maxLength: 5 }),
    layout: fc.constantFrom(...FILES),
    newline: anyNewline,
  })
  .chain(({ old, layout, newline }) =>
    fc.oneof(anyBlock(old.map(spell)), anyFlow(old.map(spell))).map((list) => ({
      old,
      text: layout(`    args:${list}`).replaceAll('\n', newline),
    })),
  );

describe('editing yaml', () => {
  it('adds to a list without changing a byte, and takes the items out again in any order', () => {
    const anyAdded = fc.uniqueArray(fc.oneof(anyWord, fc.constant('long'.repeat(25))), {
      minLength: 1,
      maxLength: 4,
    });
    fc.assert(
      fc.property(anyFile, anyAdded, fc.nat(3), ({ old, text }, added, turn) => {
        fc.pre(!added.some((word) => old.includes(word)));
        const edited = added.reduce((grown, word) => yamlEditor.append(grown, ARGS, [word]), text);
        assert.deepEqual(read(edited, ARGS), [...old, ...added]);
        assert.ok(onlyAdds(text, edited));
        assert.equal(hasMixedLineEnds(edited), false);
        const fewer = yamlEditor.remove(edited, ARGS, new Set(added.slice(turn, turn + 1)));
        assert.deepEqual(read(fewer, ARGS), [...old, ...added.toSpliced(turn, 1)]);
        assert.equal(yamlEditor.remove(fewer, ARGS, new Set(added)), text);
      }),
      RUNS,
    );
  });

  it('splices anywhere, and the opposite splice gives back every byte unless the list shrank', () => {
    fc.assert(
      fc.property(anyFile, anySplice, ({ old, text }, choice) => {
        const { change, opposite, result } = spliceOf(old, choice);
        const edited = yamlEditor.splice(text, ARGS, change);
        assert.deepEqual([read(edited, ARGS), commentsOf(edited)], [result, commentsOf(text)]);
        assert.equal(hasMixedLineEnds(edited), false);
        const undone = yamlEditor.splice(edited, ARGS, opposite);
        assert.deepEqual([read(undone, ARGS), commentsOf(undone)], [old, commentsOf(text)]);
        // A plain word that makes way for one with escapes comes back in its quotes.
        if (result.length >= old.length && !change.items.some((item) => /\p{C}/u.test(item)))
          assert.equal(undone, text);
      }),
      RUNS,
    );
  });

  it('sets keys in an item of a list, and unsets them without a trace', () => {
    fc.assert(
      fc.property(anyFile, anyWord, anyWord, ({ text }, key, word) => {
        const members: [string, Json][] = [
          ['env', Object.fromEntries([[key, word]])],
          ['more', [word]],
          ['on', false],
        ];
        const edited = yamlEditor.set(text, SERVER, members);
        for (const [name, member] of members) assert.deepEqual(read(edited, [...SERVER, name]), member);
        assert.ok(onlyAdds(text, edited));
        assert.equal(hasMixedLineEnds(edited), false);
        assert.equal(yamlEditor.hasComment(edited, [...SERVER, 'env']), false);
        assert.equal(yamlEditor.unset(edited, SERVER, new Set(['env', 'more', 'on'])), text);
      }),
      RUNS,
    );
  });

  it('puts arguments back as they were written', () => {
    for (const list of [
      '\n  - -y\n  - "@a/b"\n  - --caps\n  - vision\n',
      ' [-y, "@a/b", --caps, vision] # c',
    ]) {
      const shorter = yamlEditor.splice(`a:${list}`, ['a'], { start: 2, count: 2, items: [] });
      assert.equal(
        yamlEditor.splice(shorter, ['a'], { start: 2, count: 0, items: ['--caps', 'vision'] }),
        `a:${list}`,
      );
    }
  });

  const tables = {
    'a block': ['env:\n    A: 1 # c\nz: 1', 'env:\n    A: 1 # c\n    B: x,y\nz: 1'],
    braces: ['env: { A: 1 }', "env: { A: 1, B: 'x,y' }"],
    'empty braces': ['env: {} # c\n', 'env: # c\n  B: x,y\n'],
  } as const;
  for (const [title, [before, after]] of Object.entries(tables)) {
    it(`sets and unsets a key in ${title}`, () => {
      assert.equal(yamlEditor.set(before, ['env'], [['B', 'x,y']]), after);
      assert.equal(yamlEditor.unset(after, ['env'], new Set(['B'])), before);
    });
  }

  it('replaces a value in its own quotes', () =>
    assert.equal(yamlEditor.set('env:\n  A:  "a" # c\n', ['env'], [['A', 'b']]), 'env:\n  A:  "b" # c\n'));

  it('sees a comment, but not a # in a string', () => {
    const found = ['a: ["#"] # c', 'a: [ # c\n]'].map((text) => yamlEditor.hasComment(text, ['a']));
    assert.deepEqual(found, [false, true]);
  });

  it('refuses a list that an anchor shares', () => {
    const text = 'a: &base\n  args: [x]\nb:\n  <<: *base\nc: *base\n';
    for (const key of ['a', 'b', 'c'])
      assert.throws(() => yamlEditor.append(text, [key, 'args'], ['y']), {
        name: 'InputError',
        message: /anchor/,
      });
  });
});
