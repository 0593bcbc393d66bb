import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import type { Launch } from '../../../src/core/base/launch';
import { serverFixture, StartLog } from '../../support/misbehaving-servers';
import { failure, listed, local, remote, withListening } from './support';

const EVERYTHING = fileURLToPath(
  new URL(
    '../../../examples/workspace/node_modules/@modelcontextprotocol/server-everything/dist/index.js',
    import.meta.url,
  ),
);

async function assertGreeter(launch: Launch, name: string, transport: string) {
  const result = await listed(launch);
  assert.deepEqual(result.names, ['greet']);
  assert.deepEqual(result.snapshot.serverInfo, { name, version: '1.2.3' });
  assert.equal(result.snapshot.instructions, 'Greet first.');
  assert.deepEqual([result.transport, result.notes], [transport, []]);
}

describe('servers on the official SDK', () => {
  for (const [name, ...args] of [['sdk-1'], ['sdk-2', 'both'], ['sdk-2', 'modern']] as const) {
    it(`starts ${[name, ...args].join(' ')} once on stdio`, async () => {
      const log = new StartLog();
      const argv = [serverFixture(`${name}.mjs`), 'stdio', ...args];
      await assertGreeter(local(process.execPath, argv, { START_LOG: log.file }), name, 'stdio');
      assert.equal(log.pids().length, 1);
    });
  }

  for (const replies of ['json', 'stream']) {
    it(`weighs sdk-1 over HTTP with ${replies} replies, and closes the session`, () =>
      withListening(serverFixture('sdk-1.mjs'), [replies], async (origin) => {
        await assertGreeter(remote(`${origin}/mcp`), 'sdk-1', 'http');
        assert.equal(await (await fetch(`${origin}/open-sessions`)).text(), '0');
      }));
  }

  it('weighs sdk-1 over legacy SSE, when told to or after a 4xx, but not where the client would not', () =>
    withListening(serverFixture('sdk-1.mjs'), ['sse'], async (origin) => {
      await assertGreeter(remote(`${origin}/sse`, { transport: 'sse' }), 'sdk-1', 'sse');
      await assertGreeter(remote(`${origin}/sse`), 'sdk-1', 'sse');
      assert.match(await failure(remote(`${origin}/sse`, { sseFallback: false }), 'http_error'), /HTTP 405/);
    }));

  for (const eras of ['both', 'modern']) {
    it(`weighs sdk-2 ${eras} over HTTP`, () =>
      withListening(serverFixture('sdk-2.mjs'), ['http', eras], (origin) =>
        assertGreeter(remote(`${origin}/mcp`), 'sdk-2', 'http'),
      ));
  }
});

describe('server-everything', () => {
  const capabilities = { roots: { listChanged: true }, sampling: {}, elicitation: {} };

  it('lists more tools for a client that declares more, and the same on all three transports', async () => {
    const stdio = local(process.execPath, [EVERYTHING]);
    const [plain, ...results] = await Promise.all([
      listed(stdio),
      listed(stdio, { capabilities }),
      withListening(EVERYTHING, ['streamableHttp'], (origin) =>
        listed(remote(`${origin}/mcp`), { capabilities }),
      ),
      withListening(EVERYTHING, ['sse'], (origin) => listed(remote(`${origin}/sse`), { capabilities })),
    ]);
    assert.equal(plain.names.length, 13);
    assert.deepEqual(
      results.map(({ transport, names }) => `${transport} ${names.length}`),
      ['stdio 16', 'http 16', 'sse 16'],
    );
    assert.equal(new Set(results.map(({ snapshot }) => JSON.stringify(snapshot))).size, 1);
    assert.match(plain.snapshot.instructions ?? '', /Everything/);
  });
});
