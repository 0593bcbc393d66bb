import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type Server, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';

/** Only the mock proxy knows this name, so an answer from it has come through the proxy. */
export const HIDDEN_HOST = 'tools.test';

interface Options {
  /** The `Proxy-Authorization` that it wants. */
  login?: string;
  /** It refuses every request with this status, or never answers. */
  fault?: number | 'silence';
  /** The key and certificate of the server, for an https URL. */
  serverTls?: { key: string; cert: string };
  proxyTls?: { key: string; cert: string };
  /** An http URL is answered with a redirect to its https form. */
  upgrades?: boolean;
}

/** A proxy on loopback, and behind it a server of one tool at `/mcp` and `/sse`. It connects to nothing else. */
export class MockProxy {
  /** Such as `CONNECT tools.test:443`. */
  readonly asked: string[] = [];
  readonly reachedServer: IncomingMessage[] = [];
  readonly sockets = new Set<Duplex>();
  private readonly proxy: Server;
  private readonly server: Server;
  private stream: ServerResponse | undefined;

  private constructor(private readonly options: Options) {
    this.server = options.serverTls ? createSecureServer(options.serverTls) : createServer();
    this.server.on('request', (incoming, response) => void this.serve(incoming, response));
    this.proxy = options.proxyTls ? createSecureServer(options.proxyTls) : createServer();
    this.proxy.on('request', (incoming, response) => this.forward(incoming, response));
    this.proxy.on('connect', (incoming, socket) => this.tunnel(incoming, socket));
    this.proxy.on('connection', (socket) =>
      this.sockets.add(socket.on('close', () => this.sockets.delete(socket))),
    );
  }

  static async start(options: Options = {}): Promise<MockProxy> {
    const mock = new MockProxy(options);
    for (const server of [mock.server, mock.proxy]) await once(server.listen(0, '127.0.0.1'), 'listening');
    return mock;
  }

  /** With the port. */
  get host(): string {
    return `127.0.0.1:${portOf(this.proxy)}`;
  }

  get directUrl(): string {
    return `http://127.0.0.1:${portOf(this.server)}/mcp`;
  }

  close() {
    for (const socket of this.sockets) socket.destroy();
    for (const server of [this.server, this.proxy]) server.close().closeAllConnections();
  }

  private faultFor({ method, url, headers }: IncomingMessage): Options['fault'] {
    this.asked.push(`${method} ${url}`);
    const { login, fault } = this.options;
    if (login && headers['proxy-authorization'] !== login) return 407;
    return fault ?? (headers.host?.split(':')[0] === HIDDEN_HOST ? undefined : 502);
  }

  private forward(incoming: IncomingMessage, response: ServerResponse) {
    const fault = this.faultFor(incoming);
    const { 'proxy-authorization': login = '', ...headers } = incoming.headers;
    if (fault === 'silence') return;
    if (fault) return void response.writeHead(fault).end(`No way for ${atob(login.slice(6))}, ${login}`);
    if (this.options.upgrades)
      return void response.writeHead(308, { location: incoming.url?.replace('http', 'https') }).end();
    const url = new URL(new URL(incoming.url ?? '').pathname, this.directUrl);
    const onward = request(url, { method: incoming.method, headers }, (answer) =>
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), () => undefined),
    );
    pipeline(incoming, onward, () => undefined);
  }

  private tunnel(incoming: IncomingMessage, socket: Duplex) {
    const fault = this.faultFor(incoming);
    socket.on('error', () => undefined);
    if (fault === 'silence') return void socket.resume().on('end', () => socket.destroy());
    if (fault) return void socket.end(`HTTP/1.1 ${fault} No\r\n\r\n`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(portOf(this.server), '127.0.0.1'), socket, () => undefined);
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse) {
    this.reachedServer.push(incoming);
    if (incoming.method === 'GET' && incoming.url === '/sse') {
      this.stream = response.writeHead(200, { 'content-type': 'text/event-stream' });
      return void this.stream.write('event: endpoint\ndata: /messages\n\n');
    }
    const { id, method } = JSON.parse((await text(incoming)) || '{}');
    if (id === undefined) return void response.writeHead(incoming.method === 'POST' ? 202 : 405).end();
    const result =
      method === 'tools/list'
        ? { tools: [{ name: 'behind_proxy', inputSchema: { type: 'object' } }] }
        : { protocolVersion: '2025-06-18', capabilities: { tools: {} } };
    const reply = JSON.stringify({ jsonrpc: '2.0', id, result });
    if (incoming.url === '/mcp')
      return void response.writeHead(200, { 'content-type': 'application/json' }).end(reply);
    this.stream?.write(`data: ${reply}\n\n`);
    response.writeHead(202).end();
  }
}

function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}
