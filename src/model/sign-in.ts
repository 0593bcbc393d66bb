import { formatDay } from './describe-usage';
import { shellQuote } from './format';
import type { Problem, ServerRow } from './report';

/** What became of a token once the tools were listed. It is forgotten in any case. */
export type Revocation = 'revoked' | 'not-offered' | 'failed';

/** `not-needed` is a server that listed its tools without a sign-in. */
export type SignInOutcome = (
  { status: 'listed' | 'not-needed' | 'cancelled' } | { status: 'failed'; problem: Problem }
) & {
  /** Present when there was a token. */
  revocation?: Revocation;
};

export const REVOCATIONS: Record<Revocation, string> = {
  revoked: 'The token was revoked.',
  'not-offered': 'The token is not stored. The server has no way to revoke it, so it is left to expire.',
  failed: 'The token is not stored. The server did not revoke it, so it is left to expire.',
};

/** `from the sign-in on 2026-12-25`, or null for figures that came another way. */
export function describeSignIn({
  origin,
  weighedAt,
}: Pick<ServerRow, 'origin' | 'weighedAt'>): string | null {
  return origin === 'sign-in' && weighedAt !== null ? `from the sign-in on ${formatDay(weighedAt)}` : null;
}

/** Whether a sign-in is the way to a figure, or to a newer one. */
export function wantsSignIn({ origin, problem }: Pick<ServerRow, 'origin' | 'problem'>): boolean {
  return origin === 'sign-in' || problem?.code === 'needs_auth';
}

/** The command that signs in to a row. A URL is left for the user to fill in, as it can hold a key. */
export function loginCommand({ id, sources: [source] }: Pick<ServerRow, 'id' | 'sources'>): string {
  if (!source) return 'mcp-tare login --url URL';
  const word = (text: string): string => (/^\w[\w@.-]*$/.test(text) ? text : shellQuote(text));
  return `mcp-tare login ${word(id)}${source.scope === 'named' ? ' -c FILE' : ''}`;
}
