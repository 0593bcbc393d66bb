import assert from 'node:assert/strict';
import fc from 'fast-check';
import { CLIENTS } from '../../../src/core/clients/registry';
import type { JsonObject } from '../../../src/model/json';
import pinned from '../../conformance/clients/package.json';
import { DRIVERS } from '../../conformance/drivers';
import { server, tool, weigh } from '../count/weigh';

const MODELLED = CLIENTS.flatMap(({ id, request }) => (request ? [{ id, request }] : []));

const KEYWORDS = `type properties required items additionalProperties anyOf oneOf allOf $ref $defs definitions
  enum const description $schema not minItems __proto__ constructor`.split(/\s+/);
const { schema: anySchema } = fc.letrec((tie) => ({
  schema: fc
    .array(fc.tuple(fc.constantFrom(...KEYWORDS), tie('value')), { maxLength: 5 })
    .map(Object.fromEntries),
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, false, 1, '', 'object', 'array', 'null', '#', '#/$defs/type', '#/$defs/%'),
    tie('schema'),
    fc.array(tie('value'), { maxLength: 3 }),
  ),
}));

describe('every request model', () => {
  it('names the version that the conformance run installs', () => {
    const captured = MODELLED.filter(({ request }) => request.provenance.evidence === 'captured');
    assert.deepEqual(
      Object.fromEntries(captured.map(({ id, request }) => [id, request.provenance.version])),
      Object.fromEntries(DRIVERS.map((driver) => [driver.id, pinned.dependencies[driver.package]])),
    );
  });

  for (const { id, request } of MODELLED) {
    it(`${id} counts any schema, however malformed, and leaves it as it was`, async () => {
      await fc.assert(
        fc.asyncProperty(anySchema, async (schema) => {
          const tools = [
            tool('a', schema as JsonObject),
            { name: 'b', inputSchema: schema as JsonObject },
            { name: '' },
          ];
          const before = JSON.stringify(tools);
          const { cost, detail } = await weigh(request, [server('depot', tools)]);
          assert.ok(cost.tools.every(({ name, tokens }) => tokens > 0 && detail(name)));
          assert.equal(JSON.stringify(tools), before);
        }),
        { seed: 4, numRuns: 300 },
      );
    });

    it(`${id} counts a cycle of references`, async () => {
      const $defs = { a: { $ref: '#/$defs/b' }, b: { type: 'array', items: { $ref: '#/$defs/a' } } };
      const cyclic = tool('a', { properties: { a: { $ref: '#/$defs/a' } }, $defs });
      const { cost, detail } = await weigh(request, [server('depot', [cyclic])]);
      assert.equal(cost.tools[0].offBy, null);
      assert.ok(detail('a')!.definitionsTokens > 15);
    });

    it(`${id} adds its overhead once, and the rows add up`, async () => {
      const options = { instructions: 'Weigh first.', serverCapabilities: { resources: {} } };
      const [east, west] = ['east', 'west'].map((name) => server(name, [tool('ship')], options));
      const [one, two] = [await weigh(request, [east]), await weigh(request, [east, west])];
      assert.equal(two.total.overheadTokens, one.total.overheadTokens);
      const westAlone = (await weigh(request, [west])).total;
      assert.equal(two.total.tokens - one.total.tokens, westAlone.tokens - westAlone.overheadTokens);
    });

    it(`${id} keeps an emptied server's instructions only if the real client does`, async () => {
      const emptied = server('depot', [tool('ship')], { instructions: 'Weigh first.', allows: () => false });
      const { total } = await weigh(request, [emptied]);
      // Cursor's is not known, and follows the generic method.
      assert.equal(
        total.tokens - total.overheadTokens > 0,
        ['claude-code', 'gemini-cli', 'cursor'].includes(id),
      );
    });

    it(`${id} flags an array without items only if that fails the request`, async () => {
      const bare = tool('ship', { properties: { stops: { type: 'array' } } });
      const { faultList } = await weigh(request, [server('depot', [bare])]);
      assert.deepEqual(faultList, id === 'vscode' ? ['fails_request ship'] : []);
    });
  }
});
