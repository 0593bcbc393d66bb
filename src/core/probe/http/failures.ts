import { messageOf } from '../../../model/format';
import { isObject, valueAt } from '../../../model/json';
import { ProbeFailure, Refusal, SignInNeeded } from '../protocol/failure';
import { parseJson, refusalOf } from '../protocol/peer';

export function statusFailure({ status, headers }: Response, method: string, body: string): ProbeFailure {
  const error = valueAt(parseJson(body), ['error']);
  const rpc = isObject(error) ? refusalOf(method, error) : null;
  const isPage = /html/i.test(headers.get('content-type') ?? '');
  const said = rpc?.said ?? (isPage ? '' : body);
  const challenge = bearerChallengeIn(headers.get('www-authenticate') ?? '');
  if (status === 401 || (status === 403 && challenge)) {
    const failure = new SignInNeeded(
      'needs_auth',
      `The server wants a sign-in or a valid key (HTTP ${status}).`,
      'Sign in, or give it a key through a variable or an input in its headers.',
      said,
    );
    return Object.assign(failure, { challenge });
  }
  if (status === 403) {
    return new ProbeFailure(
      'forbidden',
      'The server refuses access, and asks for no sign-in (HTTP 403).',
      'Check what its key may do, and whether a firewall or a list of allowed addresses is in the way.',
      said,
    );
  }
  const cause = `The server answered ${method} with HTTP ${status}.`;
  if (status === 429 || status >= 500) return new ProbeFailure('http_error', cause, 'Try again later.', said);
  const refusal = new Refusal(
    'http_error',
    cause,
    'Check the URL, its transport type and its headers.',
    said,
  );
  return Object.assign(
    refusal,
    { httpStatus: status },
    rpc && { rpcCode: rpc.rpcCode, supported: rpc.supported },
  );
}

/** The header from its Bearer challenge on, which need not be the first. Empty when there is none. */
function bearerChallengeIn(header: string): string {
  const unquoted = header.replace(/"(?:[^"\\]|\\.)*"/g, (text) => '"'.repeat(text.length));
  const start = unquoted.search(/(?<=^|,\s*)Bearer(?:$|[\s,])/i);
  return start === -1 ? '' : header.slice(start);
}

/** For a `fetch` that got no answer. The reason is in the error's cause. */
export function connectionFailure(error: unknown): ProbeFailure {
  const reason = error instanceof Error ? (error.cause ?? error) : error;
  const code = isObject(reason) && typeof reason.code === 'string' ? reason.code : '';
  if (code === 'ECONNREFUSED') {
    return new ProbeFailure(
      'unreachable',
      'Nothing is listening at that address.',
      'Start the server, or correct the URL.',
    );
  }
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return new ProbeFailure(
      'unreachable',
      "The URL's host name was not found.",
      'Check the URL and the network.',
    );
  }
  if (/CERT|SIGNATURE/.test(code)) {
    const nextStep = 'For a private authority, set NODE_EXTRA_CA_CERTS to its certificate file.';
    return new ProbeFailure('tls_error', `The server's certificate is not trusted (${code}).`, nextStep);
  }
  if (/SSL|TLS/.test(code)) {
    return new ProbeFailure(
      'tls_error',
      `No secure connection could be made (${code}).`,
      'Check whether the URL should start with http://.',
    );
  }
  if (code === 'ECONNRESET' || code === 'UND_ERR_SOCKET') return connectionLost();
  return new ProbeFailure(
    'unreachable',
    'The server could not be reached.',
    'Check the URL and the network.',
    messageOf(reason) || code,
  );
}

export function connectionLost(): ProbeFailure {
  return new ProbeFailure(
    'connection_lost',
    'The server ended the connection without an answer.',
    "Try again, or look in the server's log.",
  );
}
