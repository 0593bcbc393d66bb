import assert from 'node:assert/strict';
import { ENCODINGS, METHODS } from '../../../src/model/basis';
import { filterOf, plainCount, server, TEXT, tool, weigh } from './weigh';

const ship = tool('ship', { required: ['to'], properties: { to: TEXT, by: TEXT } }, { title: 'Ship' });
const cancel = tool('cancel');
const instructions = 'Weigh a parcel before you ship it.';
const depot = server('depot', [ship, cancel], { instructions });

const CANCEL = '{"description":"Ships a parcel.","inputSchema":{"type":"object"},"name":"cancel"}';
const SHIP =
  '{"description":"Ships a parcel.","inputSchema":{"properties":{"by":{"type":"string"},"to":{"type":"string"}},' +
  '"required":["to"],"type":"object"},"name":"ship"}';

describe('the methods', () => {
  for (const encoding of ENCODINGS) {
    const count = (value: unknown) => plainCount(value, encoding);
    const totalBy = async (method) => (await weigh(method, [depot], { encoding })).total.tokens;

    it(`generic sums the tools and the instructions, in ${encoding}`, async () => {
      const [first, second] = [ship, cancel].map(({ name, description, inputSchema }) => ({
        name,
        description,
        input_schema: inputSchema,
      }));
      assert.equal(await totalBy('generic'), count(first) + count(second) + count(instructions));
    });

    it(`canonical counts one sorted array, in ${encoding}`, async () => {
      assert.equal(await totalBy('canonical'), count(`[${CANCEL},${SHIP}]`));
    });

    it(`raw counts one array as received, in ${encoding}`, async () => {
      assert.equal(await totalBy('raw'), count([ship, cancel]));
    });
  }

  it('counts the array without the tools that are filtered out, which keep their own cost', async () => {
    const { total, cost } = await weigh('canonical', [
      { ...depot, offBy: filterOf((name) => name !== 'ship') },
    ]);
    assert.equal(total.tokens, plainCount(`[${CANCEL}]`));
    assert.deepEqual([cost.tools[0].offBy, cost.tools[0].tokens], ['filter', plainCount(SHIP)]);
  });

  it('splits a tool into its description and its schema', async () => {
    const [{ descriptionTokens, schemaTokens, params }] = (await weigh('generic', [depot])).cost.tools;
    assert.deepEqual(
      [descriptionTokens, schemaTokens, params],
      [plainCount('"Ships a parcel."'), plainCount(ship.inputSchema), 2],
    );
  });

  it('counts an output schema, annotations and icons under raw alone', async () => {
    const extras = {
      outputSchema: ship.inputSchema,
      annotations: { readOnlyHint: true },
      icons: [{ src: 'data:,' }],
    };
    for (const method of METHODS) {
      const bare = await weigh(method, [server('depot', [cancel])]);
      const rich = await weigh(method, [server('depot', [{ ...cancel, ...extras }])]);
      assert.equal(rich.total.tokens > bare.total.tokens, method === 'raw', method);
    }
  });

  it('counts the rest beside a tool with a null schema, or no description', async () => {
    const { cost } = await weigh('generic', [server('depot', [{ name: 'void', inputSchema: null }, cancel])]);
    assert.deepEqual(
      cost.tools.map(({ tokens }) => tokens),
      [
        plainCount('{"name":"void","input_schema":null}'),
        plainCount('{"name":"cancel","description":"Ships a parcel.","input_schema":{"type":"object"}}'),
      ],
    );
    assert.equal(cost.tools[0].descriptionTokens, 0);
  });

  it('counts 25,000 characters of instructions whole, on their own line', async () => {
    const long = `${instructions} `.repeat(1_000).slice(0, 25_000);
    const { cost, total } = await weigh('generic', [server('depot', [cancel], { instructions: long })]);
    assert.equal(cost.instructionsTokens, plainCount(long));
    assert.equal(total.tokens, cost.instructionsTokens + cost.tools[0].tokens);
  });

  it('gives a server without tools no cost', async () => {
    for (const method of METHODS) assert.equal((await weigh(method, [server('depot', [])])).total.tokens, 0);
  });

  it('marks only the server with an unbroken run as approximate', async () => {
    const blob = server('blob', [tool('a', {}, { description: 'x'.repeat(9_000) })]);
    const { costs } = await weigh('generic', [blob, depot]);
    assert.deepEqual(
      [...costs.values()].map(({ approximate }) => approximate),
      [true, false],
    );
  });
});

describe('a tool in detail', () => {
  it('lists its parameters heaviest first, with their types', async () => {
    const properties = {
      note: { type: ['string', 'null'] },
      to: { $ref: '#/$defs/address', description: 'Where the parcel goes, with its postcode.' },
    };
    const $defs = { address: TEXT };
    const { detail } = await weigh('generic', [
      server('depot', [tool('ship', { properties, required: ['to'], $defs })]),
    ]);
    const { parameters, definitionsTokens } = detail('ship')!;
    assert.deepEqual(
      parameters.map(({ name, type, required }) => [name, type, required]),
      [
        ['to', 'address', true],
        ['note', 'string | null', false],
      ],
    );
    assert.equal(parameters[1].tokens, plainCount('"note":{"type":["string","null"]}'));
    assert.equal(definitionsTokens, plainCount($defs));
    assert.equal(detail('missing'), null);
  });
});
