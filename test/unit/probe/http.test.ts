import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { PLANTED_SECRET, serverFixture, StartLog } from '../../support/misbehaving-servers';
import { scratchFolder } from '../../support/scratch';
import { failure, listed, remote, run } from './support';

type Message = { id?: number; method?: string };
type Handler = (request: IncomingMessage, response: ServerResponse, message: Message) => unknown;

const JSON_TYPE = { 'content-type': 'application/json' };
const STREAM_TYPE = { 'content-type': 'text/event-stream' };
const headers = { Authorization: `Bearer ${PLANTED_SECRET}` };
const servers: Server[] = [];

async function serve(handler: Handler) {
  const server = createServer(async (request, response) =>
    handler(request, response, JSON.parse((await text(request)) || '{}')),
  );
  servers.push(server.listen(0, '127.0.0.1'));
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}

const replyTo = (id: unknown, result: object) => JSON.stringify({ jsonrpc: '2.0', id, result });
const toolsOf = (...names: unknown[]) => ({ tools: names.map((name) => ({ name, inputSchema: {} })) });

/** A server that shakes hands properly, and leaves the rest to `list`. */
function greeting(list: Handler): Handler {
  return (request, response, message) => {
    if (message.method === 'tools/list' || request.headers['last-event-id'])
      return list(request, response, message);
    if (message.id === undefined) return response.writeHead(request.method === 'POST' ? 202 : 405).end();
    const result = { protocolVersion: '2025-06-18', capabilities: { tools: {} } };
    return response.writeHead(200, JSON_TYPE).end(replyTo(message.id, result));
  };
}

/** Lists one tool for each of the headers, named by its value. */
const echoing = (...names: string[]) =>
  greeting((request, response, { id }) =>
    response
      .writeHead(200, JSON_TYPE)
      .end(replyTo(id, toolsOf(...names.map((name) => request.headers[name])))),
  );

function helped(url: string, script: string) {
  const cwd = scratchFolder({ 'helper.cjs': script });
  const headersHelper = {
    command: `"${process.execPath}" helper.cjs`,
    cwd,
    env: process.env as Record<string, string>,
  };
  return remote(url, { headers: { 'X-Plan': 'free', 'X-Team': 'blue' }, headersHelper });
}

describe('probing over HTTP', () => {
  afterEach(() => {
    for (const server of servers.splice(0)) server.close().closeAllConnections();
  });

  it("sends the entry's headers and the agreed version, and records only names", async () => {
    const url = await serve(echoing('x-plan', 'mcp-protocol-version'));
    const { names, snapshot } = await listed(remote(url, { headers: { 'X-Plan': 'gold', ...headers } }));
    assert.deepEqual(names, ['gold', '2025-06-18']);
    assert.deepEqual(snapshot.headerNames, ['Authorization', 'X-Plan']);
  });

  it('sends the id of the session with everything after the first reply', async () => {
    const sessions: unknown[] = [];
    const url = await serve((request, response, message) => {
      if (message.method) sessions.push(request.headers['mcp-session-id']);
      return echoing('host')(request, response.setHeader('mcp-session-id', 'seven'), message);
    });
    await listed(remote(url));
    assert.deepEqual(sessions, [undefined, 'seven', 'seven']);
  });

  it('keeps key order, and the other tools beside a bad one', async () => {
    const tools = [
      { inputSchema: { required: [], type: 'object' }, extra: 1, name: 'a' },
      { name: 'b', inputSchema: null },
    ];
    const url = await serve(
      greeting((_, response, { id }) =>
        response.writeHead(200, STREAM_TYPE).end(`data: ${replyTo(id, { tools })}\n\n`),
      ),
    );
    assert.equal(JSON.stringify((await listed(remote(url))).snapshot.tools), JSON.stringify(tools));
  });

  it('sends credentials in the URL as a header, and masks them when they come back', async () => {
    let login = '';
    const url = await serve((request, response) => {
      login = atob(request.headers.authorization!.slice(6));
      response.writeHead(401).end(`No such login: ${login} (${request.headers.authorization})`);
    });
    const message = await failure(remote(url.replace('//', '//me:open%40sesame@')), 'needs_auth');
    assert.equal(login, 'me:open@sesame');
    assert.match(message, /"No such login: me:\*\*\* \(\*\*\*\)"/);
  });

  for (const transport of ['http', 'sse'] as const) {
    for (const status of [401, 403]) {
      it(`takes ${status} over ${transport} for needs_auth, and asks nothing more`, async () => {
        let requests = 0;
        const url = await serve((_, response) => {
          requests++;
          response.writeHead(status, { 'www-authenticate': 'Bearer' }).end(`Bad key ${PLANTED_SECRET}`);
        });
        const message = await failure(remote(url, { transport, headers }), 'needs_auth');
        assert.match(message, new RegExp(`HTTP ${status}.*"Bad key \\*\\*\\*"`));
        assert.equal(requests, 1);
      });
    }

    it(`sends nothing to another origin after a redirect over ${transport}`, async () => {
      let strayRequests = 0;
      const location = await serve((_, response) => response.end(String(strayRequests++)));
      const url = await serve((_, response) => response.writeHead(307, { location }).end());
      assert.ok((await failure(remote(url, { transport, headers }), 'redirected')).includes(location));
      assert.equal(strayRequests, 0);
    });

    it(`times out, and is cancelled, while ${transport} is silent`, async () => {
      const controller = new AbortController();
      await failure(remote(await serve(() => undefined), { transport }), 'timeout', { timeoutMs: 100 });
      const launch = remote(await serve(() => controller.abort()), { transport });
      assert.deepEqual(await run(launch, { signal: controller.signal }), { status: 'cancelled' });
    });
  }

  it('refuses an SSE endpoint on another origin', async () => {
    let strayRequests = 0;
    const other = await serve((_, response) => response.end(String(strayRequests++)));
    const url = await serve((_, response) =>
      response.writeHead(200, STREAM_TYPE).write(`event: endpoint\ndata: ${other}\n\n`),
    );
    await failure(remote(url, { transport: 'sse', headers }), 'not_mcp');
    assert.equal(strayRequests, 0);
  });

  it('follows a redirect within the origin', async () => {
    const url = await serve((request, response, message) =>
      request.url === '/mcp'
        ? response.writeHead(307, { location: '/mcp/' }).end()
        : echoing('x-plan')(request, response, message),
    );
    assert.deepEqual((await listed(remote(url, { headers: { 'X-Plan': 'gold' } }))).names, ['gold']);
  });

  it('resumes a stream that the server closes on purpose', async () => {
    let asked: unknown;
    const url = await serve(
      greeting((_, response, { id }) => {
        asked ??= id;
        const event = id ? 'id: 1\nretry: 400\ndata: ' : `data: ${replyTo(asked, toolsOf('late'))}`;
        response.writeHead(200, STREAM_TYPE).end(`${event}\n\n`);
      }),
    );
    assert.deepEqual((await listed(remote(url))).names, ['late']);
  });

  const lax = (id: unknown) => JSON.stringify({ jsonrpc: '2.0', id, result: toolsOf('kept'), error: null });
  const laxReplies: [title: string, type: string, body: (id: unknown) => string, note: RegExp][] = [
    ['a null error', 'application/json', lax, /"error": null/],
    ['a null error in an event', 'text/event-stream', (id) => `data: ${lax(id)}\n\n`, /"error": null/],
    ['JSON as plain text', 'text/plain', (id) => replyTo(id, toolsOf('kept')), /not labelled/],
    ['JSON as a web page', 'text/html', (id) => replyTo(id, toolsOf('kept')), /not labelled/],
  ];
  for (const [title, type, body, note] of laxReplies) {
    it(`takes ${title}, as VS Code does, and notes that stricter clients do not`, async () => {
      const url = await serve(
        greeting((_, response, { id }) => response.writeHead(200, { 'content-type': type }).end(body(id))),
      );
      const { names, notes } = await listed(remote(url));
      assert.deepEqual([names, notes.length], [['kept'], 1]);
      assert.match(notes[0], note);
    });
  }

  it('names an invisible character in a URL that fails', async () => {
    const url = await serve((_, response) => response.writeHead(404).end());
    const message = await failure(remote(`${url}\u200b`), 'http_error');
    assert.match(message, /The URL holds an invisible character \(U\+200B\)/);
  });

  function* endless() {
    for (const chunk = Buffer.alloc(1 << 20, 'x'); ;) yield chunk;
  }
  const faults: [title: string, handler: Handler, code: string, message: RegExp][] = [
    [
      'a wrong path',
      (_, response) => response.writeHead(404).end('Not here'),
      'http_error',
      /initialize with HTTP 404.*Not here.*Check the URL/,
    ],
    [
      'a redirect that loses the request',
      (_, response) => response.writeHead(301, { location: '/v2' }).end(),
      'redirected',
      /HTTP 301.*\/v2"/,
    ],
    [
      'endless redirects',
      (_, response) => response.writeHead(307, { location: '/mcp' }).end(),
      'redirected',
      /more than 5 times/,
    ],
    [
      'a redirect to nowhere',
      (_, response) => response.writeHead(307, { location: 'http://[' }).end(),
      'http_error',
      /HTTP 307/,
    ],
    ['an outage', (_, response) => response.writeHead(503).end(), 'http_error', /HTTP 503\. Try again later/],
    [
      'a web page',
      (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>'),
      'not_mcp',
      /web page/,
    ],
    [
      'other JSON',
      (_, response) => response.writeHead(200, JSON_TYPE).end('{"ok":true}'),
      'bad_reply',
      /no JSON-RPC/,
    ],
    [
      'an event that is no message',
      greeting((_, response) => response.writeHead(200, STREAM_TYPE).end('data: {"ok":true}\n\n')),
      'bad_reply',
      /no JSON-RPC/,
    ],
    [
      'a refused host',
      (_, response) => response.writeHead(403).end('Invalid Host header'),
      'forbidden',
      /asks for no sign-in.*Invalid Host header/,
    ],
    [
      'a redirect to https on another port',
      (_, response) => response.writeHead(307, { location: 'https://127.0.0.1:1/mcp' }).end(),
      'redirected',
      /another origin/,
    ],
    [
      'a reply to something else',
      greeting((_, response) => response.writeHead(200, JSON_TYPE).end(replyTo(99, {}))),
      'bad_reply',
      /does not answer the request/,
    ],
    ['a dropped connection', (request) => request.socket.destroy(), 'connection_lost', /without an answer/],
    [
      'a stream without a reply',
      greeting((_, response) => response.writeHead(200, STREAM_TYPE).end(': bye\n\n')),
      'connection_lost',
      /without an answer/,
    ],
    [
      'an endless reply',
      greeting((_, response) => Readable.from(endless()).pipe(response.writeHead(200, JSON_TYPE))),
      'reply_too_large',
      /32 MiB/,
    ],
    [
      'an endless event',
      greeting((_, response) => Readable.from(endless()).pipe(response.writeHead(200, STREAM_TYPE))),
      'reply_too_large',
      /32 MiB/,
    ],
  ];
  for (const [title, handler, code, message] of faults) {
    it(`gives the cause for ${title}`, async () => {
      assert.match(await failure(remote(await serve(handler)), code), message);
    });
  }

  it('gives the cause for https on a plain port, and for a server that has stopped', async () => {
    const url = await serve(() => undefined);
    assert.match(await failure(remote(url.replace('http', 'https')), 'tls_error'), /http:\/\//);
    await once(servers.pop()!.close(), 'close');
    assert.match(await failure(remote(url), 'unreachable'), /Nothing is listening/);
  });

  it('quotes neither a bad URL nor a bad header', async () => {
    assert.doesNotMatch(await failure(remote(`no url ${PLANTED_SECRET}`), 'invalid_url'), /planted/);
    const launch = remote(await serve(echoing()), { headers: { 'X-Key': 'one\ntwo' } });
    assert.doesNotMatch(await failure(launch, 'invalid_header'), /two/);
  });

  it("lays a helper's headers over the entry's, and masks its key in the tools", async () => {
    const printed = JSON.stringify({ 'x-plan': 'platinum', 'X-Api-Key': PLANTED_SECRET });
    const launch = helped(await serve(echoing('x-plan', 'x-team', 'x-api-key')), `console.log('${printed}')`);
    assert.deepEqual((await listed(launch)).names, ['platinum', 'blue', '***']);
  });

  it("gives a helper's failure, but never its output", async () => {
    const url = await serve(() => assert.fail('Nothing should be sent.'));
    const failing = helped(url, 'console.error("Vault is locked"); process.exitCode = 4');
    assert.match(await failure(failing, 'helper_failed'), /exited with code 4.*Vault is locked/);
    assert.doesNotMatch(
      await failure(helped(url, `console.log('${PLANTED_SECRET}')`), 'helper_failed'),
      /planted/,
    );
  });

  it('ends a helper that hangs', async () => {
    const log = new StartLog();
    const controller = new AbortController();
    const command = `"${process.execPath}" "${serverFixture('misbehaving.mjs')}" hangs`;
    const headersHelper = { command, cwd: scratchFolder(), env: { START_LOG: log.file } };
    const result = run(remote(await serve(echoing()), { headersHelper }), { signal: controller.signal });
    await log.untilStarted(1);
    controller.abort();
    assert.equal((await result).status, 'cancelled');
    assert.deepEqual(log.survivors(), []);
  });
});
