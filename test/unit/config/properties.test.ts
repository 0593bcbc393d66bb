import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse as parseYaml, stringify as toYaml } from 'yaml';
import { CLIENTS } from '../../../src/core/clients/registry';
import { decodeText, encodeText } from '../../../src/core/files/text-encoding';
import { formatOf, parseDocument } from '../../../src/core/syntax/document';
import { isObject, type Json, type KeyPath } from '../../../src/model/json';
import { inlineToml, run, userConfig, VSCODE_USER, World } from './world';

const seeded = (numRuns: number) => ({ seed: 20_261_225, numRuns });
const plain = (value: unknown): Json => JSON.parse(JSON.stringify(value));
const json = fc.jsonValue({ maxDepth: 3 }).map(plain);

function* walk(value: Json | undefined, path: KeyPath = []): Generator<[KeyPath, Json | undefined]> {
  yield [path, value];
  if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* walk(item, [...path, index]);
  else if (isObject(value))
    for (const [key, item] of Object.entries(value)) yield* walk(item, [...path, key]);
}

describe('documents', () => {
  it('JSON gives what JSON.parse does, and each range holds its key and value', () => {
    const property = fc.property(json, fc.constantFrom('', '\t', '\r\n '), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const document = parseDocument(text, 'json');
      assert.deepEqual([document.value, document.errors, document.extensions], [value, [], {}]);
      for (const [path, item] of walk(value)) {
        const { key, value: span } = document.rangeOf(path)!;
        assert.deepEqual(JSON.parse(text.slice(span.start, span.end)), item);
        assert.equal(
          key && JSON.parse(text.slice(key.start, key.end)),
          typeof path.at(-1) === 'string' ? path.at(-1) : null,
        );
      }
    });
    fc.assert(property, seeded(300));
  });

  it('YAML gives what its library does, with a range for every value', () => {
    const property = fc.property(json, (value) => {
      const text = toYaml(value);
      const document = parseDocument(text, 'yaml');
      assert.deepEqual([document.value, document.errors], [parseYaml(text), []]);
      for (const [path] of walk(document.value)) assert.ok(document.rangeOf(path));
    });
    fc.assert(property, seeded(200));
  });

  it('TOML gives back the tables that were written', () => {
    const value = fc.oneof(
      fc.string(),
      fc.integer(),
      fc.array(fc.string()),
      fc.dictionary(fc.string(), fc.boolean()),
    );
    const property = fc.property(
      fc.dictionary(fc.string(), fc.dictionary(fc.string(), value)).map(plain),
      (tables) => {
        const lines = Object.entries(tables as Record<string, object>).flatMap(([name, table]) => [
          `[${JSON.stringify(name)}]`,
          ...Object.entries(table).map(([key, item]) => `${JSON.stringify(key)} = ${inlineToml(item)}`),
        ]);
        const text = lines.join('\n');
        const document = parseDocument(text, 'toml');
        assert.deepEqual([document.value, document.errors], [tables, []]);
        for (const [path] of walk(tables)) {
          const { key } = document.rangeOf(path)!;
          if (key) assert.equal(JSON.parse(text.slice(key.start, key.end)), path.at(-1));
        }
      },
    );
    fc.assert(property, seeded(100));
  });

  it('places a TOML table at its own header, and follows lists of tables', () => {
    const text = '[a.s.env]\nK = 1\n[a.s]\nx.y = 2\n[[l]]\n[[l]]\nz = 3\n';
    const document = parseDocument(text, 'toml');
    assert.deepEqual(document.value, { a: { s: { env: { K: 1 }, x: { y: 2 } } }, l: [{}, { z: 3 }] });
    assert.equal(document.rangeOf(['a', 's'])?.key?.start, text.indexOf('s]'));
  });

  it('follows YAML aliases and merge keys', () => {
    const { value } = parseDocument('a: &a { x: 1, y: 1 }\nb: { y: 2, <<: *a }\nc: *a', 'yaml');
    assert.deepEqual(value, { a: { x: 1, y: 1 }, b: { x: 1, y: 2 }, c: { x: 1, y: 1 } });
  });

  it('keeps ranges in a JSON text that is being typed', () => {
    const text = '{"servers": {"a": {"command": }, "b": {';
    assert.equal(parseDocument(text, 'json').rangeOf(['servers', 'b'])?.key?.start, text.indexOf('"b"'));
  });

  it('never throws, whatever the text', () => {
    const pieces = [
      ...'{}[]":,=.\n\r\t -#&*!|>?\\\'0a',
      '<<',
      '//',
      '/*',
      '"""',
      '---',
      '\ud800',
      '1e',
      '[[',
      '1979-05-27',
    ];
    const property = fc.property(
      fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }),
      (parts) => {
        const text = parts.join('');
        for (const name of ['a.jsonc', 'a.toml', 'a.yml']) {
          for (const { offset } of parseDocument(text, formatOf(name)).errors) assert.ok(offset >= 0);
        }
      },
    );
    fc.assert(property, seeded(1_000));
  });
});

describe('text encodings', () => {
  it('give back the text and the way that it was saved', () => {
    const marks = fc.constantFrom(null, ...(['utf-8', 'utf-16le', 'utf-16be'] as const));
    const property = fc.property(fc.string({ unit: 'grapheme' }), marks, (rest, mark) => {
      const text = `{ ${rest}`;
      assert.deepEqual(decodeText(encodeText(text, mark)), { text, mark, misreadAt: -1 });
    });
    fc.assert(property, seeded(200));
  });
});

describe('readers and expansion', () => {
  const variableText = fc
    .array(
      fc.constantFrom(...'${}<>%:-~ ', 'env:', 'input:', 'file:', 'A', 'workspaceFolder', '${', '__proto__'),
    )
    .map((parts) => parts.join(''));

  it('give every entry a launch or a cause, whatever its fields hold', async () => {
    const keys =
      'type command args env environment cwd envFile url httpUrl headers headersHelper transport env_vars requestOptions';
    const value = fc.oneof(
      json,
      variableText,
      fc.array(variableText),
      fc.constantFrom('run', 'local', 'http', 'http://127.0.0.1:1'),
    );
    const world = new World({});
    const property = fc.asyncProperty(
      fc.dictionary(fc.constantFrom(...keys.split(' ')), value),
      async (server) => {
        const configs = CLIENTS.flatMap(({ id }) => userConfig(id, server) ?? []);
        for (const config of configs) world.write(config);
        world.write({ [`${VSCODE_USER}/settings.json`]: { 'chat.mcp.discovery.enabled': false } });
        const { entries, problems } = await world.discover();
        assert.equal(
          entries.length + problems.filter(({ severity }) => severity === 'error').length,
          configs.length,
        );
        for (const { state, launch } of entries)
          assert.ok('problem' in state ? state.problem.message : launch);
      },
    );
    await fc.assert(property, seeded(80));
  });

  const spellings = {
    vscode: '${env:A}',
    'claude-code': '${A}',
    'gemini-cli': '${A}',
    cline: '${env:A}',
    continue: '${{ secrets.A }}',
  };
  for (const [client, variable] of Object.entries(spellings)) {
    it(`${client} puts in any value exactly, and leaves the text around it`, async () => {
      const world = new World({});
      const around = fc.stringMatching(/^[\w /.=-]*$/);
      const property = fc.asyncProperty(around, fc.oneof(variableText, fc.string()), async (text, A) => {
        world.write(userConfig(client, run('run', { args: [text + variable + text + variable] })));
        assert.deepEqual((await world.discover(client, { env: { A } })).stdio().args, [text + A + text + A]);
      });
      await fc.assert(property, seeded(40));
    });
  }
});
