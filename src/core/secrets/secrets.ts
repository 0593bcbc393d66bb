import { unescape } from 'node:querystring';
import type { Launch, StdioLaunch, SuppliedValue } from '../base/launch';
import { findArgumentKeys, findKeys, type Span } from './find-keys';
import { isPath, isSecretName, looksRandom } from './recognize';

/** A shorter value turns up in ordinary text by chance, and masking it there would give it away. Only a password may be. */
export const SHORTEST_SECRET = 8;

/** What a variable such as `USE_AUTH` holds, and a placeholder too short to be a key. */
const SWITCH = /^(?:.{0,3}|true|false|none)$/i;

/** What must not be shown or stored, in each spelling that it may come back in. */
export interface Secrets {
  /** Every variable's and header's value, every input, and the keys. */
  values: readonly string[];
  /** The values that are secret-like by name, shape or place. Only these are masked in a tool's text. */
  keys: readonly string[];
  /** Values that are too short for `values`. Only messages lose them, as a tool may be called `get_root`. */
  short: readonly string[];
}

/** `substituted` is what went into the launch from variables, inputs and files. */
export function secretsOf(
  launch: Launch | null,
  substituted: readonly SuppliedValue[],
  moreHeaders: readonly [string, string][] = [],
): Secrets {
  const extra = substituted.filter((value) => typeof value === 'string');
  const labelled = substituted.filter((value) => typeof value !== 'string');
  const passwords = spellings(
    labelled.flatMap((value) => ('password' in value ? value.password : [])),
    1,
  );
  const plain = labelled.flatMap((value) => ('plain' in value && !isPath(value.plain) ? value.plain : []));
  const named = launch?.transport === 'stdio' ? launch.ownEnv : launch?.headers;
  const own = [...Object.entries(named ?? {}), ...moreHeaders];
  const supplied = [...own.map(([, value]) => value), ...extra, ...plain];
  const keys = [
    ...own.filter(([name, value]) => isSecretName(name) || looksRandom(value)).map(([, value]) => value),
    ...extra.filter((value) => !isPath(value) && !/^[a-z]{1,12}$/.test(value)),
    ...supplied.flatMap(keysIn),
    ...(launch ? keysOfLaunch(launch) : []),
  ];
  const query =
    launch && launch.transport !== 'stdio' ? (launch.url.match(/(?<=[?&#][^=&]*=)[^&#]+/g) ?? []) : [];
  return {
    values: [...spellings([...supplied, ...query, ...keys]), ...passwords],
    keys: [...spellings(keys), ...passwords],
    short: [...extra, ...plain, ...(launch?.transport === 'stdio' ? typedKeys(launch) : [])].filter(
      (value) => value.length < SHORTEST_SECRET && !SWITCH.test(value) && !isPath(value),
    ),
  };
}

function keysOfLaunch(launch: Launch): string[] {
  if (launch.transport !== 'stdio') {
    const helper = launch.headersHelper;
    return [
      ...keysIn(launch.url),
      ...(helper ? [...keysIn(helper.command), ...inheritedKeys(helper.env)] : []),
    ];
  }
  return [...keysIn(launch.command), ...typedKeys(launch), ...inheritedKeys(launch.env)];
}

function typedKeys({ command, args }: StdioLaunch): string[] {
  return findArgumentKeys(command, args).flatMap((spans, index) => slices(args[index] ?? '', spans));
}

/** A server can print a key that it inherited as easily as one that its entry gave it. */
function inheritedKeys(env: Record<string, string>): string[] {
  return Object.entries(env).flatMap(([name, value]) => {
    // A desktop sets variables such as `DESKTOP_SESSION` to ordinary words.
    if (isPath(value) || /(?:^|_)SESSION(?:_(?:CLASS|DESKTOP|MANAGER))?$/.test(name)) return [];
    return isSecretName(name) ? [value] : keysIn(value);
  });
}

function keysIn(text: string): string[] {
  return slices(text, findKeys(text));
}

function slices(text: string, spans: readonly Span[]): string[] {
  return spans.map((span) => text.slice(...span));
}

function spellings(values: readonly string[], shortest = SHORTEST_SECRET): string[] {
  const all = [...new Set(values)]
    .flatMap((value) => [value, ...partsOf(value)])
    .filter((value) => value.length >= shortest)
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), ...urlSpellings(value), base64Of(value)]);
  return [...new Set(all)].filter((value) => value.length >= shortest);
}

/** A server may print one line of a private key, or a token without its scheme. */
function partsOf(value: string): string[] {
  const [, scheme = '', token = ''] = /^(Bearer|Basic|Token|ApiKey) +(\S+)$/i.exec(value) ?? [];
  const login = /^basic$/i.test(scheme) ? Buffer.from(token, 'base64').toString() : '';
  return [...value.split('\n').map((line) => line.trim()), token, login.slice(login.indexOf(':') + 1)];
}

function urlSpellings(value: string): string[] {
  // Unlike `decodeURIComponent`, these two accept a stray `%` and half a surrogate pair.
  const encoded = new URLSearchParams({ v: value }).toString().slice(2);
  return [encoded, encodeURIComponent(Buffer.from(value).toString()), unescape(value)];
}

function base64Of(value: string): string {
  return Buffer.from(value).toString('base64').replace(/=+$/, '');
}
