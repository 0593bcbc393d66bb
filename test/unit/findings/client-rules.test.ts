import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { failsSdk, flawsOf, flawsOfList } from '../../../src/core/count/flaws';
import { parseSnapshot } from '../../../src/core/snapshots/parse-snapshot';
import { isBreaking } from '../../../src/model/finding';
import { BROKEN_LISTS, lossIn } from '../../support/broken-lists';
import { numbered, review, server, TEXT, tool } from './review';

const REAL_CLIENTS = ['claude-code', 'codex', 'gemini-cli', 'opencode', 'copilot-cli'];

const snapshotOf = (reply) => parseSnapshot(JSON.parse(JSON.stringify(reply))).snapshot;
const serving = (name, more?) => server('shop', [], { ...snapshotOf(BROKEN_LISTS[name].reply), ...more });
const withOutput = (outputSchema) => ({ ...tool('a'), outputSchema: { type: 'object', ...outputSchema } });

async function found(one, basis?, options = {}) {
  const { findings } = await review([one], { basis, ...options });
  return findings.filter(({ rule }) => rule.startsWith('breaks_'));
}

async function isRefusedBySdk(reply) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const greeting = {
    protocolVersion: '2025-11-25',
    capabilities: { tools: {} },
    serverInfo: { name: 's', version: '1' },
  };
  far.onmessage = ({ id, method }) => {
    const result = JSON.parse(JSON.stringify(method === 'initialize' ? greeting : reply));
    if (id !== undefined) void far.send({ jsonrpc: '2.0', id, result });
  };
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(near);
  const isRefused = await client.listTools().then(
    () => false,
    () => true,
  );
  await client.close();
  return isRefused;
}

describe('a broken list of tools', () => {
  for (const [name, { reply, keyword, losses }] of Object.entries(BROKEN_LISTS)) {
    it(`${name}: costs each client what it cost the real one, and the keyword is named`, async () => {
      for (const client of REAL_CLIENTS) {
        const findings = await found(serving(name), client);
        const own = findings.filter(({ rule }) => rule === 'breaks_client');
        assert.equal(lossIn(own.map(({ message }) => message)), losses[client], client);
        assert.equal(own.some(isBreaking), ['server', 'request'].includes(losses[client]), client);
        // Gemini's API is not known to mind a union.
        if (client === 'gemini-cli' && name.endsWith('of')) continue;
        const naming = findings.find(({ message }) => message.includes(keyword));
        assert.deepEqual(naming?.tools, /cursor|nameless/.test(name) ? [] : ['faulty'], client);
      }
    });

    it(`${name}: is said to fail in the official SDK only if it does`, async () => {
      const snapshot = snapshotOf(reply);
      const flaws = [...flawsOfList(snapshot), ...snapshot.tools.flatMap(flawsOf)];
      assert.equal(flaws.some(failsSdk), await isRefusedBySdk(reply));
    });
  }

  it('has no flaw where a schema is only unusual', async () => {
    const unusual = [
      { properties: { a: { $ref: '#' } } },
      { properties: { a: { $ref: '#/$defs/Page%5BItem%5D' } }, $defs: { 'Page[Item]': TEXT } },
      { properties: { a: { $ref: '#/$defs/a~1b' } }, $defs: { 'a/b': true } },
      { properties: { a: { anyOf: [TEXT] }, b: { $ref: '#/properties/a/anyOf/0' } } },
      { properties: { a: { $ref: '#/$defs/A' } }, $defs: { A: { items: { $ref: '#/$defs/A' } } } },
      { properties: { a: { $ref: 'urn:bay' } }, $defs: { A: { $id: 'urn:bay', ...TEXT } } },
      { properties: { $ref: TEXT, required: TEXT, pattern: TEXT, type: { default: { $ref: 'x' } } } },
      { properties: { a: { type: ['string', 'null'], pattern: '^\\p{L}+$' } } },
      { properties: { a: { $ref: '#bay' }, id: TEXT }, $defs: { A: { $anchor: 'bay', ...TEXT } } },
      { $defs: { Unused: { $ref: '#/$defs/Gone' } } },
    ].map(withOutput);
    for (const one of unusual) {
      assert.deepEqual(
        [flawsOf(one), await isRefusedBySdk({ tools: [one] })],
        [[], false],
        JSON.stringify(one),
      );
    }
  });

  it('finds a broken reference behind a sound one', () => {
    const schema = {
      properties: { a: { $ref: '#/$defs/A' } },
      $defs: { A: { items: { $ref: '#/$defs/B' } } },
    };
    assert.match(flawsOf(withOutput(schema))[0].detail, /#\/\$defs\/B/);
  });

  it('is not mended by switching the tool off, where the client fails before it filters', async () => {
    const allows = (name) => name !== 'faulty';
    const [finding] = await found(serving('outputuntyped', { allows }), 'gemini-cli');
    assert.deepEqual([finding.title, finding.drop], ['Nothing loads in Gemini CLI', []]);
    assert.deepEqual(await found(serving('anyof', { allows }), 'opencode'), []);
  });

  it('says who else breaks, without calling the chosen client broken', async () => {
    const [finding, ...more] = await found(serving('nullcursor'), 'claude-code');
    assert.deepEqual([finding.rule, isBreaking(finding), more], ['breaks_other_clients', false, []]);
    assert.match(finding.message, /That breaks Gemini CLI and OpenCode\. .* SDK/);
  });

  it('is checked against every client when none is chosen', async () => {
    const titles = async (name) => (await found(serving(name))).map(({ title }) => title).sort();
    assert.deepEqual(await titles('nullcursor'), ['Nothing loads in Gemini CLI and OpenCode']);
    assert.deepEqual(await titles('outputref'), ['Malformed for strict clients']);
    assert.deepEqual(await titles('anyof'), [
      'Requests fail in Codex CLI',
      'Requests fail in OpenCode',
      'Schemas are cut in Claude Code and Copilot CLI',
      'Schemas are cut in VS Code',
    ]);
  });

  it('needs a fix when the client leaves out every tool, and not when it leaves out one', async () => {
    const untyped = { ...tool('a'), inputSchema: {} };
    const breaks = async (tools) => (await found(server('shop', tools), 'claude-code')).some(isBreaking);
    assert.deepEqual([await breaks([untyped]), await breaks([untyped, tool('b')])], [true, false]);
  });

  it("does not offer a server's only tool as a saving", async () => {
    const [finding] = await found(
      server('shop', [snapshotOf(BROKEN_LISTS.anyof.reply).tools[1]]),
      'opencode',
    );
    assert.deepEqual([isBreaking(finding), finding.drop, finding.saving], [true, [], null]);
  });

  it('finds a broken reference in a tuple', () => {
    const tuple = { type: 'array', prefixItems: [{ $ref: '#/$defs/Gone' }] };
    assert.deepEqual(
      flawsOf(tool('a', { tuple })).map(({ kind }) => kind),
      ['reference'],
    );
  });

  it('passes a union in OpenCode when its model is not Claude', async () => {
    const withModel = (model) => found(serving('anyof'), 'opencode', { settings: [{ value: { model } }] });
    assert.deepEqual(await withModel('openai/gpt-5.5'), []);
    assert.equal((await withModel('anthropic/claude-opus-5')).length, 1);
  });
});

describe('x-mcp-header', () => {
  const marked = (name, type = 'string') => ({ type, 'x-mcp-header': name });
  const BAD = [
    { a: marked('two words') },
    { a: marked('') },
    { a: marked('Bay'), b: marked('bay') },
    { a: marked('Bay', 'number') },
    { a: { type: 'array', items: marked('Bay') } },
  ];

  it('costs a tool in Claude Code over HTTP when it is bad, and only then', async () => {
    for (const properties of BAD) {
      const rules = async (fields) =>
        (await found(server('shop', [tool('a', properties), tool('b')], { fields }), 'claude-code')).map(
          ({ rule }) => rule,
        );
      assert.deepEqual(
        [await rules({ type: 'http' }), await rules({})],
        [['breaks_client'], ['breaks_other_clients']],
      );
    }
    const sound = { a: marked('Bay'), b: { type: 'object', properties: { c: marked('Shelf', 'integer') } } };
    assert.deepEqual(flawsOf(tool('a', sound)), []);
  });
});

describe('the limits of clients whose requests were not seen', () => {
  it('suggests a shorter key for Cursor when it and a name pass 59 characters', async () => {
    const withKey = (length) => found(server('k'.repeat(length), [tool('n'.repeat(30))]), 'cursor');
    assert.deepEqual(await withKey(29), []);
    assert.match((await withKey(30))[0].message, /shorter key, such as "k{16}"/);
    const [worded] = await found(server('northern-depot-stock-and-orders', [tool('n'.repeat(30))]), 'cursor');
    assert.match(worded.message, /such as "northern-depot"/);
  });

  it('names each tool whose name Claude Desktop refuses', async () => {
    const names = ['stock.count', 'stock count', 'n'.repeat(65)];
    const tools = [...names, 'stock-count_2', 'n'.repeat(64)].map((name) => tool(name));
    const [finding] = await found(server('shop', tools), 'claude-desktop');
    assert.deepEqual([finding.tools, isBreaking(finding)], [names, true]);
  });

  it('flags over 100 tools in Windsurf, and no number in Cursor', async () => {
    const many = (count) =>
      server(
        'shop',
        numbered(count, (index) => tool(`t${index}`)),
      );
    assert.deepEqual(await found(many(100), 'windsurf'), []);
    assert.equal((await found(many(101), 'windsurf'))[0].title, 'Over 100 tools in Windsurf');
    assert.deepEqual(await found(many(101), 'cursor'), []);
  });

  it("does not blame a server's key when no client is chosen", async () =>
    assert.deepEqual(await found(server('k'.repeat(100), [tool('count')])), []));
});
