import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseDocument } from '../../../src/core/syntax/document';
import { jsoncEditor } from '../../../src/core/text-edits/jsonc-editor';
import { tomlEditor } from '../../../src/core/text-edits/toml-editor';
import { valueAt, type KeyPath } from '../../../src/model/json';
import { anyList, anyName, anyNewline, commentsOf, hasMixedLineEnds, onlyAdds, RUNS } from './arbitraries';

const quote = (name: string) => JSON.stringify(name).replaceAll('\u007f', '\\u007f');

const SYNTAXES = {
  json: {
    editor: jsoncEditor,
    pair: (key: string, value: string) => `${quote(key)}: ${value}`,
    files: [
      (server: string, pairs: string[]) =>
        `// top\n{\n\t"servers": {\n\t\t${server}: { /* c */\n\t\t\t${pairs.join(', // c\n\t\t\t')} // c\n\t\t},\n\t},\n}\n`,
      (server: string, pairs: string[]) => `{"servers":{${server}:{${pairs.join(',')}}},\n"z":1}`,
    ],
  },
  toml: {
    editor: tomlEditor,
    pair: (key: string, value: string) => `${key} = ${value}`,
    files: [
      (server: string, pairs: string[]) =>
        `# top\n[servers.${server}] # c\n  ${pairs.join(' # c\n  ')}\n\n# next\n[servers.${server}.env]\nA = '''\nx\n'''\n`,
      (server: string, pairs: string[]) => `[servers.${server}]\n${pairs.join('\n')}`,
      (server: string, pairs: string[]) => `[servers]\n${server} = { ${pairs.join(', ')} } # c\n`,
      (server: string, pairs: string[]) =>
        `a = 1\n${pairs.map((pair) => `servers . ${server}.${pair}\n`).join('')}z = 1\n`,
    ],
  },
};

for (const format of ['json', 'toml'] as const) {
  const { editor, pair, files } = SYNTAXES[format];
  const read = (text: string, path: KeyPath) => {
    const { value, errors } = parseDocument(text, format);
    assert.deepEqual(errors, [], text);
    return valueAt(value, path);
  };
  const anyCase = fc
    .record({
      server: anyName,
      names: fc.uniqueArray(anyName, { minLength: 2, maxLength: 7 }),
      split: fc.nat(5),
      layout: fc.constantFrom(...files),
      newline: anyNewline,
    })
    .chain(({ server, names, split, layout, newline }) => {
      const [old, added] = [names.slice(1, split + 1), [...names.slice(split + 1), ...names.slice(0, 1)]];
      const fileOf = (...pairs: string[]) =>
        layout(quote(server), [pair('command', '"x"'), ...pairs]).replaceAll('\n', newline);
      return anyList(old.map(quote), format).map((list) => ({
        entry: ['servers', server],
        path: ['servers', server, 'deny'],
        old,
        added,
        bare: fileOf(),
        text: fileOf(pair('deny', `[${list}]`)),
        around: fileOf(pair('deny', '[\0]')).split('\0') as [string, string],
      }));
    });

  describe(`editing ${format}`, () => {
    it('adds to a list without changing a byte, and takes the same items out again', () => {
      fc.assert(
        fc.property(anyCase, ({ path, old, added, text, around: [head, tail] }) => {
          const edited = editor.append(text, path, added);
          assert.deepEqual(read(edited, path), [...old, ...added]);
          assert.ok(onlyAdds(text, edited) && edited.startsWith(head) && edited.endsWith(tail));
          assert.equal(hasMixedLineEnds(edited), false);
          // Blanks between empty brackets are all that does not come back.
          const isHollow = text.slice(head.length, -tail.length).trim() === '';
          assert.equal(editor.remove(edited, path, new Set(added)), isHollow ? head + tail : text);
        }),
        RUNS,
      );
    });

    it('removes any items, and keeps every comment and every byte outside the list', () => {
      fc.assert(
        fc.property(anyCase, fc.nat(31), ({ path, old, text, around: [head, tail] }, mask) => {
          const doomed = new Set(old.filter((_, index) => mask & (1 << index)));
          const edited = editor.remove(text, path, doomed);
          assert.deepEqual(
            read(edited, path),
            old.filter((name) => !doomed.has(name)),
          );
          assert.deepEqual(commentsOf(edited), commentsOf(text));
          assert.ok(onlyAdds(edited, text) && edited.startsWith(head) && edited.endsWith(tail));
          assert.equal(hasMixedLineEnds(edited), false);
        }),
        RUNS,
      );
    });

    it('creates a list without changing a byte, and removes it without a trace', () => {
      fc.assert(
        fc.property(anyCase, ({ entry, path, added, bare }) => {
          const edited = editor.set(bare, entry, [['deny', added]]);
          assert.deepEqual(read(edited, path), added);
          assert.ok(onlyAdds(bare, edited));
          assert.equal(hasMixedLineEnds(edited), false);
          assert.equal(editor.unset(edited, entry, new Set(['deny'])), bare);
        }),
        RUNS,
      );
    });
  });
}

describe('the layout of an edit', () => {
  const lists = {
    'stays on one line': ['{ "a": ["x"] }', '{ "a": ["x", "y"] }'],
    'leaves a comment with its item': ['{"a": [\n\t"x" // why\n]}', '{"a": [\n\t"x", // why\n\t"y"\n]}'],
    'keeps to trailing commas': ['{"a": [\n  "x",\n]}', '{"a": [\n  "x",\n  "y",\n]}'],
    'opens an empty list at the indentation of the file': [
      '{\n    "a": []\n}',
      '{\n    "a": [\n        "y"\n    ]\n}',
    ],
    'goes to the last of two equal keys': ['{ "a": [], "a": [] }', '{ "a": [], "a": ["y"] }'],
  } as const;
  for (const [title, [before, after]] of Object.entries(lists)) {
    it(title, () => assert.equal(jsoncEditor.append(before, ['a'], ['y']), after));
  }

  it('puts a TOML key under its own table, above the tables inside it', () => {
    assert.equal(
      tomlEditor.set('[s.db]\ncommand = "x" # why\n\n[s.db.env]\nA = "1"\n', ['s', 'db'], [['deny', ['y']]]),
      '[s.db]\ncommand = "x" # why\ndeny = ["y"]\n\n[s.db.env]\nA = "1"\n',
    );
  });
});
