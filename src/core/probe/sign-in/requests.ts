import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import { isObject, type JsonObject, parseOrNull } from '../../../model/json';
import { isLoopback } from '../../base/browser';
import { MEBIBYTE } from '../../snapshots/limits';
import { connectionFailure } from '../http/failures';
import { fetchFor } from '../http/proxy';
import type { ProbeOptions } from '../protocol/attempt';
import { ProbeFailure } from '../protocol/failure';

export const TELL_ITS_AUTHOR = "Tell the server's author.";

/** The requests of one sign-in. None carries a header of the entry, and each is bounded in size and time. */
export class Requests {
  /** The latest answer as it came, since the SDK drops statuses and the fields that it does not know. */
  last: { status: number; body: JsonObject } = { status: 0, body: {} };

  constructor(
    private readonly server: URL,
    private readonly options: Pick<ProbeOptions, 'network' | 'timeoutMs' | 'signal'>,
  ) {}

  /** The server chooses these addresses, so a remote one must not be able to point at this machine. */
  checked(address: string | URL): URL {
    const url = URL.parse(String(address));
    const isSafe =
      url &&
      (isLoopback(url)
        ? isLoopback(this.server) && /^https?:$/.test(url.protocol)
        : url.protocol === 'https:');
    if (isSafe) return url;
    throw new ProbeFailure(
      'unsafe_sign_in',
      'The sign-in names an address that is not safe to use. It must be HTTPS, and only a server on this machine may name this machine.',
      TELL_ITS_AUTHOR,
      url ? `${url.protocol}//${url.host}` : String(address),
    );
  }

  readonly fetch: FetchLike = async (address, init) => {
    const url = this.checked(address);
    const { network, timeoutMs, signal } = this.options;
    const late = AbortSignal.timeout(Math.min(Math.ceil(timeoutMs), 2 ** 31 - 1));
    try {
      const response = await fetchFor(network)(url, { ...init, signal: AbortSignal.any([signal, late]) });
      const { status, headers } = response;
      const text = await textOf(response, url);
      const body = parseOrNull(text);
      this.last = { status, body: isObject(body) ? body : {} };
      return new Response(text || null, { status, headers });
    } catch (error) {
      if (late.aborted)
        throw new ProbeFailure(
          'timeout',
          `${url.host} did not answer within ${timeoutMs / 1_000} s.`,
          'Try again later.',
        );
      if (error instanceof ProbeFailure) throw error;
      const { code, message, said } = connectionFailure(error);
      throw new ProbeFailure(
        code,
        `The sign-in could not use ${url.host}. ${message}`,
        'Check the network, and try again.',
        said,
      );
    }
  };

  /** Names the step that the SDK gave up on. Its own messages may quote a whole reply, which can hold a token. */
  failure(error: unknown, cause: string, nextStep: string, code = 'sign_in_failed'): ProbeFailure {
    if (error instanceof ProbeFailure) return error;
    const { status, body } = this.last;
    const said = [body.error, body.error_description].filter((part) => typeof part === 'string').join(': ');
    const how = status >= 300 ? `HTTP ${status}` : 'its answer is not valid';
    return new ProbeFailure(code, `${cause} (${how}).`, nextStep, said);
  }
}

async function textOf(response: Response, url: URL): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MEBIBYTE)
      throw new ProbeFailure(
        'reply_too_large',
        `${url.host} sent more than 1 MiB during the sign-in.`,
        TELL_ITS_AUTHOR,
      );
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
