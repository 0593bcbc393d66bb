import assert from 'node:assert/strict';
import { request } from '../../../src/core/clients/gemini-cli/request';
import { send, server, tool, weigh } from '../count/weigh';

describe("Gemini CLI's request", () => {
  it('adds a parameter of about 55 tokens to every tool', async () => {
    const { parameters } = (await weigh(request, [server('depot', [tool('a')])])).detail('a')!;
    assert.deepEqual(
      parameters.map(({ name }) => name),
      ['wait_for_previous'],
    );
    assert.ok(Math.abs(parameters[0].tokens - 55) <= 2);
  });

  it('makes one type or null nullable, and leaves wider lists alone', async () => {
    const properties = { a: { type: ['null', 'string'] }, b: { type: ['string', 'number', 'null'] } };
    const { schema } = await send(request, tool('a', { properties }));
    assert.deepEqual(
      [schema.properties.a, schema.properties.b],
      [{ type: 'string', nullable: true }, properties.b],
    );
  });

  it('cuts the middle out of a name over 63 characters', async () => {
    assert.deepEqual((await send(request, tool('a.b:'.padEnd(53, 'c')))).faults, []);
    const { entry, faults } = await send(request, tool('a.b/'.padEnd(54, 'c')));
    assert.equal(entry.name, `${'mcp_depot_a.b_'.padEnd(30, 'c')}...${'c'.repeat(30)}`);
    assert.deepEqual(faults, ['name_too_long']);
  });

  it('names the tool over which the whole list is rejected, and counts the rest', async () => {
    const { faultList, total } = await weigh(request, [
      server('depot', [tool('a'), tool('b', { properties: { c: true } })]),
    ]);
    assert.deepEqual([faultList, total.tools], [['rejects_list b'], 2]);
  });
});
