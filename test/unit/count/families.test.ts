import assert from 'node:assert/strict';
import fc from 'fast-check';
import { asClaudeReads } from '../../../src/core/count/claude-rendering';
import { asGeminiReads, STRING_MARK } from '../../../src/core/count/gemini-rendering';
import { asOpenAiReads } from '../../../src/core/count/openai-rendering';
import { sum } from '../../../src/model/totals';
import { plainCount, server, tool, weigh } from './weigh';

const MODELS = ['claude-opus-5', 'claude-sonnet-4-6', 'gpt-5.5', 'gemini-3.5-flash'];

const SCHEMA = {
  type: 'object',
  properties: {
    weight: { type: 'integer', description: 'In grams.', default: 500, minimum: 1 },
    to: { $ref: '#/$defs/Address' },
    speed: { enum: ['slow', 'fast'], type: 'string' },
  },
  required: ['to'],
  additionalProperties: false,
  $defs: {
    Address: { type: 'object', properties: { lines: { type: 'array', items: { type: 'string' } } } },
    Unused: { type: 'string' },
  },
};
const SHIP = { entry: { name: 'ship' }, description: 'Ships a “parcel”.\n  Needs stamps.', schema: SCHEMA };

describe('a tool as its provider writes it', () => {
  it('is one line of sorted, spaced JSON for Claude', () => {
    const schema = { type: 'object', properties: { b: { enum: [2, 1] }, a: {} } };
    assert.equal(
      asClaudeReads({ ...SHIP, schema }).whole,
      '<function>{"description": "Ships a “parcel”.\\n  Needs stamps.", "name": "ship", "parameters": {"properties": {"a": {}, "b": {"enum": [2, 1]}}, "type": "object"}}</function>\n',
    );
  });

  it('is a TypeScript type for OpenAI, with references written out', () => {
    assert.deepEqual(`//${asOpenAiReads(SHIP).whole}`.split('\n'), [
      '// Ships a “parcel”.',
      '// Needs stamps.',
      'type ship = (_: {',
      '// In grams.',
      'weight?: number, // default: 500',
      'to: { lines?: string[] },',
      'speed?: "slow" | "fast",',
      '}) => any;',
      '',
      '',
    ]);
    assert.equal(asOpenAiReads({ entry: { name: 'ping' }, schema: {} }).whole, 'type ping = () => any;\n\n');
  });

  it('is a declaration for Gemini, without the keywords that its API lacks', () => {
    assert.equal(
      asGeminiReads({ ...SHIP, description: 'Ships.' }).whole.replaceAll(STRING_MARK, '|'),
      'declaration:default_api:ship{description:|Ships.|,parameters:{properties:{speed:{enum:[|slow|,|fast|],type:|STRING|},to:{properties:{lines:{items:{type:|STRING|},type:|ARRAY|}},type:|OBJECT|},weight:{default:500,description:|In grams.|,minimum:1,type:|INTEGER|}},required:[|to|],type:|OBJECT|}}',
    );
  });
});

describe('a count for a model', () => {
  const ship = tool('ship', SCHEMA);
  const tokensFor = async (model, definition = ship) =>
    (await weigh('generic', [server('depot', [definition])], { model })).cost.tools[0].tokens;

  it("is o200k_base's count of the rendering for OpenAI", async () => {
    const { whole } = asOpenAiReads({ entry: ship, description: ship.description, schema: ship.inputSchema });
    assert.equal(await tokensFor('gpt-5.5'), plainCount(whole));
  });

  it('is about 1.7 times the plain count for newer Claude, and 1.25 times for older', async () => {
    const plain = await tokensFor(undefined);
    const [newer, older] = [await tokensFor('claude-opus-5'), await tokensFor('claude-sonnet-4-6')];
    assert.ok(newer / plain > 1.55 && newer / plain < 2, `${newer} of ${plain}`);
    assert.ok(older / plain > 1.15 && older / plain < 1.5, `${older} of ${plain}`);
  });

  it('is the plain count for a model whose way of counting is unknown', async () => {
    for (const model of ['gemini-2.5-pro', 'llama-5'])
      assert.equal(await tokensFor(model), await tokensFor(undefined));
  });

  for (const model of MODELS) {
    it(`adds up by tool and by parameter for ${model}`, async () => {
      const tools = [ship, tool('track')];
      const both = await weigh('generic', [server('depot', tools)], { model });
      assert.equal(both.total.tokens, (await tokensFor(model)) + (await tokensFor(model, tools[1])));

      const others = { ...SCHEMA.properties };
      delete others.weight;
      const saved =
        (await tokensFor(model)) - (await tokensFor(model, tool('ship', { ...SCHEMA, properties: others })));
      const { parameters, definitionsTokens } = both.detail('ship');
      assert.ok(Math.abs(parameters.find(({ name }) => name === 'weight').tokens - saved) <= 4);
      assert.ok(
        sum(parameters, ({ tokens }) => tokens) + definitionsTokens <= both.cost.tools[0].schemaTokens,
      );
    });
  }

  it('ends on references that lead in a circle, multiply or go on and on', async () => {
    const chain = (length, next) =>
      tool('x', {
        properties: { a: { $ref: '#/$defs/0' } },
        $defs: Object.fromEntries(
          Array.from({ length }, (_, at) => [at, next({ $ref: `#/$defs/${(at + 1) % length}` })]),
        ),
      });
    const isCut = async (definition) =>
      (await weigh('generic', [server('a', [definition])], { model: 'gpt-5.5' })).cost.approximate;
    assert.equal(await isCut(chain(2, (next) => ({ properties: { next } }))), false);
    assert.equal(await isCut(chain(60, (next) => ({ properties: { left: next, right: next } }))), true);
    assert.equal(await isCut(chain(20_000, (next) => next)), true);
  });

  it('is a whole number for whatever a server calls a schema', async () => {
    const key = fc.constantFrom(
      ...'type properties items enum anyOf oneOf $ref default description required constructor'.split(' '),
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { depthSize: 'small' },
        fc.constantFrom(null, true, 1, '', 'object', 'array', '#', '#/properties'),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value'), { maxKeys: 4 }),
      ),
    }));
    await fc.assert(
      fc.asyncProperty(value, value, fc.constantFrom(...MODELS), async (description, inputSchema, model) => {
        const tokens = await tokensFor(model, { name: 'x', description, inputSchema });
        assert.ok(Number.isInteger(tokens) && tokens > 0);
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});
