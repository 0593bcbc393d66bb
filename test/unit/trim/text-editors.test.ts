import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseDocument } from '../../../src/core/syntax/document';
import { jsoncEditor } from '../../../src/core/text-edits/jsonc-editor';
import { tomlEditor } from '../../../src/core/text-edits/toml-editor';
import { valueAt, type Json, type KeyPath } from '../../../src/model/json';
import { anySplice, spliceOf } from './splices';
import { anyList, anyName, anyNewline, commentsOf, hasMixedLineEnds, onlyAdds, RUNS } from './arbitraries';

const quote = (name: string) => JSON.stringify(name).replaceAll('\u007f', '\\u007f');

/** Blanks between empty brackets are all that does not come back. */
const closedUp = (text: string, [head, tail]: [string, string]) =>
  text.slice(head.length, -tail.length).trim() === '' ? head + tail : text;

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
  const spell = format === 'json' ? (name: string) => JSON.stringify(name) : quote;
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
      return anyList(old.map(spell), format).map((list) => ({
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
          assert.equal(editor.remove(edited, path, new Set(added)), closedUp(text, [head, tail]));
        }),
        RUNS,
      );
    });

    it('takes long items out again in any order, over several edits', () => {
      const anyBatches = fc.array(fc.array(fc.constantFrom(1, 30, 70), { minLength: 1, maxLength: 3 }), {
        minLength: 1,
        maxLength: 3,
      });
      fc.assert(
        fc.property(anyCase, anyBatches, fc.infiniteStream(fc.nat(3)), (file, widths, turns) => {
          const { path, old, text, around } = file;
          const batches = widths.map((batch, at) =>
            batch.map((width, n) => `N${at}${n}${'x'.repeat(width)}`),
          );
          let edited = batches.reduce((grown, batch) => editor.append(grown, path, batch), text);
          assert.deepEqual(read(edited, path), [...old, ...batches.flat()]);
          const turnOf = batches.flat().map(() => turns.next().value as number);
          for (const turn of [0, 1, 2, 3])
            edited = editor.remove(
              edited,
              path,
              new Set(batches.flat().filter((_, at) => turnOf[at] === turn)),
            );
          assert.equal(edited, closedUp(text, around));
        }),
        RUNS,
      );
    });

    it('splices anywhere in any layout, and the opposite splice gives back every byte unless the list shrank', () => {
      fc.assert(
        fc.property(anyCase, anySplice, ({ path, old, text, around }, choice) => {
          const { change, opposite, result } = spliceOf(old, choice);
          const edited = editor.splice(text, path, change);
          assert.deepEqual(read(edited, path), result);
          assert.deepEqual(commentsOf(edited), commentsOf(text));
          assert.ok(edited.startsWith(around[0]) && edited.endsWith(around[1]));
          assert.equal(hasMixedLineEnds(edited), false);
          const undone = editor.splice(edited, path, opposite);
          assert.deepEqual([read(undone, path), commentsOf(undone)], [old, commentsOf(text)]);
          if (result.length >= old.length)
            assert.equal(undone, edited === text ? text : closedUp(text, around));
        }),
        RUNS,
      );
    });

    it('gives back every byte of an evenly laid out list that shrank', () => {
      const note = format === 'json' ? '// c' : '# c';
      const anyLayout = fc.constantFrom(
        ['', ', ', ''],
        [' ', ', ', ' '],
        ['\n    ', ',\n    ', '\n  '],
        [` ${note}\n\t`, ',\n\t', `,\n\t${note}\n`],
      );
      fc.assert(
        fc.property(
          anyCase,
          anyLayout,
          anySplice,
          ({ path, old, around }, [open, between, close], choice) => {
            const { change, opposite, result } = spliceOf(old, choice);
            fc.pre(result.length > 0 && result.length < old.length);
            const list = `${open}${old.map(spell).join(between)}${close}`;
            const text = around.join(list).replaceAll('\r', '');
            assert.equal(editor.splice(editor.splice(text, path, change), path, opposite), text);
          },
        ),
        RUNS,
      );
    });

    it('sets switches and tables, and unsets them without a trace', () => {
      fc.assert(
        fc.property(anyCase, anyName, anyName, ({ entry, bare }, key, value) => {
          const members: [string, Json][] = [
            ['enabled', false],
            ['headers', Object.fromEntries([[key, value]])],
          ];
          const edited = editor.set(bare, entry, members);
          for (const [name, member] of members) assert.deepEqual(read(edited, [...entry, name]), member);
          assert.equal(editor.hasComment(edited, [...entry, 'headers']), false);
          assert.equal(editor.unset(edited, entry, new Set(['enabled', 'headers'])), bare);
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

  const long = ['a', 'b'].map((letter) => letter.repeat(50));
  const [a, b] = long.map(quote);
  const longLists = {
    'wraps a JSON list': [jsoncEditor, '{\n\t"a": ["x"]\n}', `{\n\t"a": ["x",\n\t\t${a},\n\t\t${b}]\n}`],
    'keeps a JSON file on its one line': [jsoncEditor, '{"a": ["x"]}\n', `{"a": ["x", ${a}, ${b}]}\n`],
    'wraps a TOML list': [tomlEditor, 'a = ["x"] # c', `a = ["x",\n  ${a},\n  ${b}] # c`],
    'opens an empty TOML list': [tomlEditor, 'a = []', `a = [\n  ${a},\n  ${b}\n]`],
  } as const;
  for (const [title, [editor, before, after]] of Object.entries(longLists)) {
    it(`${title} when it grows long`, () => assert.equal(editor.append(before, ['a'], long), after));
  }

  it('keeps a TOML inline table on its line', () => {
    const created = tomlEditor.set('s = { c = 1 }', ['s'], [['a', ['x']]]);
    assert.equal(tomlEditor.append(created, ['s', 'a'], long), `s = { c = 1, a = ["x", ${a}, ${b}] }`);
  });

  it('spreads a new list in a JSON object that is on one line', () => {
    assert.equal(
      jsoncEditor.set('{\n  "s": { "c": 1 }\n}', ['s'], [['a', ['x', 'y']]]),
      '{\n  "s": { "c": 1, "a": [\n    "x",\n    "y"\n  ] }\n}',
    );
  });

  it('quotes a TOML argument like the one that it replaces', () => {
    const change = { start: 1, count: 1, items: ['c', "it's"] };
    assert.equal(tomlEditor.splice(`a = ["a", 'b']`, ['a'], change), `a = ["a", 'c', "it's"]`);
  });

  it('puts a TOML key under its own table, above the tables inside it', () => {
    assert.equal(
      tomlEditor.set('[s.db]\ncommand = "x" # why\n\n[s.db.env]\nA = "1"\n', ['s', 'db'], [['deny', ['y']]]),
      '[s.db]\ncommand = "x" # why\ndeny = [\n  "y",\n]\n\n[s.db.env]\nA = "1"\n',
    );
  });
});
