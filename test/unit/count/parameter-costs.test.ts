import assert from 'node:assert/strict';
import type { ParameterCost } from '../../../src/model/detail';
import type { JsonObject } from '../../../src/model/json';
import { sum } from '../../../src/model/totals';
import { plainCount, server, TEXT, tool, weigh } from './weigh';

const object = (properties: JsonObject, rest: JsonObject = {}) => ({ type: 'object', properties, ...rest });
const ADDRESS = { $ref: '#/$defs/Address' };
const SCHEMA = {
  properties: {
    parcels: { type: 'array', items: object({ grams: { type: 'number' } }, { required: ['grams'] }) },
    sender: { anyOf: [object({ name: TEXT }), { type: 'null' }] },
    payment: { oneOf: [object({ kind: { const: 'card' }, number: TEXT }), object({ iban: TEXT })] },
    labels: { type: 'object', additionalProperties: object({ colour: TEXT }) },
    to: ADDRESS,
  },
  $defs: {
    Address: object({ city: { ...TEXT, description: 'As the post office spells it.' }, forward: ADDRESS }),
  },
};

async function detailOf(schema: JsonObject, model?: string) {
  return (await weigh('generic', [server('depot', [tool('ship', schema)])], { model })).detail('ship')!;
}

const everyRow = (rows: ParameterCost[]): ParameterCost[] =>
  rows.flatMap((row) => [row, ...everyRow(row.children)]);
const pathsOf = (rows: ParameterCost[]): string[] =>
  rows
    .flatMap(({ name, children }) =>
      children.length > 0 ? pathsOf(children).map((path) => `${name}.${path}`) : name,
    )
    .sort();

describe('nested parameters', () => {
  it('opens lists, maps and unions, and counts each field as it is written', async () => {
    const { parameters } = await detailOf(SCHEMA);
    assert.deepEqual(pathsOf(parameters), [
      'labels.colour',
      'parcels.grams',
      'payment.card.kind',
      'payment.card.number',
      'payment.option 2.iban',
      'sender.name',
      'to',
    ]);
    const grams = everyRow(parameters).find(({ name }) => name === 'grams')!;
    assert.deepEqual([grams.tokens, grams.required], [plainCount('"grams":{"type":"number"}'), true]);
  });

  it('counts a reference as a pointer for a model that reads one', async () => {
    const { parameters, definitions, referenced } = await detailOf(SCHEMA, 'claude-opus-5');
    assert.equal(parameters.find(({ name }) => name === 'to')!.reference, ADDRESS.$ref);
    assert.deepEqual(pathsOf(definitions), ['Address.city', 'Address.forward']);
    assert.deepEqual(referenced, { [ADDRESS.$ref]: definitions[0].children });
  });

  it('counts a reference in place, and nothing unread, for a model that reads a type', async () => {
    const { parameters, definitions, referenced } = await detailOf(SCHEMA, 'gpt-5.5');
    const paths = pathsOf(parameters).filter((path) => /^(to|labels)/.test(path));
    assert.deepEqual([paths, definitions, referenced], [['labels', 'to.city', 'to.forward'], [], {}]);
    const city = everyRow(parameters).find(({ name }) => name === 'city')!;
    assert.equal(city.tokens, plainCount('// As the post office spells it.\ncity?: string,\n'));
  });

  for (const model of [undefined, 'claude-opus-5', 'claude-sonnet-4-6', 'gpt-5.5', 'gemini-3.5-flash']) {
    it(`never sums to more than the parent for ${model ?? 'no model'}`, async () => {
      const { parameters, definitions } = await detailOf(SCHEMA, model);
      for (const { name, tokens, children } of everyRow([...parameters, ...definitions]))
        assert.ok(tokens > 0 && sum(children, (child) => child.tokens) <= tokens, name);
    });
  }

  it('says where it stops in a schema that is too deep or too wide', async () => {
    const deep = Array.from({ length: 50 }).reduce<JsonObject>((inner) => object({ inner }), TEXT);
    const wide = object(Object.fromEntries(Array.from({ length: 5_000 }, (_, index) => [`p${index}`, TEXT])));
    const rows = everyRow((await detailOf({ properties: { deep, wide } })).parameters);
    assert.equal(rows.length, 13);
    assert.deepEqual(
      rows.filter(({ isCut }) => isCut).map(({ name }) => name),
      ['wide', 'inner'],
    );
  });
});
