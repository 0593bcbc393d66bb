// A real authorization server, an MCP server that it protects, and a user who signs in without a browser.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json as readJson, text as readText } from 'node:stream/consumers';
import { mock } from 'node:test';
import Provider, { type ClientMetadata } from 'oidc-provider';
import { type CliOptions, type CliResult, startCli } from './run-cli';

const SCOPE = 'tools';

export interface SignInOptions {
  /** `closed` has no registration endpoint, and `listed` has one that answers 401. */
  registration?: 'open' | 'closed' | 'listed';
  /** Apps that are registered beforehand. */
  clients?: ClientMetadata[];
  /** Changes the authorization server's metadata. A field that is set to undefined goes. */
  metadata?: Record<string, unknown>;
  /** The authorization server's address. It is always loopback. */
  host?: string;
}

export interface SignInServers {
  /** The MCP server's. */
  url: string;
  issuer: string;
  /** What the MCP server lists. A test may change it. */
  tools: object[];
  /** Answers in place of the MCP server while it is set, and returns whether it did. */
  intercept: ((request: IncomingMessage, response: ServerResponse) => boolean) | null;
  /** What the authorization server was sent. */
  requests: { url: string; headers: IncomingHttpHeaders }[];
  /** The metadata of the clients that registered themselves. */
  registered: Record<string, unknown>[];
  /** Every access token that was issued. */
  tokens: string[];
  isValid(token: string): Promise<boolean>;
  close(): void;
}

export async function startSignInServers(options: SignInOptions = {}): Promise<SignInServers> {
  const { registration = 'open', clients = [], metadata = {}, host = '127.0.0.1' } = options;
  const [authority, mcp] = [createServer().listen(0, host), createServer().listen(0, '127.0.0.1')];
  await Promise.all([once(authority, 'listening'), once(mcp, 'listening')]);
  const issuer = `http://${host}:${(authority.address() as AddressInfo).port}`;
  const url = `http://127.0.0.1:${(mcp.address() as AddressInfo).port}/mcp`;
  // It warns, each time, that its keys and its storage are only fit for tests.
  const warn = mock.method(console, 'warn', () => undefined);
  const provider = providerFor(issuer, url, registration, clients);
  warn.mock.restore();
  const servers: SignInServers = {
    url,
    issuer,
    tools: ['list_issues', 'create_issue'].map((name) => ({
      name,
      description: `Does ${name} in the tracker of the user who is signed in.`,
      inputSchema: { type: 'object', properties: { team: { type: 'string' } } },
    })),
    intercept: null,
    requests: [],
    registered: [],
    tokens: [],
    isValid: async (token) => (await provider.AccessToken.find(token))?.aud === url,
    close: () => [authority, mcp].forEach((server) => server.close().closeAllConnections()),
  };

  provider.on('access_token.saved', ({ jti }) => servers.tokens.push(jti));
  provider.on('registration_create.success', (_, client) => servers.registered.push(client.metadata()));
  provider.use(async (context, next) => {
    await next();
    if (context.path.startsWith('/.well-known/') && context.status === 200)
      context.body = { ...(context.body as object), ...metadata };
  });
  const answer = provider.callback();
  authority.on('request', (request, response) => {
    servers.requests.push({ url: request.url ?? '', headers: request.headers });
    void (request.url?.startsWith('/interaction/')
      ? interact(provider, request, response)
      : answer(request, response));
  });
  mcp.on('request', (request, response) => {
    if (!servers.intercept?.(request, response)) void serveMcp(servers, request, response);
  });
  return servers;
}

function providerFor(
  issuer: string,
  resource: string,
  registration: string,
  clients: ClientMetadata[],
): Provider {
  return new Provider(issuer, {
    clients,
    scopes: ['openid', 'offline_access', SCOPE],
    cookies: { keys: ['placeholder'] },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    issueRefreshToken: (_, client) => client.grantTypeAllowed('refresh_token'),
    ttl: { AccessToken: 600, RefreshToken: 600, Grant: 600, Interaction: 600, Session: 600 },
    renderError: (context, out) => void (context.body = JSON.stringify(out)),
    features: {
      // Its own pages load a font from the internet.
      devInteractions: { enabled: false },
      registration: {
        enabled: registration !== 'closed',
        initialAccessToken: registration === 'listed' && 'placeholder',
      },
      revocation: { enabled: true, allowedPolicy: (_, client, token) => token.clientId === client.clientId },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_, asked) => {
          assert.equal(asked, resource);
          return { scope: SCOPE, audience: resource, accessTokenFormat: 'opaque' };
        },
      },
    },
  });
}

/** One page, with the buttons Allow and Deny. */
async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  if (request.method !== 'POST') {
    const buttons = ['Allow', 'Deny'].map(
      (choice) => `<button name="choice" value="${choice}">${choice}</button>`,
    );
    return void response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(`<form method="post">${buttons.join('')}</form>`);
  }
  if ((await readText(request)) !== 'choice=Allow')
    return provider.interactionFinished(request, response, { error: 'access_denied' });
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId: 'ada', clientId: String(params.client_id) });
  grant.addOIDCScope(SCOPE);
  grant.addResourceScope(String(params.resource), SCOPE);
  const result = { login: { accountId: 'ada' }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

async function serveMcp(servers: SignInServers, request: IncomingMessage, response: ServerResponse) {
  const { url, issuer } = servers;
  const send = (body: object) =>
    void response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  const described = new URL('/described', url);
  if (request.url === described.pathname)
    return send({
      resource: url,
      authorization_servers: [issuer],
      scopes_supported: [SCOPE, 'offline_access'],
    });
  if (!(await servers.isValid(request.headers.authorization?.replace(/^Bearer /, '') ?? 'none'))) {
    // Bearer comes second, where the SDK alone would not find it.
    const challenge = `Basic realm="staff, Bearer too", Bearer resource_metadata="${described.href}"`;
    return void response.writeHead(401, { 'www-authenticate': challenge }).end();
  }
  if (request.method !== 'POST') return void response.writeHead(405).end();
  const { id, method } = (await readJson(request)) as { id?: number; method: string };
  if (id === undefined) return void response.writeHead(202).end();
  const greeting = {
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: 'tracker', version: '1.0.0' },
  };
  send({ jsonrpc: '2.0', id, result: method === 'initialize' ? greeting : { tools: servers.tools } });
}

/** Goes through the sign-in page, and returns the address that the browser would be sent back to, not yet visited. */
export async function passSignInPage(address: string, choice: 'Allow' | 'Deny' = 'Allow'): Promise<URL> {
  const cookies = new Map<string, string>();
  let url = new URL(address);
  for (const { origin } = url; url.origin === origin;) {
    const form = url.pathname.startsWith('/interaction/') && { method: 'POST', body: `choice=${choice}` };
    const headers = { cookie: [...cookies.values()].join('; ') };
    const response = await fetch(url, { ...form, headers, redirect: 'manual' });
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
    const location = response.headers.get('location');
    assert.ok(location, `The sign-in stopped at ${url.pathname}: ${await response.text()}`);
    url = new URL(location, url);
  }
  return url;
}

type RunningCli = ReturnType<typeof startCli>;

async function allow(address: string) {
  await fetch(await passSignInPage(address));
}

/** Runs `mcp-tare login ARGS --no-browser`. `user` gets the address, if one is printed, and by default allows. */
export async function runLogin(
  args: string[],
  options: Omit<CliOptions, 'input'>,
  user: (address: string, child: RunningCli['child']) => unknown = allow,
): Promise<CliResult> {
  const { child, result } = startCli(['login', ...args, '--no-browser'], options);
  let printed = '';
  const shown = new Promise<string>((resolve) =>
    child.stderr.on('data', (text: string) => {
      const address = /^(http\S+)\n/m.exec((printed += text))?.[1];
      if (address) resolve(address);
    }),
  );
  try {
    const first = await Promise.race([shown, result]);
    if (typeof first === 'string') await user(first, child);
    return await result;
  } finally {
    child.kill();
  }
}
