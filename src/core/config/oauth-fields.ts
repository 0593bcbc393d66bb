import { formatList } from '../../model/format';
import { isObject, type JsonObject, valueAt } from '../../model/json';
import { isLoopback } from '../base/browser';
import type { OAuthClient, OAuthFields } from '../base/oauth-client';
import type { OAuthKeys } from './dialect';
import type { Expansion } from './expansion';
import { invalidEntry, Rejection } from './rejection';

/** Most clients spell them so, and these are read in every client's entries. */
const USUAL_KEYS = {
  id: 'oauth.clientId',
  secret: 'oauth.clientSecret',
  scope: 'oauth.scopes',
  redirect: 'oauth.redirectUri',
  port: 'oauth.callbackPort',
};

/** The expansion must be one of its own, as these fields are no part of the launch or of its approval. */
export function readOAuthFields(expansion: Expansion): OAuthFields {
  const { value, dialect } = expansion.definition;
  try {
    const { client, usesVariables } = read(isObject(value) ? value : {}, dialect.oauth ?? {}, expansion);
    const inputs = [...expansion.unanswered.keys()].map((id) => `"${id}"`);
    if (inputs.length > 0)
      return {
        mistake: `Its sign-in fields need a value for ${formatList(inputs)}. Use a variable there, or pass --input to mcp-tare login.`,
      };
    return { client, usesVariables, secrets: expansion.secrets };
  } catch (error) {
    if (error instanceof Rejection) return { mistake: error.message };
    throw error;
  }
}

function read(
  fields: JsonObject,
  own: OAuthKeys,
  expansion: Expansion,
): { client: OAuthClient; usesVariables: boolean } {
  let usesVariables = false;
  const textOf = (name: keyof typeof USUAL_KEYS): string | null => {
    const ownKey = name === 'redirect' || name === 'port' ? undefined : own[name];
    const key = ownKey && valueAt(fields, ownKey.split('.')) !== undefined ? ownKey : USUAL_KEYS[name];
    const value = valueAt(fields, key.split('.')) ?? [];
    const words = (Array.isArray(value) ? value : [value]).map((word) => {
      if (typeof word !== 'string' && typeof word !== 'number')
        throw invalidEntry(`"${key}" must be a string.`);
      const text = expansion.expand(String(word), key.split('.'));
      usesVariables ||= text !== String(word);
      return text;
    });
    return words.join(' ').trim() || null;
  };
  const [id, secret, scope, port] = [textOf('id'), textOf('secret'), textOf('scope'), textOf('port')];
  const fallback = id === null ? null : (own.defaultRedirect ?? null);
  const redirect = textOf('redirect') ?? (port === null ? fallback : `http://localhost:${port}/callback`);
  const url = redirect === null ? null : URL.parse(redirect);
  if (redirect !== null && !(url?.protocol === 'http:' && isLoopback(url)))
    throw invalidEntry(
      `"${USUAL_KEYS.redirect}" must be an address on this machine, such as http://127.0.0.1:8123/callback, and "${USUAL_KEYS.port}" a port number.`,
    );
  return { client: { id, secret, scope, redirect }, usesVariables };
}
