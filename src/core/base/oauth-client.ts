import type { SuppliedValue } from './launch';

/** What an entry says about its sign-in. It may hold a secret, so it never leaves the core. */
export interface OAuthClient {
  /** The id of an app that the user has registered. Without one, MCP Tare registers itself. */
  id: string | null;
  secret: string | null;
  /** Separated by spaces. */
  scope: string | null;
  /** A loopback address. */
  redirect: string | null;
}

/** A mistake in these fields stops only a sign-in, so it is kept until one is asked for. */
export type OAuthFields =
  { client: OAuthClient; secrets: SuppliedValue[]; usesVariables: boolean } | { mistake: string };

export const UNREGISTERED: OAuthClient = { id: null, secret: null, scope: null, redirect: null };
