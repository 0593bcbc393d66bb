import assert from 'node:assert/strict';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import type { Rule } from '../../../src/core/findings/kit/rule';
import { inlinedSubschema } from '../../../src/core/findings/rules/inlined-subschema';
import type { Json, JsonObject } from '../../../src/model/json';
import type { ToolDefinition } from '../../../src/model/snapshot';
import { difference, findingsOf, numbered, TEXT, tool } from './review';

const NULL = { type: 'null' };

function find(schema: JsonObject, description = 'Finds orders.'): ToolDefinition[] {
  return [{ name: 'find_orders', description, inputSchema: { type: 'object', ...schema } }];
}

/** Checks that a rule saves what turning `before` into `after` does, and gives its message. */
async function messageOn(rule: string, before: ToolDefinition[], after: ToolDefinition[]): Promise<string> {
  const findings = await findingsOf(rule, before);
  assert.deepEqual(
    findings.map(({ actor, saving }) => [actor, saving]),
    [['author', await difference(before, after)]],
  );
  return findings[0]?.message ?? '';
}

describe('generator_noise', () => {
  const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
  const DRAFT_2020 = 'https://json-schema.org/draft/2020-12/schema';
  const EMAIL = String.raw`^(?!\.)(?!.*\.\.)([A-Za-z0-9_'+\-\.]*)[A-Za-z0-9_+-]@([A-Za-z0-9][A-Za-z0-9\-]*\.)+[A-Za-z]{2,}$`;
  const MOST = Number.MAX_SAFE_INTEGER;
  const owner = (schema: JsonObject, rest: JsonObject = {}) => ({
    properties: { owner_name: schema },
    ...rest,
  });
  const optional = { anyOf: [TEXT, NULL], default: null };

  const flagged: Record<string, [before: JsonObject, after: JsonObject, says: RegExp]> = {
    'draft-07': [{ $schema: DRAFT_7 }, {}, /\$schema: undefined/],
    'the default dialect': [{ $schema: DRAFT_2020, prefixItems: [] }, { prefixItems: [] }, /"\$schema"/],
    "a parameter's title": [owner({ ...TEXT, title: 'Owner Name' }), owner(TEXT), /titles.*fastmcp/],
    "the arguments' title": [{ title: 'find_ordersArguments' }, {}, /titles/],
    "a definition's title": [{ $defs: { Box: { title: 'Box' } } }, { $defs: { Box: {} } }, /titles/],
    'null beside one type': [owner(optional), owner({ ...TEXT, default: null }), /instead of sending null/],
    'null beside two': [
      owner({ anyOf: [TEXT, { type: 'number' }, NULL], default: null }),
      owner({ anyOf: [TEXT, { type: 'number' }], default: null }),
      /SkipJsonSchema/,
    ],
    'null in a list of types': [
      owner({ type: ['string', 'null'], default: null }),
      owner({ ...TEXT, default: null }),
      /\.optional\(\)/,
    ],
    'null beside a type with a text of its own': [
      owner({ anyOf: [{ ...TEXT, description: 'A badge' }, NULL], default: null, description: 'Whose' }),
      owner({ anyOf: [{ ...TEXT, description: 'A badge' }], default: null, description: 'Whose' }),
      /null/,
    ],
    'both safe limits': [owner({ minimum: -MOST, maximum: MOST }), owner({}), /safe integer/],
    'one safe limit': [owner({ minimum: 1, maximum: MOST }), owner({ minimum: 1 }), /still checks/],
    "zod's pattern": [owner({ format: 'email', pattern: EMAIL }), owner({ format: 'email' }), /still checks/],
  };
  for (const [name, [before, after, says]] of Object.entries(flagged))
    it(`flags ${name}`, async () =>
      assert.match(await messageOn('generator_noise', find(before), find(after)), says));

  const passed: Record<string, JsonObject> = {
    'draft-07 with a tuple': owner({ items: [TEXT] }, { $schema: DRAFT_7 }),
    'draft-07 with a limit beside a reference': owner({ $ref: '#', maxLength: 3 }, { $schema: DRAFT_7 }),
    'draft-04': { $schema: 'http://json-schema.org/draft-04/schema#' },
    'parameters that are named like keywords': { properties: { title: TEXT, $schema: TEXT } },
    'a title that says more': owner({ title: 'Owner, by badge' }),
    'keywords in data': owner({ default: { title: 'Owner Name', maximum: MOST } }),
    'null for a required parameter': owner(optional, { required: ['owner_name'] }),
    'null for one that a branch requires': owner(optional, { anyOf: [{ required: ['owner_name'] }] }),
    'null that is not the default': owner({ anyOf: [TEXT, NULL] }),
    'null that the text explains': owner({ ...optional, description: 'Pass null to clear it.' }),
    "null that the text explains in Python's word": owner({
      ...optional,
      description: 'Pass None to clear it.',
    }),
    "null among a list's items": owner({ items: optional }),
    "a pattern of the author's": owner({ format: 'email', pattern: String.raw`^[a-z]+@shop\.example$` }),
    'a pattern without a format': owner({ pattern: EMAIL }),
  };
  for (const [name, schema] of Object.entries(passed))
    it(`passes ${name}`, async () => assert.deepEqual(await findingsOf('generator_noise', find(schema)), []));

  it("takes a docstring's margin off, and keeps deeper indentation", async () => {
    const before = find({}, 'Finds orders.\n\n        Sorts by:\n            date\n        ');
    const after = find({}, 'Finds orders.\n\nSorts by:\n    date');
    assert.match(await messageOn('generator_noise', before, after), /indentation/);
    for (const text of ['Finds orders by:\n    date\n    size', 'Finds orders.\nBy:\n    date'])
      assert.deepEqual(await findingsOf('generator_noise', find({}, text)), []);
  });

  it('makes one finding for a server, which names only the kinds that it has', async () => {
    const findings = await findingsOf('generator_noise', [
      ...find({ $schema: DRAFT_7 }),
      tool('count', { most: { maximum: MOST } }),
      tool('ping'),
    ]);
    assert.deepEqual(
      findings.map(({ tools }) => tools),
      [['find_orders', 'count']],
    );
    assert.match(findings[0]?.message ?? '', /: a "\$schema" line and the limits of a safe integer\./);
    assert.doesNotMatch(findings[0]?.message ?? '', /pydantic/);
  });
});

describe('repeated_param_text', () => {
  const OPENING = 'The shop to ask.';
  const LONG = `${OPENING} Its handle is in the address bar, between the last slash and the question mark.`;
  const shop = (count: number, write: (index: number) => JsonObject) =>
    numbered(count, (index) => tool(`job${index}`, { shop: write(index) }));

  it('keeps one copy, and the first sentence of the others', async () => {
    const before = shop(4, () => ({ description: LONG }));
    const after = shop(4, (index) => ({ description: index ? OPENING : LONG }));
    assert.match(await messageOn('repeated_param_text', before, after), /"shop" \(4 tools\)/);
  });

  it('names the parameter for a text in its items', async () => {
    const [finding] = await findingsOf(
      'repeated_param_text',
      shop(4, () => ({ items: { description: LONG } })),
    );
    assert.match(finding?.message ?? '', /"shop"/);
  });

  const passed: Record<string, (index: number) => string> = {
    'three tools': (index) => (index ? LONG : OPENING),
    'one long sentence': () => LONG.replace('. Its', ', whose'),
    'a short second sentence': () => `${OPENING} Optional.`,
    'a warning': () => `${LONG} Warning: its orders are deleted.`,
  };
  for (const [name, write] of Object.entries(passed))
    it(`passes ${name}`, async () => {
      const tools = shop(4, (index) => ({ description: write(index) }));
      assert.deepEqual(await findingsOf('repeated_param_text', tools), []);
    });
});

describe('params_explained_twice', () => {
  const OWN = 'How many shelves to search';
  const explained = (text: string, depth = OWN) =>
    find({ properties: { depth: { description: depth }, owner: TEXT } }, `Finds orders.${text}`);

  const flagged: Record<string, [before: string, after: string, depth?: string]> = {
    'a list': ['\n\nParameters explained:\n- depth: Shelves\n\nIt is slow.', '\n\nIt is slow.'],
    'a docstring': ['\n\n    Args:\n        depth (int): Shelves\n    ', ''],
    Markdown: ['\r\n## Parameters\r\n* `depth` - Shelves', ''],
    'a tag': ['\n:param int depth: Shelves\n:returns: Orders', '\n:returns: Orders'],
    'only what the schema explains too': [
      '\nArgs:\n  depth: Shelves\n  owner: A badge',
      '\nArgs:\n  owner: A badge',
    ],
    'a fuller text, which moves to the schema': [
      '\nArgs:\n  depth: Shelves to search, where\n    zero is the top one',
      '',
      'Shelves to search, where\nzero is the top one',
    ],
  };
  for (const [name, [before, after, depth]] of Object.entries(flagged))
    it(`flags ${name}`, async () =>
      assert.match(
        await messageOn('params_explained_twice', explained(before), explained(after, depth)),
        /^"depth" \(in "find_orders"\) is/,
      ));

  const passed = {
    'a parameter that only the description explains': '\nArgs:\n  owner: A badge',
    'a field of the result': '\nArgs:\n  owner: A badge\n\nReturns:\n  depth: Where it was found',
    'an example': '\nExample:\n  depth: 3',
    prose: ' A greater depth: slower.',
  };
  for (const [name, text] of Object.entries(passed))
    it(`passes ${name}`, async () =>
      assert.deepEqual(await findingsOf('params_explained_twice', explained(text)), []));
});

describe('inlined_subschema', () => {
  const fields = ['street', 'town', 'county'];
  const ADDRESS = {
    type: 'object',
    properties: Object.fromEntries(
      fields.map((name) => [name, { ...TEXT, description: `The ${name}, as it is printed on the label` }]),
    ),
    required: ['town'],
  };
  const twice = { properties: { from: { ...ADDRESS, description: 'Sender' }, to: { items: ADDRESS } } };

  it("moves the schema to $defs, and leaves each use's description", async () => {
    const $ref = '#/$defs/Shared1';
    const after = {
      properties: { from: { $ref, description: 'Sender' }, to: { items: { $ref } } },
      $defs: { Shared1: ADDRESS },
    };
    assert.match(await messageOn('inlined_subschema', find(twice), find(after)), /\$ref/);
  });

  const passed: Record<string, ToolDefinition[]> = {
    'one copy in each tool': [tool('a', { to: ADDRESS }), tool('b', { to: ADDRESS })],
    'a small schema': [tool('a', { from: { items: TEXT }, to: { items: TEXT } })],
    'another list of required fields': [tool('a', { from: ADDRESS, to: { ...ADDRESS, required: [] } })],
    'a pointer into a copy': [
      tool('a', { ...twice.properties, via: { $ref: '#/properties/from/properties/town' } }),
    ],
  };
  for (const [name, tools] of Object.entries(passed))
    it(`passes ${name}`, async () => assert.deepEqual(await findingsOf('inlined_subschema', tools), []));

  it('accepts the same arguments after the edit', () => {
    const leg = { type: 'object', properties: { from: ADDRESS, to: ADDRESS } };
    const before = find({
      properties: { from: leg, to: leg, town: ADDRESS, street: { $ref: '#/$defs/Shared1' } },
      $defs: { Shared1: { type: 'number' } },
    });
    const review = { subjects: [{ definitions: before }] } as unknown as Parameters<Rule>[0];
    const after = inlinedSubschema(review)[0]?.edit?.rewrite?.(before) ?? [];
    assert.equal(JSON.stringify(after).match(/"county"/g)?.length, 1);

    const [old, edited] = [before, after].map(([each]) => new Ajv2020().compile(each?.inputSchema as object));
    const { value } = fc.letrec<{ value: Json }>((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('a', 1),
        fc.dictionary(fc.constantFrom('from', 'to', ...fields), tie('value'), { maxKeys: 2 }),
      ),
    }));
    fc.assert(
      fc.property(value, (sent) => old?.(sent) === edited?.(sent)),
      { seed: 1, numRuns: 2_000 },
    );
  });
});

describe('large_enum', () => {
  const zones = (count: number) => numbered(count, (index) => `zone-${index}`);
  const clock = (items: JsonObject) => [tool('clock', { zones: { type: 'array', items } })];

  it('leaves a few examples, and says that the server must then check', async () => {
    const after = clock({ ...TEXT, examples: zones(5) });
    const message = await messageOn('large_enum', clock({ enum: zones(101) }), after);
    assert.match(message, /^"zones" .* must check the value/);
  });

  it('passes 100 values', async () =>
    assert.deepEqual(await findingsOf('large_enum', clock({ enum: zones(100) })), []));
});
