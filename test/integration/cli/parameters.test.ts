import assert from 'node:assert/strict';
import { join } from 'node:path';
import { getEncoding } from 'js-tiktoken';
import { runCli } from '../../support/run-cli';
import { scratchFolder } from '../../support/scratch';
import { configOf, listing, runJson } from './setups';

const O200K = getEncoding('o200k_base');
const costOf = (name: string, schema: object) => O200K.encode(`"${name}":${JSON.stringify(schema)}`).length;
const text = (words: number) => ({ type: 'string', description: 'word '.repeat(words).trim() });
const toolWith = (properties: object, rest = {}, name = 'search') => ({
  name,
  description: 'Finds pages.',
  inputSchema: { type: 'object', properties, ...rest },
});
const saved = (...tools: object[]) => join(scratchFolder({ 'docs.json': { tools } }), 'docs.json');
const filter = (owner: number, more = {}) => ({
  type: 'object',
  properties: { owner: text(owner), ...more },
});
/** The rows of a grid from the one named `first`, with single spaces between cells. */
const rowsFrom = (first: string, output: string) =>
  output
    .slice(output.indexOf(`\n${first} `) + 1)
    .split('\n\n')[0]
    .split('\n')
    .map((line) => line.replace(/(?<=\w) +/g, ' '));

describe('the cost of each parameter', () => {
  const properties = { query: text(10), filter: filter(200, { tag: text(1) }) };
  const tool = toolWith(properties, { required: ['query'], $defs: { Page: text(30) } });
  const firstTool = async (...args: string[]) => (await runJson(args)).json.servers[0].tools[0];

  it('is in the JSON, in the encoding of the run', async () => {
    const own = { ...properties, note: { description: 'サーバーの説明をここに書きます。'.repeat(3) } };
    for (const name of ['o200k_base', 'cl100k_base'] as const) {
      const encoding = getEncoding(name);
      const { parameters } = await firstTool('--tools-json', saved(toolWith(own)), '--encoding', name);
      assert.deepEqual(
        parameters.map((parameter) => [parameter.name, parameter.tokens]),
        ['filter', 'note', 'query'].map((key) => [
          key,
          encoding.encode(`"${key}":${JSON.stringify(own[key])}`).length,
        ]),
      );
    }
  });

  it('has the fields inside parameters only with --params', async () => {
    const plain = await firstTool('--tools-json', saved(tool));
    assert.deepEqual(plain.parameters[1], {
      name: 'query',
      type: 'string',
      required: true,
      tokens: costOf('query', text(10)),
    });
    assert.equal(plain.definitions, undefined);
    const nested = await firstTool('--tools-json', saved(tool), '--params');
    assert.equal(Object.keys(nested.parameters[0]).join(' '), 'name type required tokens reference children');
    assert.deepEqual(
      nested.parameters[0].children.map(({ name }) => name),
      ['owner', 'tag'],
    );
    assert.deepEqual(
      [nested.definitions[0].name, nested.definitionsTokens],
      ['Page', plain.definitionsTokens],
    );
  });

  it('follows what the client sends and the model reads', async () => {
    const file = saved(toolWith({ id: { type: 'string', pattern: '[a-f]{8}-'.repeat(30) } }));
    const costBy = async (...args: string[]) =>
      (await firstTool('--tools-json', file, ...args)).parameters[0].tokens;
    assert.ok((await costBy()) > 100);
    assert.ok((await costBy('--client', 'codex')) < 10);
    assert.ok((await costBy('--model', 'gpt-5')) < 10);
  });

  it('tells apart two tools of one name', async () => {
    const { json } = await runJson([
      '--tools-json',
      saved(toolWith({ a: text(1) }), toolWith({ b: text(1) })),
    ]);
    assert.deepEqual(
      json.servers[0].tools.map(({ parameters }) => parameters[0].name),
      ['a', 'b'],
    );
  });

  it('is in the table and in Markdown on request, with the fields that are heavy', async () => {
    const args = ['--tools-json', saved(tool)];
    assert.doesNotMatch((await runCli(args)).stdout, /query/);
    assert.deepEqual(rowsFrom('search', (await runCli([...args, '--params'])).stdout).slice(1), [
      `├ filter ${costOf('filter', properties.filter)}`,
      '│ └ owner 210',
      `├ $defs ${O200K.encode(JSON.stringify(tool.inputSchema.$defs)).length}`,
      '│ └ Page 40',
      '└ query 20',
    ]);
    const { stdout } = await runCli([...args, '--params', '-f', 'markdown']);
    assert.match(stdout, /\| ↳ filter \| +\| \d+ \|.*\n\| &emsp;↳ owner \| +\| 210 \|/);
  });

  it('accounts for a schema whose weight is in no parameter', async () => {
    const file = saved(toolWith({}, { anyOf: [filter(100), filter(120)] }));
    assert.match((await runCli(['--tools-json', file, '--params'])).stdout, /└ rest of the schema +2\d\d\n/);
  });

  it('pushes no tool out of a Markdown table', async () => {
    const many = Object.fromEntries([...'abcdefgh'].map((name) => [name, text(3)]));
    const tools = Array.from({ length: 20 }, (_, index) => toolWith(many, {}, `t${index}`));
    const { stdout } = await runCli([
      '--tools-json',
      saved(...tools),
      '--params',
      '--top',
      '20',
      '-f',
      'markdown',
    ]);
    assert.equal(stdout.match(/^\| t\d+ /gm)?.length, 20);
  });

  it('prints a name as plain text', async () => {
    const [before, after] = [saved(toolWith({})), saved(toolWith({ '\x1b[2J|<img>\n[a](b)': text(5) }))];
    for (const args of [
      ['--tools-json', after, '--params'],
      ['diff', before, after],
    ]) {
      assert.match((await runCli(args)).stdout, /└ \ufffd\[2J\|<img> \[a\]\(b\) /);
      const { stdout } = await runCli([...args, '-f', 'markdown']);
      assert.ok(stdout.includes('↳ \ufffd\\[2J\\|\\<img\\> \\[a\\]\\(b\\) |'), stdout);
    }
  });

  it('masks a secret in a name, also in a baseline that holds it', async () => {
    const key = 'zq81-not-a-real-key-7731';
    const server = listing([toolWith({ [`new_${key}`]: { $ref: `#/$defs/${key}` } })], { API_KEY: key });
    const baseline = saved(toolWith({ [`old_${key}`]: text(5) }));
    for (const format of ['table', 'json', 'markdown', 'html']) {
      const args = ['-c', configOf({ docs: server.entry }), '--baseline', baseline, '--params', '-f', format];
      const { stdout } = await runCli(args);
      assert.match(stdout, /old\\?_\\?\*/);
      assert.ok(!stdout.includes(key), format);
    }
  });
});

describe('the parameters in a diff', () => {
  const before = {
    same: text(5),
    gone: text(40),
    shorter: text(30),
    filter: filter(10),
    kind: { type: 'string' },
  };
  const after = {
    same: text(5),
    fresh: text(80),
    shorter: text(10),
    filter: filter(70),
    kind: { type: 'number' },
  };
  const sides = () => ['diff', saved(toolWith(before)), saved(toolWith(after))];
  const changesOf = async (older: object, newer: object) =>
    (await runJson(['diff', saved(older), saved(newer)])).json.servers[0].tools[0].parameters;

  it('are all in the JSON, largest change first', async () => {
    const owner = { name: 'owner', change: 'changed', before: 20, after: 80, delta: 60, children: [] };
    assert.deepEqual(await changesOf(toolWith(before), toolWith(after)), [
      { name: 'fresh', change: 'added', before: null, after: 90, delta: 90, children: [] },
      { name: 'filter', change: 'changed', before: 29, after: 89, delta: 60, children: [owner] },
      { name: 'gone', change: 'removed', before: 50, after: null, delta: -50, children: [] },
      { name: 'shorter', change: 'changed', before: 41, after: 21, delta: -20, children: [] },
      { name: 'kind', change: 'changed', before: 7, after: 7, delta: 0, children: [] },
    ]);
  });

  it('are the three largest in the table, and all with --params', async () => {
    const rowsOf = async (...args: string[]) =>
      rowsFrom('search', (await runCli([...sides(), ...args])).stdout).slice(1);
    assert.deepEqual(await rowsOf(), [
      '├ fresh added +90',
      '├ filter grew +60',
      '├ gone removed -50',
      '└ 2 more -20',
    ]);
    assert.deepEqual((await rowsOf('--params')).slice(2), [
      '│ └ owner grew +60',
      '├ gone removed -50',
      '├ shorter shrank -20',
      '└ kind changed 0',
    ]);
  });

  it('name the one shared definition that changed', async () => {
    const defs = Object.fromEntries([...'ABCDEFGH'].map((name) => [name, filter(9)]));
    const [shared] = await changesOf(
      toolWith({}, { $defs: defs }),
      toolWith({}, { $defs: { ...defs, C: filter(900) } }),
    );
    assert.deepEqual(
      [shared.name, shared.delta, shared.children.map(({ name }) => name)],
      ['$defs', 891, ['C']],
    );
  });

  it('take no field for removed that was only too much to count', async () => {
    const fields = Object.fromEntries(Array.from({ length: 3_100 }, (_, index) => [`f${index}`, {}]));
    const [change] = await changesOf(
      toolWith({ filter: filter(1) }),
      toolWith({ filter: filter(1, fields) }),
    );
    assert.deepEqual([change.change, change.children], ['changed', []]);
  });
});
