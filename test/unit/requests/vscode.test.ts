import assert from 'node:assert/strict';
import { request } from '../../../src/core/clients/vscode/request';
import { plainCount, send, server, TEXT, tool, weigh } from '../count/weigh';

describe("VS Code's request", () => {
  it('takes the prefix from the announced title, then the name, then the key', async () => {
    const nameWith = async (serverInfo) =>
      (await weigh(request, [server('depot', [tool('a.b')], { serverInfo })])).detail('a.b')!.sentName;
    assert.equal(await nameWith({ title: 'Parcel & Post Office', name: 'post' }), 'mcp_parcel_post_o_a_b');
    assert.equal(await nameWith({ name: 'post' }), 'mcp_post_a_b');
    assert.equal(await nameWith(undefined), 'mcp_depot_a_b');
  });

  it('numbers a prefix that is taken, so that no names collide', async () => {
    const twins = ['east', 'west'].map((name) => server(name, [tool('a')], { serverInfo: { name: 'post' } }));
    const { total, faults } = await weigh(request, twins);
    assert.deepEqual(faults, []);
    assert.equal(total.withToolSearch, plainCount('mcp_post_a\nmcp_post2_a\n'));
    assert.equal(total.upFront, total.tokens);
  });

  it('repairs a schema', async () => {
    const pair = { type: 'array', items: [TEXT] };
    const inputSchema = {
      $schema: 'urn:x',
      type: 'object',
      properties: { pair },
      required: ['pair', 'gone'],
      anyOf: [{}],
    };
    assert.deepEqual((await send(request, { name: 'a', inputSchema })).entry, {
      name: 'mcp_depot_a',
      description: '<empty>',
      input_schema: {
        type: 'object',
        properties: { pair: { type: 'array', items: { anyOf: [TEXT] } } },
        required: ['pair'],
      },
    });
  });

  it('leaves out a tool whose schema is invalid', async () => {
    const { offBy, faults } = await send(request, tool('a', { properties: { a: { type: 'str' } } }));
    assert.deepEqual([offBy, faults], ['client', ['dropped']]);
  });

  it('finds a bare array at any depth, but not in a default value or a tool that is switched off', async () => {
    const bare = { type: 'array' };
    const tools = [
      tool('deep', { properties: { a: { anyOf: [bare] } } }),
      tool('value', { default: bare }),
      tool('off', { properties: { bare } }),
    ];
    const { faultList } = await weigh(request, [
      server('depot', tools, { allows: (name) => name !== 'off' }),
    ]);
    assert.deepEqual(faultList, ['fails_request deep']);
  });

  it('flags names that the cut at 64 characters makes equal', async () => {
    const { faults, total } = await weigh(request, [
      server(
        'depot',
        ['x', 'y'].map((end) => tool('a'.repeat(54) + end)),
      ),
    ]);
    assert.deepEqual(new Set(faults.map(({ kind }) => kind)), new Set(['name_too_long', 'name_collision']));
    assert.equal(total.tools, 1);
  });

  it('sends the instructions of only the last server among those whose names start with the same word', async () => {
    const servers = ['aws_docs', 'aws_cdk', 'gcp'].map((name) =>
      server(name, [tool('ship')], { instructions: 'Weigh first.' }),
    );
    const { costs } = await weigh(request, servers);
    const wrapped = (prefix: string) =>
      plainCount(`<instruction forToolsWithPrefix="${prefix}">\nWeigh first.\n</instruction>\n`);
    assert.deepEqual(
      [...costs.values()].map((cost) => cost.instructionsTokens),
      [0, wrapped('mcp_aws'), wrapped('mcp_gcp')],
    );
  });
});
