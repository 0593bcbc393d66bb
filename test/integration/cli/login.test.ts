import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { formatDay } from '../../../src/model/describe-usage';
import { eventually } from '../../editor/support/eventually';
import { runCli, startCli } from '../../support/run-cli';
import { scratchFolder, writeFiles } from '../../support/scratch';
import {
  passSignInPage,
  runLogin,
  type SignInOptions,
  type SignInServers,
  startSignInServers,
} from '../../support/sign-in-servers';

const KEY = 'placeholder-key-of-the-entry';

describe('mcp-tare login', function () {
  this.timeout(60_000);
  let servers: SignInServers;
  let place: { home: string; cwd: string; env?: Record<string, string> };

  const configure = (fields: object = {}, folder = place.home) =>
    writeFiles(folder, { '.cursor/mcp.json': { mcpServers: { tracker: { url: servers.url, ...fields } } } });
  async function start(options?: SignInOptions, fields?: object) {
    servers = await startSignInServers(options);
    place = { home: scratchFolder(), cwd: scratchFolder() };
    configure(fields);
  }
  const rowOf = async (...args: string[]) =>
    JSON.parse((await runCli(['--json', ...args], place)).stdout).servers[0];
  const wasAskedFor = (path: string) => servers.requests.some(({ url }) => url.startsWith(path));
  afterEach(() => servers.close());

  it('signs in, revokes the token, and serves every client until the entry changes', async () => {
    await start({}, { headers: { 'X-Team-Key': KEY } });
    assert.match((await runCli([], place)).stderr, /mcp-tare login tracker\n/);
    assert.equal(servers.requests.length, 0);

    const startedAt = Date.now();
    const login = await runLogin(['tracker'], place);
    assert.equal(login.code, 0, login.stderr);
    assert.match(login.stdout, /^Signed in to tracker: 2 tools, \d+ tokens/);
    assert.match(login.stderr, /The token was revoked/);
    assert.deepEqual(
      servers.registered.map(({ client_name, application_type, scope }) => [
        client_name,
        application_type,
        scope,
      ]),
      [['MCP Tare', 'native', 'tools']],
    );
    assert.deepEqual(await Promise.all(servers.tokens.map((token) => servers.isValid(token))), [false]);
    assert.ok(!JSON.stringify(servers.requests).includes(KEY));
    const stored = readdirSync(place.home, { recursive: true, withFileTypes: true })
      .filter((file) => file.isFile())
      .map((file) => readFileSync(join(file.parentPath, file.name), 'utf8'));
    assert.ok(![...stored, login.stdout, login.stderr].join().includes(servers.tokens[0]));

    const asked = servers.requests.length;
    const other = { type: 'http', url: servers.url, headers: { 'X-Team-Key': KEY } };
    writeFiles(place.home, { '.claude.json': { mcpServers: { issues: other } } });
    const row = await rowOf('--client', 'claude-code', '--dump', 'snapshots');
    assert.deepEqual([row.status, row.origin, row.tools.length], ['ok', 'sign-in', 2]);
    assert.ok(Date.parse(row.weighedAt) >= startedAt);
    assert.match(readFileSync(join(place.cwd, 'snapshots/issues.json'), 'utf8'), /create_issue/);
    const table = (await runCli(['--client', 'cursor'], place)).stdout.replace(/\s+/g, ' ');
    assert.ok(table.includes(`from the sign-in on ${formatDay(Date.parse(row.weighedAt))}`), table);
    assert.equal(servers.requests.length, asked);

    servers.tools.pop();
    assert.match((await runLogin(['tracker', '--client', 'cursor'], place)).stdout, /1 tool,/);
    configure({ headers: { 'X-Team-Key': KEY }, auth: { scopes: ['more'] } });
    assert.equal((await rowOf('--client', 'cursor')).status, 'needs_auth');
    configure({ headers: { 'X-Team-Key': 'placeholder-of-another-team' } });
    assert.equal((await rowOf('--client', 'cursor')).status, 'needs_auth');
  });

  it('lets no stored list replace a snapshot that a teammate has taken since', async () => {
    await start();
    configure({}, place.cwd);
    const teammate = { ...place, home: scratchFolder() };
    const update = async (who: typeof place) =>
      JSON.parse((await runCli(['check', '--yes', '--update', '--json'], who)).stdout).total.tools;
    await runLogin(['tracker', '--yes'], place);
    await runCli(['init', '--yes'], place);
    servers.tools.pop();
    await runLogin(['tracker', '--yes'], teammate);
    assert.deepEqual([await update(teammate), await update(place)], [1, 1]);
  });

  it('lets no stored list hide a server that has broken', async () => {
    await start();
    await runLogin(['--url', servers.url], place);
    assert.equal((await rowOf()).origin, 'sign-in');
    servers.intercept = (_, response) => Boolean(response.writeHead(500).end());
    assert.equal((await rowOf()).status, 'failed');
  });

  const forgeries: [string, (query: URLSearchParams) => void, RegExp][] = [
    ['a wrong state', (query) => query.set('state', 'another'), /"state"/],
    ['a wrong iss', (query) => query.set('iss', `${servers.issuer}/`), /"iss"/],
    ['no iss, where one was promised', (query) => query.delete('iss'), /"iss"/],
  ];
  for (const [what, forge, message] of forgeries) {
    it(`refuses an answer with ${what}, and does not use its code`, async () => {
      await start();
      const { code, stderr } = await runLogin(['tracker'], place, async (address) => {
        const answer = await passSignInPage(address);
        forge(answer.searchParams);
        await fetch(answer);
      });
      assert.equal(code, 3);
      assert.match(stderr, message);
      assert.ok(!wasAskedFor('/token'));
    });
  }

  const refusals: [string, SignInOptions, RegExp][] = [
    [
      'has no registration',
      { registration: 'closed' },
      /admits only the clients that it has listed.*oauth\.clientId/,
    ],
    [
      'refuses to register it',
      { registration: 'listed' },
      /admits only the clients that it has listed.*HTTP 401/,
    ],
    ['names another issuer', { metadata: { issuer: 'http://127.0.0.1/other' } }, /another issuer/],
    ['lists no PKCE method', { metadata: { code_challenge_methods_supported: undefined } }, /PKCE/],
    [
      'names a page that is not HTTPS',
      { metadata: { authorization_endpoint: 'file:///sign-in' } },
      /must be HTTPS/,
    ],
    ['sends too much', { metadata: { padding: 'x'.repeat(2 ** 21) } }, /more than 1 MiB/],
  ];
  for (const [what, options, message] of refusals) {
    it(`shows no page for an authorization server that ${what}`, async () => {
      await start(options);
      const { code, stderr } = await runLogin(['tracker'], place, () => assert.fail('An address was shown.'));
      assert.equal(code, 3);
      assert.match(stderr, message);
    });
  }

  it("uses the entry's app, and contacts a project's server only with consent", async () => {
    const holder = createServer().listen(0, '127.0.0.1');
    await once(holder, 'listening');
    const { port } = holder.address() as AddressInfo;
    try {
      const app = {
        client_id: 'own-app',
        client_secret: 'placeholder-secret',
        redirect_uris: [`http://localhost:${port}/callback`],
      };
      const fields = {
        auth: { CLIENT_ID: 'own-app', CLIENT_SECRET: '${env:APP_SECRET}' },
        oauth: { callbackPort: port },
      };
      await start({ registration: 'closed', clients: [app] }, fields);
      place.env = { APP_SECRET: app.client_secret };
      assert.match((await runLogin(['tracker'], place)).stderr, new RegExp(`Port ${port} is in use`));
      holder.close();
      assert.match((await runLogin(['tracker'], place)).stderr, /The token was revoked/);
      assert.equal(await servers.isValid(servers.tokens[0]), false);

      place.home = scratchFolder();
      configure(fields, place.cwd);
      const unapproved = await runLogin(['tracker'], place);
      assert.deepEqual([unapproved.code, servers.tokens.length], [3, 1]);
      assert.match(unapproved.stderr, /without approval/);
      assert.equal((await runLogin(['tracker', '--yes'], place)).code, 0);
    } finally {
      holder.close();
    }
  });

  it('takes a pasted answer, and says when a token cannot be revoked', async () => {
    await start({ metadata: { revocation_endpoint: undefined } });
    const { code, stderr } = await runLogin(['tracker'], place, async (address, child) =>
      child.stdin.write(`nonsense\n${(await passSignInPage(address)).href}\n`),
    );
    assert.equal(code, 0);
    assert.match(stderr, /That is not the address[^]*no way to revoke/);
  });

  it('revokes a token that the server refuses', async () => {
    await start();
    servers.intercept = ({ headers }, response) =>
      Boolean(headers.authorization && response.writeHead(401).end());
    const { code, stderr } = await runLogin(['tracker'], place);
    assert.equal(code, 3);
    assert.match(stderr, /refused the token[^]*was revoked/);
  });

  it('ends on a denial, on Ctrl-C and at the time limit', async () => {
    await start();
    const [denied, stopped, late] = await Promise.all([
      runLogin(['tracker'], place, async (address) => fetch(await passSignInPage(address, 'Deny'))),
      runLogin(['tracker'], place, (_, child) => child.kill('SIGINT')),
      runLogin(['tracker', '--timeout', '4'], place, () => undefined),
    ]);
    assert.deepEqual([denied.code, stopped.code, late.code], [3, 130, 3]);
    assert.match(denied.stderr, /Access was denied/);
    assert.match(late.stderr, /not finished within 4 s/);
  });

  it('does not call a plain 403 a sign-in', async () => {
    await start();
    servers.intercept = (_, response) => Boolean(response.writeHead(403).end('Blocked'));
    const row = await rowOf();
    assert.deepEqual([row.status, row.problem.code], ['failed', 'forbidden']);
    assert.match((await runLogin(['tracker'], place)).stderr, /asks for no sign-in/);
    assert.equal(servers.requests.length, 0);
  });

  it("opens the system's browser", async function () {
    await start();
    if (process.platform !== 'linux') this.skip();
    const bin = scratchFolder({
      'xdg-open': '#!/bin/sh\nprintf %s "$1" > "$0.new" && mv "$0.new" "$0.address"\n',
    });
    chmodSync(join(bin, 'xdg-open'), 0o755);
    const { child, result } = startCli(['login', 'tracker'], {
      ...place,
      env: { PATH: bin + delimiter + process.env.PATH },
    });
    try {
      const file = join(bin, 'xdg-open.address');
      await eventually(() => assert.ok(existsSync(file)));
      await fetch(await passSignInPage(readFileSync(file, 'utf8')));
      assert.equal((await result).code, 0);
    } finally {
      child.kill();
    }
  });
});
