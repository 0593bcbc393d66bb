import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import type { Machine } from '../../../src/core/base/machine';
import { networkOf, type ProxySettings } from '../../../src/core/base/network';
import { proxyFor } from '../../../src/core/probe/http/route';
import { HIDDEN_HOST, MockProxy } from '../../support/mock-proxy';
import { failure, listed, remote } from './support';

function network(env: Machine['env'], settings?: Partial<ProxySettings>) {
  const proxySettings = { proxy: '', noProxy: [], proxyAuthorization: '', proxySupport: '', ...settings };
  return networkOf({
    machine: { platform: 'linux', home: '/', env },
    editor: settings ? { proxySettings } : null,
  });
}

describe('choosing a route', () => {
  const routeOf = (url: string, ...given: Parameters<typeof network>) =>
    proxyFor(new URL(url), network(...given))?.address ?? 'direct';

  it('takes the setting, then the variables in the order of VS Code, and skips what is empty', () => {
    const env = { https_proxy: 'a', HTTPS_PROXY: 'b', http_proxy: 'c', HTTP_PROXY: 'd' };
    assert.equal(routeOf('https://a.test', env, { proxy: 'set' }), 'set');
    assert.equal(routeOf('https://a.test', env, { proxy: 'set', proxySupport: 'off' }), 'direct');
    for (const [name, address] of Object.entries(env)) {
      assert.equal(routeOf('https://a.test', env, {}), address);
      Object.assign(env, { [name]: ' ' });
    }
    assert.equal(routeOf('https://a.test', env), 'direct');
  });

  it('reads no_proxy only while http.noProxy is empty', () => {
    const env = { HTTP_PROXY: 'proxy', no_proxy: 'a.test' };
    assert.equal(routeOf('http://a.test', env, {}), 'direct');
    assert.equal(routeOf('http://a.test', env, { noProxy: ['b.test'] }), 'proxy');
    assert.equal(routeOf('http://b.test', env, { noProxy: ['b.test'] }), 'direct');
  });

  const CASES: [rule: string, direct: string, proxied: string][] = [
    [
      '',
      'localhost LOCALHOST. a.localhost 127.8.0.1 [::1] [::ffff:127.0.0.1] 0.0.0.0',
      'localhost.test 127.0.0.1.test',
    ],
    ['a.test', 'a.test b.a.test:81', 'ba.test a.test.test'],
    ['b.test, .A.test *.c.test', 'a.test x.a.test b.test x.c.test', 'd.test'],
    ['a.test:443,b.test:81', 'a.test b.test:81', 'a.test:81 b.test'],
    ['192.0.2.0/25,2.200', '192.0.2.7', '192.0.2.200 a.test'],
    ['2001:db8::1,[2001:db8::2]:81', '[2001:db8::1] [2001:db8::2]:81', '[2001:db8::2]'],
    ['192.0.2.0/99,/,:,.', 'localhost', '192.0.2.0 a.test'],
    ['a.test,*', 'b.test 192.0.2.1', ''],
  ];
  for (const [NO_PROXY, direct, proxied] of CASES) {
    it(`exempts loopback and "${NO_PROXY}"`, () => {
      const hosts = `${direct} ${proxied}`.trim().split(' ');
      const exempt = hosts.filter(
        (host) => routeOf(`https://${host}`, { HTTPS_PROXY: 'p', NO_PROXY }) === 'direct',
      );
      assert.equal(exempt.join(' '), direct);
    });
  }
});

describe('probing through a proxy', () => {
  const LOGIN = `Basic ${btoa('ann:p@ss')}`;
  const [plain, secure] = ['http', 'https'].map((scheme) => remote(`${scheme}://${HIDDEN_HOST}/mcp`));
  const via = (login = '') => ({ network: network({ HTTP_PROXY: `http://${login}${proxy.host}` }) });
  let proxy: MockProxy;

  async function untilDisconnected() {
    for (let tries = 0; proxy.sockets.size > 0 && tries < 200; tries++) await setTimeout(10);
    assert.equal(proxy.sockets.size, 0);
  }

  afterEach(() => proxy.close());

  for (const launch of [plain, remote(`http://${HIDDEN_HOST}/sse`, { transport: 'sse' })]) {
    it(`lists tools over ${launch.transport}, and leaves no connection`, async () => {
      proxy = await MockProxy.start({ login: LOGIN });
      assert.deepEqual((await listed(launch, via('ann:p%40ss@'))).names, ['behind_proxy']);
      await untilDisconnected();
    });
  }

  it("takes a login from the setting or the entry's header, and an address without a scheme", async () => {
    proxy = await MockProxy.start({ login: LOGIN });
    await listed(plain, { network: network({}, { proxy: proxy.host, proxyAuthorization: LOGIN }) });
    await listed({ ...plain, headers: { 'Proxy-Authorization': LOGIN } }, via());
  });

  it('reaches loopback directly, even when the proxy address is bad', async () => {
    proxy = await MockProxy.start();
    await listed(remote(proxy.directUrl), via());
    await listed(remote(proxy.directUrl), { network: network({ HTTP_PROXY: '::' }) });
    assert.deepEqual(proxy.asked, []);
  });

  for (const launch of [plain, secure, { ...secure, transport: 'sse' as const }]) {
    describe(`names the proxy for ${launch.url} over ${launch.transport}`, () => {
      async function check(code: string, cause: RegExp, timeoutMs = 20_000, options = via('ann:wr0ng@')) {
        const message = await failure(launch, code, { ...options, timeoutMs });
        assert.match(message, cause);
        assert.match(message, /proxy http:\/\/\*\*\*@127\.0\.0\.1:\d+ \(from the variable HTTP_PROXY\)/);
        assert.ok(!message.includes('wr0ng') && !message.includes(btoa('ann:wr0ng')), message);
        await untilDisconnected();
      }

      it('when it refuses the login', async () => {
        proxy = await MockProxy.start({ login: LOGIN });
        await check('proxy_error', /wants a valid login \(HTTP 407\)/);
      });

      it('when it cannot reach the server', async () => {
        proxy = await MockProxy.start({ fault: 502 });
        await check(launch === plain ? 'http_error' : 'proxy_error', /HTTP 502/);
      });

      it('when it is silent', async () => {
        proxy = await MockProxy.start({ fault: 'silence' });
        await check('timeout', /within 0.5 s/, 500);
      });

      it('when it is down', async () => {
        proxy = await MockProxy.start();
        const options = via('ann:wr0ng@');
        proxy.close();
        await check('proxy_error', /could not be reached \(ECONNREFUSED\)/, 20_000, options);
      });
    });
  }

  it('refuses a bad address or login without quoting it', async () => {
    proxy = await MockProxy.start();
    const { host } = proxy;
    for (const address of [
      `socks5://ann:hush@${host}`,
      `${host}#hush@${host}`,
      'http://ann:hush',
      `${host}/hush.pac`,
    ]) {
      const message = await failure(plain, 'invalid_proxy', { network: network({}, { proxy: address }) });
      assert.match(message, /^The proxy address in the setting http\.proxy cannot be used/);
      assert.doesNotMatch(message, /hush/);
    }
    for (const launch of [plain, secure]) {
      const broken = network({}, { proxy: host, proxyAuthorization: 'hush\nhush' });
      assert.match(
        await failure(launch, 'proxy_error', { network: broken }),
        /^(?!.*hush).*proxyAuthorization/,
      );
    }
    assert.deepEqual(proxy.asked, []);
  });
});
