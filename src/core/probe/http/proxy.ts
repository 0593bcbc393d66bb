import { unescape } from 'node:querystring';
import { isObject } from '../../../model/json';
import type { SuppliedValue } from '../../base/launch';
import type { Network, WrittenProxy } from '../../base/network';
import { ProbeFailure } from '../protocol/failure';
import { proxyFor } from './route';

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** Its message names the proxy, or the place where a bad one is set, and holds no credentials. */
export class ProxyFailure extends ProbeFailure {}

/**
 * A `fetch` that takes the right route for each URL, and throws a `ProxyFailure` when it gets no answer through a
 * proxy. It hands a redirect back to the caller, as the next URL may need another route.
 */
export function fetchFor(network: Network): Fetch {
  return async (address, init) => {
    const url = new URL(address);
    const proxy = proxyFor(url, network);
    const request = { ...init, redirect: 'manual' } as const;
    return proxy ? fetchThrough(proxy, url, request) : fetch(url, request);
  };
}

/** For other failures: a page, a status or a silence can be the proxy's as well as the server's. */
export function describeRoute(url: URL, network: Network): string {
  const proxy = proxyFor(url, network);
  return proxy && addressOf(proxy) ? `This URL is reached through the proxy ${nameOf(proxy)}.` : '';
}

/** What a proxy's error page could repeat. */
export function proxySecrets({ proxy }: Network): SuppliedValue[] {
  if (!proxy) return [];
  const address = addressOf(proxy);
  // A login without a password is a token.
  const password = address ? unescape(address.password || address.username) : '';
  return [{ password }, { password: proxy.authorization }, { password: address ? loginOf(address) : '' }];
}

async function fetchThrough(proxy: WrittenProxy, url: URL, init: RequestInit): Promise<Response> {
  const address = addressOf(proxy);
  if (!address) {
    // It is not quoted, since there is no telling which part of it is a password.
    throw new ProxyFailure(
      'invalid_proxy',
      `The proxy address in ${proxy.source} cannot be used.`,
      'Write it as http://host:port or https://host:port, and percent-encode any password in it. SOCKS proxies and PAC files are not supported.',
    );
  }
  const headers = new Headers(init.headers);
  // An entry may have this header too, and it must not travel on to the server.
  const token = loginOf(address) || proxy.authorization || (headers.get('proxy-authorization') ?? '');
  headers.delete('proxy-authorization');

  // It is slow to load, and most users have no proxy.
  const { default: undici } = await import('undici');
  // Many proxies open tunnels only to port 443, so an http URL is asked for without one.
  const dispatcher = new undici.ProxyAgent({ uri: address.origin, token, proxyTunnel: false });
  try {
    const request = { ...init, headers: [...headers], dispatcher } as Parameters<typeof undici.fetch>[1];
    const response = await undici.fetch(url, request);
    // This waits for the end of the body, so the caller has no connection to close.
    dispatcher.close().catch(() => undefined);
    const { body, status, statusText } = response;
    // The SDK knows a response by its class, and undici has its own.
    return new Response(body, { status, statusText, headers: [...response.headers] });
  } catch (error) {
    await dispatcher.destroy();
    throw init.signal?.aborted ? error : failureOf(error, proxy);
  }
}

function addressOf({ address }: WrittenProxy): URL | null {
  const url = URL.parse(address.includes('://') ? address : `http://${address}`);
  // A password with a bare `/`, `?` or `#` in it would make the login look like the host.
  return url && /^https?:$/.test(url.protocol) && url.pathname + url.search + url.hash === '/' ? url : null;
}

function loginOf({ username, password }: URL): string {
  if (!username && !password) return '';
  return `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`;
}

function nameOf(proxy: WrittenProxy): string {
  const address = addressOf(proxy);
  const shown = address && `${address.protocol}//${loginOf(address) && '***@'}${address.host}`;
  return `${shown} (from ${proxy.source})`;
}

/** Only a status or a code is taken from the error, so nothing in the message needs masking. */
function failureOf(error: unknown, proxy: WrittenProxy): ProxyFailure {
  const reasons: Error[] = [];
  for (let reason = error; reason instanceof Error; reason = reason.cause) reasons.push(reason);
  const reason = reasons.at(-1);
  const code = isObject(reason) && typeof reason.code === 'string' ? reason.code : '';
  // Undici gives the proxy's status in words only.
  const status = /^Proxy [\w ]+\((\d{3})\)/.exec(reason?.message ?? '')?.[1];
  const name = nameOf(proxy);
  const orExempt =
    'If the server needs no proxy, add its host to NO_PROXY, or to http.noProxy in the editor.';
  const failure = (cause: string, nextStep: string): ProxyFailure =>
    new ProxyFailure('proxy_error', cause, nextStep);

  if (status === '407') {
    return failure(
      `The proxy ${name} wants a valid login (HTTP 407).`,
      'Put your user name and password in its address, before the host. Kerberos and NTLM are not supported.',
    );
  }
  if (status) {
    return failure(
      `The proxy ${name} did not connect to the server (HTTP ${status}).`,
      `Check the URL. ${orExempt}`,
    );
  }
  if (code === 'UND_ERR_INVALID_ARG') {
    return failure(
      `The request could not be sent to the proxy ${name}, as a header is not valid.`,
      "Check the setting http.proxyAuthorization and the entry's headers.",
    );
  }
  if (/CERT|SIGNATURE/.test(code)) {
    return new ProxyFailure(
      'tls_error',
      `The certificate that came through the proxy ${name} is not trusted (${code}).`,
      'If the proxy or the server uses a private authority, set NODE_EXTRA_CA_CERTS to its certificate file.',
    );
  }
  if (/SSL|TLS/.test(code)) {
    return new ProxyFailure(
      'tls_error',
      `No secure connection could be made through the proxy ${name}.`,
      "Check whether the proxy's address, or the URL, should start with http://.",
    );
  }
  // Every connection and every lookup from here is for the proxy, never for the server.
  const cause = /^E(?:CONNREFUSED|NOTFOUND|AI_AGAIN|\w+UNREACH)$/.test(code)
    ? `The proxy ${name} could not be reached (${code}).`
    : `The connection through the proxy ${name} ended without an answer${code && ` (${code})`}.`;
  return failure(cause, `Check that the proxy is running at that address. ${orExempt}`);
}
