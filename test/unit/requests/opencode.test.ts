import assert from 'node:assert/strict';
import { request } from '../../../src/core/clients/opencode/request';
import { plainCount, send, server, tool, weigh } from '../count/weigh';

describe("OpenCode's request", () => {
  it('closes the root of a schema, and changes nothing else', async () => {
    const { entry } = await send(request, { name: 'a.b', inputSchema: { title: 'T', type: 'object' } });
    assert.equal(
      JSON.stringify(entry),
      '{"name":"depot_a_b","description":"","input_schema":{"type":"object","title":"T","properties":{},' +
        '"additionalProperties":false},"eager_input_streaming":true}',
    );
  });

  it('indents the instructions', async () => {
    const { cost } = await weigh(request, [
      server('depot', [tool('a')], { instructions: 'Weigh.\n\nShip.\n' }),
    ]);
    assert.equal(
      cost.instructionsTokens,
      plainCount('  <server name="depot">\n    Weigh.\n    \n    Ship.\n  </server>\n'),
    );
  });

  it('adds resource tools only for a server with resources', async () => {
    const overhead = async (serverCapabilities) =>
      (await weigh(request, [server('depot', [], { serverCapabilities })])).total.overheadTokens;
    assert.deepEqual([await overhead({ tools: {} }), await overhead({ resources: {} })], [0, 285]);
  });

  it('is approximate in code mode, which is not modelled', async () => {
    const isApproximate = async (env) =>
      (await weigh(request, [server('depot', [tool('a')])], { env })).total.approximate;
    assert.equal(await isApproximate({}), false);
    assert.equal(await isApproximate({ OPENCODE_EXPERIMENTAL_CODE_MODE: '1' }), true);
    assert.equal(await isApproximate({ OPENCODE_EXPERIMENTAL: 'true' }), true);
    assert.equal(
      await isApproximate({ OPENCODE_EXPERIMENTAL: '1', OPENCODE_EXPERIMENTAL_CODE_MODE: '0' }),
      false,
    );
  });

  it('sends the last of two equal names, also across servers', async () => {
    const { servers } = await weigh(request, [server('a', [tool('b_c')]), server('a_b', [tool('c')])]);
    assert.deepEqual(
      [...servers.values()].map(({ tools }) => tools.length),
      [0, 1],
    );
  });
});
