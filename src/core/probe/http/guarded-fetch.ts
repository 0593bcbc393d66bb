import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import { valueAt, type Json } from '../../../model/json';
import type { Network } from '../../base/network';
import { ProbeFailure } from '../protocol/failure';
import { VERSION_KEY } from '../protocol/handshake';
import type { Endpoint } from './connect';
import { connectionFailure, statusFailure } from './failures';
import { type Fetch, fetchFor, ProxyFailure } from './proxy';

const ERROR_BODY_BYTES = 16_384;
const MOST_REDIRECTS = 5;

/**
 * The `fetch` that the SDK's transports use. It adds the headers, keeps them within the origin, and turns
 * every refusal into a failure with a cause. `read` gets the id of the request that a response answers, if any.
 */
export function guardedFetch(
  endpoint: Endpoint,
  network: Network,
  read: (response: Response, id: number | null) => Response,
): FetchLike {
  return async (url, init = {}) => {
    const message = typeof init.body === 'string' ? (JSON.parse(init.body) as Json) : null;
    const method = valueAt(message, ['method']);
    const asked = typeof method === 'string' ? method : 'the request';
    const headers = new Headers(endpoint.headers);
    for (const [name, value] of new Headers(init.headers)) headers.set(name, value);
    const version = valueAt(message, ['params', '_meta', VERSION_KEY]);
    if (typeof version === 'string') {
      headers.set('mcp-protocol-version', version);
      headers.set('mcp-method', asked);
    }

    const response = await fetchWithinOrigin(fetchFor(network), new URL(url), { ...init, headers });
    if (!response.ok) throw statusFailure(response, asked, await openingOf(response));

    const id = valueAt(message, ['id']);
    const isAnswer = typeof id === 'number' && method !== undefined && response.status !== 202;
    return read(response, isAnswer ? id : null);
  };
}

async function fetchWithinOrigin(send: Fetch, url: URL, init: RequestInit, redirects = 0): Promise<Response> {
  const response = await send(url, init).catch((error: unknown) => {
    throw error instanceof ProxyFailure ? error : connectionFailure(error);
  });
  const { status, headers } = response;
  const location = status >= 300 && status < 400 && headers.get('location');
  if (!location || !URL.canParse(location, url.href)) return response;
  await response.body?.cancel();

  const target = new URL(location, url);
  const refusal = (cause: string): ProbeFailure =>
    new ProbeFailure(
      'redirected',
      cause,
      'If you trust that address, put it in the entry.',
      target.origin + target.pathname,
    );
  if (!isWithinOrigin(url, target))
    throw refusal('The server redirects to another origin, where its headers are not sent.');
  if (status < 307 && (init.method ?? 'GET') !== 'GET') {
    throw refusal(`The server redirects with HTTP ${status}, which makes a client drop the request's body.`);
  }
  if (redirects === MOST_REDIRECTS) {
    throw new ProbeFailure(
      'redirected',
      `The server redirects more than ${MOST_REDIRECTS} times.`,
      'Check the URL.',
    );
  }
  return fetchWithinOrigin(send, target, init, redirects + 1);
}

/** The same origin, or the https form of it, as the official SDK allows. */
function isWithinOrigin(url: URL, target: URL): boolean {
  const isSecured = url.port === '' && target.origin === `https://${url.hostname}`;
  return target.origin === url.origin || isSecured;
}

/** The body of an error, or nothing if it is long: a cut could go through a key. */
async function openingOf(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > ERROR_BODY_BYTES) return '';
      chunks.push(chunk);
    }
  } catch {
    return '';
  }
  return Buffer.concat(chunks).toString();
}
