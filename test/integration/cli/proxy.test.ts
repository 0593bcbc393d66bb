import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { HIDDEN_HOST, MockProxy } from '../../support/mock-proxy';
import { CLI } from '../../support/run-cli';
import { scratchEnvironment, scratchFolder } from '../../support/scratch';
import { skipLoudly } from '../../support/skip-loudly';
import { runJson } from './setups';

const PASSWORD = 'planted-proxy-password';
const login = `Basic ${btoa(`ann:${PASSWORD}`)}`;

describe('mcp-tare behind a proxy', () => {
  const folder = scratchFolder();
  const [keyFile, certFile] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const url = `https://${HIDDEN_HOST}/mcp`;
  let tls: { key: string; cert: string };
  let proxy: MockProxy | undefined;

  before(function () {
    const making = `req -x509 -newkey rsa:2048 -nodes -subj /CN=mock -addext subjectAltName=DNS:${HIDDEN_HOST},IP:127.0.0.1`;
    const { status } = spawnSync('openssl', [...making.split(' '), '-keyout', keyFile, '-out', certFile]);
    if (status !== 0) skipLoudly(this, 'It needs openssl on PATH, to make a certificate.');
    tls = { key: readFileSync(keyFile, 'utf8'), cert: readFileSync(certFile, 'utf8') };
  });
  afterEach(() => proxy?.close());

  for (const scheme of ['http', 'https']) {
    it(`weighs https servers through an ${scheme} proxy, and keeps its login from them and from the disk`, async () => {
      proxy = await MockProxy.start({
        login,
        serverTls: tls,
        proxyTls: scheme === 'https' ? tls : undefined,
      });
      const servers = { new: { type: 'http', url }, old: { type: 'sse', url: `https://${HIDDEN_HOST}/sse` } };
      const home = scratchFolder({ '.claude.json': { mcpServers: servers } });
      const env = { HTTPS_PROXY: `${scheme}://ann:${PASSWORD}@${proxy.host}`, NODE_EXTRA_CA_CERTS: certFile };
      const { json, stdout, stderr } = await runJson([], { home, env });
      assert.equal(json.total.tools, 2, stdout);
      assert.doesNotMatch(stderr, /warning/i);
      assert.deepEqual(new Set(proxy.asked), new Set([`CONNECT ${HIDDEN_HOST}:443`]));
      assert.ok(proxy.reachedServer.every(({ headers }) => !headers['proxy-authorization']));
      const stored = readdirSync(home, { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.json'))
        .map((file) => readFileSync(join(home, file), 'utf8'));
      assert.match(stored.join(), /behind_proxy/);
      assert.ok(![stdout, stderr, ...stored].join().includes(PASSWORD));
    });
  }

  it('follows a redirect from http to https on the same host, with the headers', async () => {
    proxy = await MockProxy.start({ serverTls: tls, upgrades: true });
    const env = { HTTPS_PROXY: proxy.host, NODE_EXTRA_CA_CERTS: certFile };
    const { json } = await runJson(['--url', url.replace('https', 'http'), '-H', 'X-Plan: gold'], { env });
    assert.equal(json.total.tools, 1);
    assert.ok(proxy.reachedServer.every(({ headers }) => headers['x-plan'] === 'gold'));
  });

  it('refuses a certificate that it does not trust', async () => {
    proxy = await MockProxy.start({ serverTls: tls });
    const { json } = await runJson(['--url', url], { env: { HTTPS_PROXY: proxy.host } });
    assert.equal(json.servers[0].problem.code, 'tls_error');
    assert.match(json.servers[0].problem.message, /proxy http:\/\/127.*NODE_EXTRA_CA_CERTS/);
  });

  it('exits at its timeout when the proxy is silent', async function () {
    this.timeout(15_000);
    proxy = await MockProxy.start({ fault: 'silence' });
    const { json } = await runJson(['--url', url, '--timeout', '1'], { env: { HTTPS_PROXY: proxy.host } });
    assert.equal(json.servers[0].problem.code, 'timeout');
  });

  it("gives the agent server the editor's settings, which the servers that it starts do not inherit", async () => {
    proxy = await MockProxy.start({ login });
    const settings = { proxy: proxy.host, noProxy: [], proxyAuthorization: login, proxySupport: 'override' };
    const home = scratchFolder({
      '.cursor/mcp.json': { mcpServers: { far: { url: `http://${HIDDEN_HOST}/mcp` } } },
    });
    const env = scratchEnvironment(home, { MCP_TARE_PROXY_SETTINGS: JSON.stringify(settings) });
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, 'serve'], cwd: folder, env }),
    );
    const call = async (name: string, args = {}) =>
      JSON.stringify(await client.callTool({ name, arguments: args }));
    try {
      assert.match(await call('audit_context_budget'), /far/);
      assert.ok(proxy.reachedServer.length >= 3);
      const script = 'process.exit(process.env.MCP_TARE_PROXY_SETTINGS ? 41 : 42)';
      assert.match(await call('inspect', { command: [process.execPath, '-e', script] }), /code 42/);
    } finally {
      await client.close();
    }
  });
});
