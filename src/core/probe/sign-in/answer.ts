import { ProbeFailure } from '../protocol/failure';
import type { Authority } from './discover';

const AGAIN = 'Sign in again, and use only the page that this opens.';

/** The authorization code in what the browser came back with. Not even an error is believed from another sender. */
export function codeOf(query: string, state: string, { metadata, host, sendsIssuer }: Authority): string {
  const answer = new URLSearchParams(query);
  const isOnly = (name: string, value: string): boolean =>
    answer.getAll(name).length === 1 && answer.get(name) === value;
  if (!isOnly('state', state))
    throw new ProbeFailure(
      'unsafe_sign_in',
      'The answer was refused, as its "state" is not that of this sign-in.',
      AGAIN,
    );
  if ((sendsIssuer || answer.has('iss')) && !isOnly('iss', metadata.issuer))
    throw new ProbeFailure(
      'unsafe_sign_in',
      `The answer was refused, as its "iss" does not name ${host} as the issuer.`,
      AGAIN,
    );

  const [error, code] = [answer.get('error'), answer.get('code')];
  if (error === null && code) return code;
  const said = [error, answer.get('error_description')].filter(Boolean).join(': ');
  throw error === 'access_denied'
    ? new ProbeFailure(
        'sign_in_denied',
        `Access was denied at ${host}.`,
        'To weigh the server, sign in again and allow it.',
        answer.get('error_description') ?? '',
      )
    : new ProbeFailure(
        'sign_in_failed',
        `${host} did not complete the sign-in.`,
        "Check the entry's client id and scopes, if it has any.",
        said,
      );
}
