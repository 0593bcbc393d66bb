import {
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
} from '@modelcontextprotocol/sdk/client/auth.js';
import type { AuthorizationServerMetadata } from '@modelcontextprotocol/sdk/shared/auth.js';
import { checkResourceAllowed } from '@modelcontextprotocol/sdk/shared/auth-utils.js';
import { ProbeFailure } from '../protocol/failure';
import { type Requests, TELL_ITS_AUTHOR } from './requests';

export const OTHER_WAYS =
  'give it a key through a variable or an input in its headers, or start it in VS Code and sign in there, so that the editor lists its tools.';

/** A server's authorization server, checked, and what to ask of it. */
export interface Authority {
  metadata: AuthorizationServerMetadata;
  /** As messages name it. */
  host: string;
  /** Whether it has promised to name itself in its answer. */
  sendsIssuer: boolean;
  revocationEndpoint: string | null;
  resource: string;
  scope: string | undefined;
}

/** `server` is without its login and query, which can hold a key. */
export async function discover(server: URL, challenge: string, requests: Requests): Promise<Authority> {
  const asked = extractWWWAuthenticateParams(
    new Response(null, { headers: { 'www-authenticate': challenge } }),
  );
  const described = await discoverOAuthProtectedResourceMetadata(server, asked, requests.fetch).catch(
    (error: unknown) => {
      // Servers from before this document existed are their own authorization server.
      if (!(error instanceof ProbeFailure) && !asked.resourceMetadataUrl && requests.last.status < 500)
        return null;
      throw requests.failure(
        error,
        "The server's description of its sign-in cannot be read",
        TELL_ITS_AUTHOR,
      );
    },
  );
  const resource = described?.resource ?? server.href;
  if (!checkResourceAllowed({ requestedResource: server, configuredResource: resource }))
    throw refusal('The server asks for a token that is meant for another address.', resource);

  const issuer = requests.checked(described?.authorization_servers?.[0] ?? server.origin);
  const metadata = await discoverAuthorizationServerMetadata(issuer, { fetchFn: requests.fetch }).catch(
    (error: unknown) => {
      if (!(error instanceof ProbeFailure) && !described && requests.last.status < 500) return undefined;
      throw requests.failure(error, `The sign-in settings of ${issuer.host} cannot be read`, TELL_ITS_AUTHOR);
    },
  );
  if (!metadata)
    throw new ProbeFailure(
      'no_sign_in',
      'The server publishes no way to sign in.',
      `To weigh it, ${OTHER_WAYS}`,
    );
  const { body } = requests.last;

  if (URL.parse(metadata.issuer)?.href !== issuer.href)
    throw refusal(`The sign-in settings of ${issuer.host} are those of another issuer.`, metadata.issuer);
  if (!metadata.code_challenge_methods_supported?.includes('S256'))
    throw refusal(`${issuer.host} does not offer PKCE with S256, which keeps a sign-in from being stolen.`);
  if (!metadata.response_types_supported.includes('code'))
    throw refusal(`${issuer.host} does not offer a sign-in with an authorization code.`);
  const revocationEndpoint = typeof body.revocation_endpoint === 'string' ? body.revocation_endpoint : null;
  // All are checked now, so that nobody signs in only to be told that the token cannot be fetched.
  for (const endpoint of [metadata.authorization_endpoint, metadata.token_endpoint, revocationEndpoint])
    if (endpoint !== null) requests.checked(endpoint);
  return {
    metadata,
    host: issuer.host,
    sendsIssuer: body.authorization_response_iss_parameter_supported === true,
    revocationEndpoint,
    resource,
    scope: asked.scope ?? described?.scopes_supported?.join(' '),
  };
}

function refusal(cause: string, said = ''): ProbeFailure {
  return new ProbeFailure('unsafe_sign_in', cause, TELL_ITS_AUTHOR, said);
}
