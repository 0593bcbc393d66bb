import { selectClientAuthMethod } from '@modelcontextprotocol/sdk/client/auth.js';
import type { OAuthClientInformationMixed, OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js';
import type { Revocation } from '../../../model/sign-in';
import type { Authority } from './discover';
import type { Requests } from './requests';

/** Asks for every token to be ended (RFC 7009), which the SDK cannot do. It never rejects. */
export async function revoke(
  { revocationEndpoint, metadata }: Authority,
  client: OAuthClientInformationMixed,
  tokens: OAuthTokens,
  requests: Requests,
): Promise<Revocation> {
  if (revocationEndpoint === null) return 'not-offered';
  const method = selectClientAuthMethod(client, metadata.token_endpoint_auth_methods_supported ?? []);
  const { client_id: id, client_secret: secret = '' } = client;
  const headers = new Headers({ 'content-type': 'application/x-www-form-urlencoded' });
  if (method === 'client_secret_basic')
    headers.set('authorization', `Basic ${Buffer.from(`${id}:${secret}`).toString('base64')}`);
  const login = {
    ...(method !== 'client_secret_basic' && { client_id: id }),
    ...(method === 'client_secret_post' && { client_secret: secret }),
  };
  const answers = (['refresh_token', 'access_token'] as const).map(async (kind) => {
    const token = tokens[kind];
    if (token === undefined) return true;
    const body = new URLSearchParams({ token, token_type_hint: kind, ...login }).toString();
    const response = await requests
      .fetch(revocationEndpoint, { method: 'POST', headers, body })
      .catch(() => null);
    return response?.ok ?? false;
  });
  return (await Promise.all(answers)).every(Boolean) ? 'revoked' : 'failed';
}
