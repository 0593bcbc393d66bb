import { registerClient } from '@modelcontextprotocol/sdk/client/auth.js';
import type { OAuthClientInformationMixed } from '@modelcontextprotocol/sdk/shared/auth.js';
import { ProbeFailure } from '../protocol/failure';
import { type Authority, OTHER_WAYS } from './discover';
import type { Requests } from './requests';

const WAYS_LEFT = `Put the id of an app that you have registered there in the entry, as "oauth.clientId". Or ${OTHER_WAYS}`;
const SECRET_METHODS = ['client_secret_basic', 'client_secret_post'];

/** Registers MCP Tare, under its own name, for one sign-in. */
export async function register(
  { metadata, host }: Authority,
  redirectUri: string,
  scope: string | undefined,
  requests: Requests,
): Promise<OAuthClientInformationMixed> {
  const onlyListed = `${host} admits only the clients that it has listed, and MCP Tare is not one`;
  if (!metadata.registration_endpoint)
    throw new ProbeFailure('listed_clients_only', `${onlyListed}.`, WAYS_LEFT);
  const methods = metadata.token_endpoint_auth_methods_supported ?? [];
  const clientMetadata = {
    client_name: 'MCP Tare',
    application_type: 'native',
    redirect_uris: [redirectUri],
    response_types: ['code'],
    // Nothing is ever refreshed, but some servers register no client without this grant.
    grant_types: [
      'authorization_code',
      ...(metadata.grant_types_supported?.filter((grant) => grant === 'refresh_token') ?? []),
    ],
    token_endpoint_auth_method:
      ['none', ...SECRET_METHODS].find((method) => methods.includes(method)) ?? 'none',
  };
  return registerClient(metadata.issuer, { metadata, clientMetadata, scope, fetchFn: requests.fetch }).catch(
    (error: unknown) => {
      const { status } = requests.last;
      if (status === 401 || status === 403)
        throw requests.failure(error, onlyListed, WAYS_LEFT, 'listed_clients_only');
      const cause = `${host} did not register MCP Tare`;
      throw status >= 400 && status < 500 && status !== 429
        ? requests.failure(
            error,
            cause,
            `It may admit only the clients that it has listed. ${WAYS_LEFT}`,
            'listed_clients_only',
          )
        : requests.failure(error, cause, 'Try again later.');
    },
  );
}
