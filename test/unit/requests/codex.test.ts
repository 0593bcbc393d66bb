import assert from 'node:assert/strict';
import { request } from '../../../src/core/clients/codex/request';
import { plainCount, send, server, TEXT, tool, weigh } from '../count/weigh';

const many = (count: number, schema: object) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`p${index}`, schema]));

describe("Codex's request", () => {
  it('counts a server as one namespace, with its instructions', async () => {
    const depot = server('the-depot', [tool('a'), tool('b-c')], { instructions: ' Weigh first.\n' });
    const entry = (name: string) => ({
      type: 'function',
      name,
      description: 'Ships a parcel.',
      strict: false,
      parameters: { type: 'object', properties: {} },
    });
    const namespace = {
      type: 'namespace',
      name: 'mcp__the_depot',
      description: 'Weigh first.',
      tools: [entry('a'), entry('b_c')],
    };
    const { servers } = await weigh(request, [depot]);
    assert.ok(Math.abs(servers.get('the-depot')!.tokens - plainCount(namespace)) <= 1);
  });

  it('keeps a subset of the keywords, in its own order', async () => {
    const properties = {
      z: { maxItems: 2, minItems: 1, type: 'array' },
      format: { const: 'x', title: 'T' },
      b: { description: 'No type' },
      a: { minimum: 1, default: 2 },
    };
    const { schema } = await send(request, tool('a', { $schema: 'x', properties }));
    assert.equal(
      JSON.stringify(schema),
      '{"type":"object","properties":{"a":{"type":"number"},"b":{},"format":{"type":"string","enum":["x"]},' +
        '"z":{"type":"array","items":{"type":"string"},"minItems":1}}}',
    );
  });

  it('keeps only the definitions that references reach', async () => {
    const $defs = { 'a b': { $ref: '#/$defs/c~1d' }, 'c/d': TEXT, spare: { $ref: '#/$defs/spare' } };
    const { schema } = await send(
      request,
      tool('a', { properties: { to: { $ref: '#/$defs/a%20b' } }, $defs }),
    );
    assert.deepEqual(Object.keys(schema.$defs), ['a b', 'c/d']);
  });

  it('strips descriptions from a schema of 5,001 bytes, unless the limit is raised', async () => {
    const frame = '{"type":"object","description":"","properties":{}}'.length;
    const sized = (bytes: number) =>
      tool('a', { description: 'é '.repeat(1_000).padEnd(bytes - frame - 1_000, 'a ') });
    assert.deepEqual((await send(request, sized(5_000))).faults, []);
    const { schema, faults } = await send(request, sized(5_001));
    assert.deepEqual([schema, faults], [{ type: 'object', properties: {} }, ['schema_cut']]);
    const raised = server('depot', [sized(5_001)], { fields: { tool_input_schema_max_bytes: 6_000 } });
    assert.deepEqual((await weigh(request, [raised])).faultList, []);
  });

  it('then strips definitions, depth and unions, only as far as it must', async () => {
    const first = async (schema) => (await send(request, tool('a', schema))).schema.properties.p0;
    const box = (inner: object) => ({ type: 'object', properties: { inner } });
    const wide = { type: 'object', properties: many(300, TEXT) };
    assert.deepEqual(await first({ properties: { p0: { $ref: '#/$defs/wide' } }, $defs: { wide } }), {});
    assert.deepEqual(await first({ properties: { p0: box(box(wide)) } }), box(box({})));
    assert.deepEqual(await first({ properties: { p0: { anyOf: [wide] } } }), {});
  });

  it('appends the hash that the real client gave to equal names', async () => {
    const { detail, total, faultList } = await weigh(request, [
      server('names', [tool('track.parcel'), tool('track-parcel')]),
    ]);
    assert.equal(detail('track.parcel')!.sentName, 'mcp__names__track_parcel_eab4c9e7c6c3');
    assert.deepEqual(
      [total.tools, faultList],
      [2, ['name_collision track.parcel', 'name_collision track-parcel']],
    );
  });

  it('shortens a name to 128 characters with its namespace', async () => {
    const { entry, faults } = await send(request, tool('a'.repeat(117)));
    assert.match(entry.name, /^a{103}_[\da-f]{12}$/);
    assert.deepEqual(faults, ['name_too_long']);
  });

  it('leaves out a tool with a list of items', async () => {
    const { offBy, faults } = await send(
      request,
      tool('a', { properties: { pair: { type: 'array', items: [TEXT] } } }),
    );
    assert.deepEqual([offBy, faults], ['client', ['dropped']]);
  });

  it('sends one line up front, or more, depending on the model', async () => {
    const depot = server('depot', [tool('a')], { instructions: 'Weigh first.\nThen ship.' });
    const totalFor = async (model?: string) =>
      (await weigh(request, [depot], { settings: [{ model }] })).total;
    const line = plainCount('- mcp__depot: Weigh first.\n');
    assert.equal((await totalFor()).upFront, line);
    assert.equal((await totalFor('openai/gpt-6-sol')).upFront, line);
    assert.equal((await totalFor('gpt-5.5')).upFront, line + 369);
    const unlisted = await totalFor('o3');
    assert.equal(unlisted.upFront, unlisted.tokens);
  });

  it('loads a server that opts out of deferral, roughly in code mode', async () => {
    const depot = server('depot', [tool('a')], { fields: { omit_tools_from: ['deferred'] } });
    const { total } = await weigh(request, [depot], { settings: [{ model: 'gpt-5.5' }] });
    assert.deepEqual([total.upFront, total.approximate], [total.tokens, false]);
    assert.equal((await weigh(request, [depot])).total.approximate, true);
  });
});
