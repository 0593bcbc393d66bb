import { formatCount, plainLine } from '../../model/format';
import { isObject, type Json, type KeyPath, valueAt } from '../../model/json';
import { ON_DEMAND } from '../../model/wording';
import type { Definition } from './config-reader';
import type { Dialect } from './dialect';
import type { ConfigFile } from './entry';
import { CONFIG_LIMITS } from '../files/limits';
import type { Search } from './search';

/** The keys that clients keep servers under, and their usual misspellings. */
const SERVER_KEYS = /^(mcp[_-]?servers?|servers|context_servers)$/i;

/** The servers in the object at `keyPath`. */
export function serversAt(
  search: Search,
  file: ConfigFile,
  keyPath: KeyPath,
  dialect: Dialect,
): Definition[] {
  const servers = valueAt(file.value, keyPath) ?? {};
  if (keyPath.length === 1) warnOfOtherKeys(search, file, String(keyPath[0]));
  if (!isObject(servers)) {
    search.fail(file, keyPath, `"${String(keyPath.at(-1))}" must be an object with one key for each server.`);
    return [];
  }
  const named = Object.keys(servers).map((name) => ({ name, keyPath: [...keyPath, name] }));
  return definitionsOf(search, file, named, dialect);
}

/** For a file that may also list its servers with no key around them. */
export function wrappedOrBareServers(search: Search, file: ConfigFile, dialect: Dialect): Definition[] {
  if (!isBareMap(file.value)) return serversAt(search, file, ['mcpServers'], dialect);
  return serversAt(search, file, [], dialect).filter(({ value }) => isObject(value));
}

export function definitionsOf(
  search: Search,
  file: ConfigFile,
  servers: readonly Pick<Definition, 'name' | 'keyPath'>[],
  dialect: Dialect,
): Definition[] {
  if (servers.length > CONFIG_LIMITS.serversPerFile) {
    search.fail(
      file,
      [],
      `The file is over the limit of ${formatCount(CONFIG_LIMITS.serversPerFile)} servers.`,
    );
    return [];
  }
  return servers.map(({ name, keyPath }) => {
    const value = valueAt(file.value, keyPath) ?? null;
    return { name, keyPath, value, file, scope: file.scope, dialect, folder: search.folder };
  });
}

/** Lists a server without counting it. `reason` says when its client does load it. */
export function onDemand(server: Definition, reason: string): Definition {
  const message = `${plainLine(reason)}, so it is not counted. To weigh it, run mcp-tare -c with this file.`;
  return { ...server, skipped: { code: ON_DEMAND, message } };
}

export function isBareMap(value: Json | undefined): boolean {
  return isObject(value) && !Object.hasOwn(value, 'mcpServers') && Object.values(value).some(isServer);
}

export function isServer(value: Json | undefined): boolean {
  return ['command', 'url'].some((key) => typeof valueAt(value, [key]) === 'string');
}

/** Whether any server under `mcpServers` has one of these fields. */
export function usesField(value: Json, fields: readonly string[]): boolean {
  const servers = valueAt(value, ['mcpServers']);
  return (
    isObject(servers) &&
    Object.values(servers).some((server) => fields.some((field) => valueAt(server, [field]) !== undefined))
  );
}

/** Warns of servers that are written where another client would look for them. */
export function warnOfOtherKeys(search: Search, file: ConfigFile, ownKey: string): void {
  const top = isObject(file.value) ? file.value : {};
  const values = Object.values(top);
  const isOwnKeyFree = !Object.hasOwn(top, ownKey);
  if (isOwnKeyFree && values.length > 0 && values.every(isServer)) {
    search.warn(
      file,
      [],
      `${search.clientName} ignores servers that are not under "${ownKey}". Move them there.`,
    );
  }
  for (const [key, value] of Object.entries(top)) {
    const isServerKey = SERVER_KEYS.test(key);
    const isNested = key === 'mcp' && isFilled(valueAt(value, ['servers']));
    const isIgnored = isServerKey ? isFilled(value) : isNested || (key === 'mcp' && isBareMap(value));
    if (key === ownKey || !isIgnored) continue;
    const fix =
      isServerKey && isOwnKeyFree ? { title: `Rename to "${ownKey}"`, find: key, replace: ownKey } : null;
    search.warn(
      file,
      [key],
      `${search.clientName} ignores "${isNested ? 'mcp.servers' : key}" in this file. It reads servers from "${ownKey}".`,
      fix,
    );
  }
}

function isFilled(value: Json | undefined): boolean {
  return (isObject(value) || Array.isArray(value)) && Object.keys(value).length > 0;
}
