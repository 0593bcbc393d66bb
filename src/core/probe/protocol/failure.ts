import { stripVTControlCharacters } from 'node:util';
import { messageOf, plainLine } from '../../../model/format';
import type { Problem } from '../../../model/report';
import { maskMessage } from '../../secrets/mask';
import type { Secrets } from '../../secrets/secrets';

const QUOTED_LINES = 5;
const QUOTED_CHARACTERS = 500;
/** Stack frames, and what Node and npm add to every failure. */
const BOILERPLATE = [
  /^at .*(?::\d+|[)>{])$/,
  /^(?:Node\.js v\d|node:internal\/|throw err;|requireStack: )/,
  /^npm (?:error|ERR!)(?: \w+)?(?:$| A complete log| Note that| tarball, )/,
];

/** Why a probe ended without a list. The cause and the next step are our words, and hold no secret. */
export class ProbeFailure extends Error {
  constructor(
    readonly code: string,
    cause: string,
    readonly nextStep: string,
    /** What the server or the system said, not yet masked. */
    readonly said = '',
  ) {
    super(cause);
  }
}

/** The server understood that it was asked something, and said no. Another way of asking may yet work. */
export class Refusal extends ProbeFailure {
  /** The JSON-RPC error's code. */
  rpcCode: number | null = null;
  httpStatus: number | null = null;
  /** The protocol versions that the server offered instead. */
  supported: string[] = [];
}

export class SignInNeeded extends ProbeFailure {
  /** The server's Bearer challenge, not masked. Empty when it sent none. */
  challenge = '';
}

export function badReply(cause: string, said = ''): ProbeFailure {
  return new ProbeFailure(
    'bad_reply',
    cause,
    'Check that this is an MCP server, and that it is up to date.',
    said,
  );
}

export function overLimit(code: string, cause: string): ProbeFailure {
  return new ProbeFailure(
    code,
    cause,
    'Offer fewer tools if the server has a setting for it, or tell its author.',
  );
}

export function problemOf(error: unknown, secrets: Secrets): Problem {
  const failure =
    error instanceof ProbeFailure
      ? error
      : new ProbeFailure(
          'probe_failed',
          'The server could not be weighed.',
          'Check its entry.',
          messageOf(error),
        );
  const quoted = excerpt(failure.said, secrets);
  const parts = [failure.message, quoted && `It said: "${quoted}".`, failure.nextStep];
  return { code: failure.code, message: parts.filter(Boolean).join(' ') };
}

/** Masks before it shortens, as half a key would no longer be recognised. */
function excerpt(said: string, secrets: Secrets): string {
  const lines = maskMessage(stripVTControlCharacters(maskMessage(said, secrets)), secrets)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => /[\p{L}\d*]/u.test(line) && !BOILERPLATE.some((pattern) => pattern.test(line)));
  // A usage text or an error's fields often follow the line that names the error.
  const headline = lines.findLastIndex((line) => /error|exception|fatal/i.test(line));
  const shown = lines.filter((_, index) => index === headline || index >= lines.length - QUOTED_LINES);
  const text = plainLine(shown.join(' | '));
  const half = QUOTED_CHARACTERS / 2;
  return text.length > QUOTED_CHARACTERS ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
}
