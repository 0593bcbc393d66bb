import { unescape } from 'node:querystring';
import type { Attempt } from '../protocol/attempt';
import { converse, type ServerReplies } from '../protocol/handshake';
import { ProbeFailure, Refusal } from '../protocol/failure';
import type { RemoteLaunch } from '../../base/launch';
import { connectSse, connectStreamable, type Endpoint } from './connect';
import { runHeadersHelper } from './headers-helper';

export async function askOverHttp(launch: RemoteLaunch, attempt: Attempt): Promise<ServerReplies> {
  const endpoint = await endpointOf(launch, attempt);
  const overSse = async (): Promise<ServerReplies> =>
    converse(await connectSse(endpoint, attempt), attempt, 'sse');
  if (launch.transport === 'sse') return overSse();

  const { peer, hasAgreed } = await connectStreamable(endpoint, attempt);
  try {
    return await converse(peer, attempt, 'http');
  } catch (error) {
    const status = error instanceof Refusal ? (error.httpStatus ?? 0) : 0;
    if (!launch.sseFallback || hasAgreed() || status < 400 || status >= 500) throw error;
    return overSse().catch((second: unknown) => {
      // Where no stream opened either, this is no legacy server, and the first answer explains more.
      const isNoStream = second instanceof ProbeFailure && ['http_error', 'not_mcp'].includes(second.code);
      throw isNoStream ? error : second;
    });
  }
}

async function endpointOf(launch: RemoteLaunch, attempt: Attempt): Promise<Endpoint> {
  const url = URL.canParse(launch.url) ? new URL(launch.url) : null;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new ProbeFailure('invalid_url', 'The URL is not valid.', 'It must start with http:// or https://.');
  }
  const headers = new Headers();
  // `fetch` refuses a URL with credentials, so they travel as the header that they stand for.
  if (url.username || url.password) {
    const login = Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64');
    attempt.madeHeaders.push(['authorization', `Basic ${login}`]);
    headers.set('authorization', `Basic ${login}`);
    url.username = url.password = '';
  }
  const helped = launch.headersHelper ? await runHeadersHelper(launch.headersHelper, attempt) : [];
  const { token } = attempt.options;
  const signedIn: [string, string][] = token === undefined ? [] : [['authorization', `Bearer ${token}`]];
  attempt.madeHeaders.push(...signedIn);
  try {
    for (const [name, value] of [...Object.entries(launch.headers), ...helped, ...signedIn])
      headers.set(name, value);
  } catch {
    // The error would quote the value.
    const cause = 'A header holds a line break or a character that HTTP forbids.';
    throw new ProbeFailure('invalid_header', cause, 'Check the names and values of the headers.');
  }
  return { url, headers };
}
