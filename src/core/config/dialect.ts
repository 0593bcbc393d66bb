import { formatList } from '../../model/format';
import type { JsonObject } from '../../model/json';
import type { Environment, Machine } from '../base/machine';
import type { Fields } from './fields';
import { clientOnly, invalidEntry } from './rejection';
import type { StartUpLimit } from './start-up-limit';
import type { VariableSyntax } from './variables';

/** How a client turns an entry into a running server. */
export interface Dialect {
  /** What a `headersHelper` is told of its server. */
  helperEnv?: (name: string, url: string) => Environment;
  variables: VariableSyntax;
  /** Throws a `Rejection` where the client would refuse the entry. */
  connection(fields: Fields): Connection;
  /** What a child gets before the entry's own variables. */
  inherits(machine: Machine, fields: Fields): Environment;
  /** The default working folder. Without a project it is home. */
  startsIn: 'project' | 'home';
  /** The client refuses a number or a boolean among arguments, variables and headers. */
  needsStrings?: boolean;
  /** On Windows the client lets cmd.exe expand `%NAME%` in the arguments of a batch file, such as npx. */
  batchExpands?: boolean;
  /** The client takes `~` in `cwd` for the name of a folder. */
  keepsTildeInCwd?: boolean;
  /** Whether the entry switches itself off. */
  isOff?(fields: JsonObject): boolean;
  /** Where the client is told how long to wait for the server. */
  startUpLimit?(fields: JsonObject, machine: Machine): StartUpLimit;
  oauth?: OAuthKeys;
}

/** Where an entry names the app to sign in with, if not in the usual fields. Dots separate nested keys. */
export interface OAuthKeys {
  id?: string;
  secret?: string;
  scope?: string;
  /** The address that an app for this client is registered with. */
  defaultRedirect?: string;
}

export type Connection = LocalConnection | RemoteConnection;

export interface LocalConnection {
  transport: 'stdio';
  command: string;
  args: string[];
  env: Record<string, string | null>;
  cwd: string | null;
  envFile?: string | null;
  /** The entry's `PATH` is added to the inherited one, instead of replacing it. */
  extendsPath?: boolean;
}

export interface RemoteConnection {
  transport: RemoteTransport;
  url: string;
  headers: Record<string, string | null>;
  headersHelper?: string | null;
}

export type RemoteTransport = 'http' | 'http-then-sse' | 'sse';

export interface Transports {
  /** What each value of `type` means. */
  types: Readonly<Record<string, 'stdio' | 'websocket' | RemoteTransport>>;
  /** What a URL without a `type` means. Null where the client refuses it. */
  bareUrl: RemoteTransport | null;
  /** The fields that may hold the URL, when not `url` alone. */
  urlKeys?: readonly string[];
  typeKey?: string;
}

/** For a client that is not known to refuse any spelling. */
export const ANY_TRANSPORT: Transports = {
  types: {
    stdio: 'stdio',
    local: 'stdio',
    http: 'http',
    'streamable-http': 'http',
    streamableHttp: 'http',
    sse: 'sse',
    ws: 'websocket',
  },
  bareUrl: 'http-then-sse',
};

/** Reads `type`, `command`, `args`, `env`, `cwd`, `url` and `headers`, the shape that most clients share. */
export function usualConnection(fields: Fields, transports: Transports): Connection {
  const urlKey = transports.urlKeys?.find((key) => fields.has(key)) ?? 'url';
  const transport = transportOf(fields, transports, urlKey);
  return transport === 'stdio' ? localConnection(fields) : remoteConnection(fields, transport, urlKey);
}

export function localConnection(fields: Fields): LocalConnection {
  const command = fields.text('command');
  if (command === null)
    throw invalidEntry('The entry has no "command". Add one, or a "url" for a remote server.');
  return {
    transport: 'stdio',
    command,
    args: fields.list('args'),
    env: fields.map('env'),
    cwd: fields.text('cwd'),
  };
}

export function remoteConnection(
  fields: Fields,
  transport: RemoteTransport,
  urlKey = 'url',
): RemoteConnection {
  const url = fields.text(urlKey);
  if (url === null) throw invalidEntry(`The entry is of a remote type, but has no "${urlKey}". Add one.`);
  return { transport, url, headers: fields.map('headers') };
}

function transportOf(fields: Fields, transports: Transports, urlKey = 'url'): 'stdio' | RemoteTransport {
  const { types, bareUrl, typeKey = 'type' } = transports;
  const { clientName } = fields.expansion.search;
  const names = Object.keys(types);
  const type = fields.raw(typeKey);
  if (type === undefined) {
    if (fields.has('command') || !fields.has(urlKey)) return 'stdio';
    if (bareUrl) return bareUrl;
    const remote = names.find((name) => types[name] !== 'stdio') ?? '';
    throw invalidEntry(
      `${clientName} skips a "${urlKey}" that has no "${typeKey}". Add "${typeKey}": "${remote}".`,
    );
  }
  const transport = typeof type === 'string' && names.includes(type) ? types[type] : undefined;
  if (transport === 'websocket')
    throw clientOnly('WebSocket servers cannot be weighed. Use its HTTP address, if it has one.');
  if (transport) return transport;
  throw invalidEntry(
    `${clientName} does not know this "${typeKey}". It takes ${formatList(names, names.length)}.`,
  );
}

export function hasDisabledFlag(fields: JsonObject): boolean {
  return fields.disabled === true;
}

export function hasEnabledFalse(fields: JsonObject): boolean {
  return fields.enabled === false;
}
