import type { Settings } from '../../model/settings';
import type { Entry } from '../config/entry';
import type { ProbeOptions } from '../probe/protocol/attempt';

type TimeLimit = Pick<ProbeOptions, 'timeoutMs' | 'timeoutAdvice'>;

const USUAL_MS = 30_000;
/** An entry's limit often covers tool calls too, or is written in the wrong unit, and may then be hours. */
const LONGEST_OWN_MS = 600_000;

/**
 * How long a server has to list its tools. The user's choice holds exactly. An entry's own limit can only
 * lengthen the usual one, as servers that start side by side here are slower than in their client.
 */
export function timeLimitOf(
  { timeoutSeconds, timeoutOption }: Pick<Settings, 'timeoutSeconds' | 'timeoutOption'>,
  entries: readonly Pick<Entry, 'startUpLimit'>[],
): TimeLimit {
  const limit = (timeoutMs: number, origin: string, ...ways: (string | null | undefined)[]): TimeLimit => {
    const known = ways.filter(Boolean).join(' or ');
    const raise = known && `, or raise the limit with ${known}`;
    return {
      timeoutMs,
      timeoutAdvice: `${origin} If it is only slow, as on a first download, try again${raise}.`,
    };
  };
  if (timeoutSeconds !== null)
    return limit(timeoutSeconds * 1_000, 'That is the limit that was asked for.', timeoutOption);
  const [own] = entries
    .flatMap(({ startUpLimit }) => startUpLimit ?? [])
    .sort((a, b) => (b.ms ?? 0) - (a.ms ?? 0));
  if (!own?.ms || own.ms <= USUAL_MS)
    return limit(USUAL_MS, "That is MCP Tare's usual limit.", own?.name, timeoutOption);
  return own.ms > LONGEST_OWN_MS
    ? limit(LONGEST_OWN_MS, "That is the longest that MCP Tare follows a client's limit.", timeoutOption)
    : limit(own.ms, "That is its client's limit.", own.name, timeoutOption);
}
