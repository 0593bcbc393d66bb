import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { exchangeAuthorization, startAuthorization } from '@modelcontextprotocol/sdk/client/auth.js';
import { messageOf } from '../../../model/format';
import type { Problem } from '../../../model/report';
import type { Revocation } from '../../../model/sign-in';
import { type Browser, isLoopback } from '../../base/browser';
import type { RemoteLaunch } from '../../base/launch';
import type { OAuthClient } from '../../base/oauth-client';
import { within } from '../../base/wait';
import { maskMessage } from '../../secrets/mask';
import { secretsOf } from '../../secrets/secrets';
import { proxySecrets } from '../http/proxy';
import type { ProbeOptions } from '../protocol/attempt';
import { ProbeFailure, problemOf } from '../protocol/failure';
import { codeOf } from './answer';
import { discover } from './discover';
import { register } from './register';
import { Requests, TELL_ITS_AUTHOR } from './requests';
import { revoke } from './revoke';

/** Whoever has cancelled waits for this too. */
const REVOKING_MS = 5_000;

export interface SignInRequest {
  launch: RemoteLaunch;
  /** What the server answered a probe with. */
  challenge: string;
  client: OAuthClient;
  browser: Browser;
  options: Pick<ProbeOptions, 'network' | 'timeoutMs' | 'signal' | 'secrets'>;
}

interface Grant {
  status: 'granted';
  token: string;
  release: () => Promise<Revocation>;
}

/** Runs OAuth's authorization code flow. It never rejects, and a problem is already masked. */
export async function authorize(
  request: SignInRequest,
): Promise<Grant | { status: 'failed'; problem: Problem } | { status: 'cancelled' }> {
  const { launch, client, options } = request;
  const seen = [client.secret ?? ''];
  try {
    return await runFlow(request, seen);
  } catch (error) {
    if (options.signal.aborted) return { status: 'cancelled' };
    const passwords = seen.map((password) => ({ password }));
    const secrets = secretsOf(launch, [...options.secrets, ...proxySecrets(options.network), ...passwords]);
    const { code, message } = problemOf(error, secrets);
    // A host's name may have come from a variable.
    return { status: 'failed', problem: { code, message: maskMessage(message, secrets) } };
  }
}

/** Adds each secret that it learns to `seen`. */
async function runFlow(
  { launch, challenge, client, browser, options }: SignInRequest,
  seen: string[],
): Promise<Grant> {
  const { origin, pathname } = new URL(launch.url);
  const server = new URL(origin + pathname);
  if (server.protocol !== 'https:' && !isLoopback(server))
    throw new ProbeFailure(
      'unsafe_sign_in',
      'A token would travel to this server unencrypted.',
      'Use its https:// address.',
    );
  const requests = new Requests(server, options);
  const authority = await discover(server, challenge, requests);
  const { metadata, resource, host } = authority;
  // The token is used once, so lasting access is not asked for.
  const scope = (client.scope ?? authority.scope)
    ?.split(' ')
    .filter((word) => word !== 'offline_access')
    .join(' ');
  const asked = scope === '' ? undefined : scope;

  const redirectUri = await browser.listen(client.redirect).catch((error: unknown) => {
    throw new ProbeFailure(
      'sign_in_failed',
      `The answer to a sign-in cannot be received. ${messageOf(error)}`,
      'Put that right, and sign in again.',
    );
  });
  const clientInformation =
    client.id === null
      ? await register(authority, redirectUri, asked, requests)
      : { client_id: client.id, client_secret: client.secret ?? undefined };
  const state = randomBytes(24).toString('base64url');
  const shared = { metadata, clientInformation, resource };
  const { authorizationUrl, codeVerifier } = await startAuthorization(metadata.issuer, {
    ...shared,
    redirectUrl: redirectUri,
    scope: asked,
    state,
  });
  const authorizationCode = codeOf(
    await answerFrom(browser, authorizationUrl, options.signal),
    state,
    authority,
  );
  seen.push(clientInformation.client_secret ?? '', codeVerifier, authorizationCode);

  const tokens = await exchangeAuthorization(metadata.issuer, {
    ...shared,
    authorizationCode,
    codeVerifier,
    redirectUri,
    fetchFn: requests.fetch,
  }).catch((error: unknown) => {
    const nextStep = client.id === null ? TELL_ITS_AUTHOR : "Check the entry's client id and secret.";
    throw requests.failure(error, `${host} gave no token for the sign-in`, nextStep);
  });
  const afterwards = new Requests(server, {
    ...options,
    timeoutMs: REVOKING_MS,
    signal: new AbortController().signal,
  });
  return {
    status: 'granted',
    token: tokens.access_token,
    release: () => revoke(authority, clientInformation, tokens, afterwards),
  };
}

async function answerFrom(browser: Browser, page: URL, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  const cancelled = once(signal, 'abort').then(() => undefined);
  const query = await within(
    browser.limitSeconds * 1_000,
    Promise.race([browser.visit(page.href), cancelled]),
  );
  if (query !== undefined) return query;
  throw new ProbeFailure(
    'sign_in_timeout',
    `The sign-in was not finished within ${browser.limitSeconds} s.`,
    'Sign in again. If the page showed an error about the client or its redirect address, check the entry\'s "oauth" fields.',
  );
}
