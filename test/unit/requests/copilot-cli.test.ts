import assert from 'node:assert/strict';
import { request } from '../../../src/core/clients/copilot-cli/request';
import { send, server, TEXT, tool, weigh } from '../count/weigh';

const numbered = (count: number) => Array.from({ length: count }, (_, index) => tool(`t${index}`));

describe("Copilot CLI's request", () => {
  const restated = {
    'constraints, then other keywords': [
      { type: 'integer', description: 'Size', default: 2, maximum: 9, format: 'int32' },
      { description: 'Size\n\n{format: "int32", maximum: 9}\n\n{default: 2}', type: 'integer' },
    ],
    'oneOf as anyOf': [{ oneOf: [TEXT] }, { anyOf: [TEXT] }],
    'a tuple as a union': [
      { type: 'array', items: [TEXT, {}] },
      { items: { anyOf: [TEXT, {}] }, type: 'array' },
    ],
    'missing items': [
      { type: 'array', minItems: 1 },
      { type: 'array', items: {}, description: '{minItems: 1}' },
    ],
    'the properties of what is not plainly an object': [
      { properties: { a: TEXT } },
      { description: '{properties: {"a":{"type":"string"}}}' },
    ],
  };
  for (const [what, [given, expected]] of Object.entries(restated)) {
    it(`restates ${what}`, async () => {
      const { schema } = await send(request, tool('a', { properties: { p: given } }));
      assert.equal(JSON.stringify(schema.properties.p), JSON.stringify(expected));
    });
  }

  it("lifts the parameters of a root union's branches, and restates the union", async () => {
    const oneOf = [
      { properties: { mode: { const: 'road' }, plate: TEXT } },
      { properties: { mode: { const: 'sea' } } },
    ];
    assert.deepEqual((await send(request, tool('a', { oneOf }))).schema, {
      type: 'object',
      properties: { mode: { enum: ['road', 'sea'] }, plate: {} },
      description: `{oneOf: ${JSON.stringify(oneOf)}}`,
    });
  });

  it('writes names in ASCII', async () => {
    assert.equal((await send(request, tool('a.größe 📦'))).entry.name, 'depot-a-xn--gre--wna1lt2448a');
  });

  it('cuts names at 64 characters, and still sends those that the cut makes equal', async () => {
    const [early, late] = ['early', 'late'].map((end) => 'a'.repeat(60) + end);
    const { detail, total, faultList } = await weigh(request, [server('depot', [tool(early), tool(late)])]);
    assert.equal(detail(early)!.sentName.length, 64);
    assert.deepEqual([total.tools, faultList], [2, [`name_too_long ${early}`, `name_too_long ${late}`]]);
  });

  it('defers from 14 tools, unless that is switched off', async () => {
    const defers = async (count: number, fields = {}, settings = {}) =>
      (await weigh(request, [server('depot', numbered(count), { fields })], { settings: [settings] })).defers;
    assert.deepEqual([await defers(13), await defers(14)], [false, true]);
    assert.equal(await defers(14, { deferTools: 'never' }), false);
    assert.equal(await defers(14, {}, { toolSearch: false }), false);
  });

  it('sends no instructions', async () => {
    const { cost } = await weigh(request, [server('depot', numbered(1), { instructions: 'Weigh first.' })]);
    assert.equal(cost.instructionsTokens, 0);
  });
});
