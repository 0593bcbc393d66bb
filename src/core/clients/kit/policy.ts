import { isDeepStrictEqual } from 'node:util';
import { type Json, valueAt } from '../../../model/json';
import type { Launch } from '../../base/launch';
import { matchesWildcard } from '../../base/wildcard';

/** Lists whose items have a `serverName`, `serverCommand` or `serverUrl`. */
export interface Policy {
  /** Null when everything is allowed. An empty list allows nothing. */
  allowed: Json[] | null;
  denied: Json[];
}

export function isBarred({ allowed, denied }: Policy, name: string, launch: Launch | null): boolean {
  const byName = (item: Json): boolean => valueAt(item, ['serverName']) === name;
  const byLaunch = (item: Json): boolean => launch !== null && matchesLaunch(item, launch);
  if (denied.some((item) => byName(item) || byLaunch(item))) return true;
  if (allowed === null) return false;
  // Once a list names commands or URLs, a name alone no longer admits a server of that kind.
  const key = launch?.transport === 'stdio' ? 'serverCommand' : 'serverUrl';
  return !allowed.some(allowed.some((item) => valueAt(item, [key]) !== undefined) ? byLaunch : byName);
}

function matchesLaunch(item: Json, launch: Launch): boolean {
  if (launch.transport === 'stdio') {
    return isDeepStrictEqual(valueAt(item, ['serverCommand']), [launch.command, ...launch.args]);
  }
  const pattern = valueAt(item, ['serverUrl']);
  return typeof pattern === 'string' && matchesWildcard(pattern, launch.url);
}
