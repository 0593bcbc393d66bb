import { valueAt } from '../../../model/json';
import { type Connection, type Dialect, hasEnabledFalse, localConnection } from '../../config/dialect';
import { overlay, pickVariables } from '../../base/environment';
import type { Fields } from '../../config/fields';
import { FatalRejection, invalidEntry, Rejection } from '../../config/rejection';
import { limitInField } from '../../config/start-up-limit';
import { NO_VARIABLES } from '../../config/variables';
import { isVariableName } from '../../secrets/recognize';

const UNIX = 'HOME LOGNAME PATH SHELL USER LANG LC_ALL TERM TMPDIR TZ __CF_USER_TEXT_ENCODING'.split(' ');
const WINDOWS = (
  'PATH PATHEXT SHELL COMSPEC SYSTEMROOT SYSTEMDRIVE USERNAME USERDOMAIN USERPROFILE HOMEDRIVE HOMEPATH ' +
  'PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432 PROGRAMDATA LOCALAPPDATA APPDATA TEMP TMP TMPDIR POWERSHELL PWSH WINDIR'
).split(' ');
const STDIO_FIELDS = ['args', 'env', 'env_vars', 'cwd'];
const HTTP_FIELDS = ['url', 'bearer_token_env_var', 'http_headers', 'env_http_headers'];

const ADVICE = new Map([
  ['env', 'Take it out, and name that variable of your environment in "env_vars".'],
  ['http_headers', 'Name that variable of your environment in "env_http_headers" or "bearer_token_env_var".'],
  ['env_http_headers', 'Write only the name of the variable.'],
  ['bearer_token_env_var', 'Write only the name of the variable.'],
]);

export const DIALECT: Dialect = {
  variables: {
    ...NO_VARIABLES,
    advice: (field) => ADVICE.get(field),
  },
  connection,
  inherits: (machine) => pickVariables(machine, machine.platform === 'win32' ? WINDOWS : UNIX),
  startsIn: 'project',
  oauth: { id: 'oauth.client_id', scope: 'scopes' },
  needsStrings: true,
  keepsTildeInCwd: true,
  isOff: hasEnabledFalse,
  startUpLimit: (fields) =>
    fields.startup_timeout_sec === undefined && fields.startup_timeout_ms !== undefined
      ? limitInField('startup_timeout_ms', 'milliseconds')(fields)
      : limitInField('startup_timeout_sec', 'seconds')(fields),
};

/** 0.177.3 exits over any entry of a wrong shape. */
function connection(fields: Fields): Connection {
  try {
    checkTimeouts(fields);
    return transportOf(fields);
  } catch (error) {
    if (!(error instanceof Rejection) || error.code !== 'invalid_entry' || mayAddToAnother(fields))
      throw error;
    throw new FatalRejection(error.code, `${error.message} Until then, Codex will not start with this file.`);
  }
}

/** A table may only add to one in a file that this run does not read. */
function mayAddToAnother(fields: Fields): boolean {
  const { search, definition } = fields.expansion;
  const readsSome = search.context.sharedOnly === true || definition.file.scope === 'named';
  return readsSome && !fields.has('command') && !fields.has('url');
}

function checkTimeouts(fields: Fields): void {
  for (const key of ['startup_timeout_sec', 'startup_timeout_ms']) {
    const value = fields.raw(key) ?? 0;
    const isWhole = key.endsWith('_ms');
    if (typeof value !== 'number' || value < 0 || (isWhole && !Number.isInteger(value)))
      throw invalidEntry(
        `"${key}" must be a ${isWhole ? 'whole ' : ''}number from 0 up. Write it without quotes.`,
      );
  }
}

function transportOf(fields: Fields): Connection {
  if (fields.has('bearer_token')) {
    throw invalidEntry(
      'Codex refuses "bearer_token". Put the token in a variable, and name that in "bearer_token_env_var".',
    );
  }
  const url = fields.has('command') ? null : fields.text('url');
  const stray = (url === null ? HTTP_FIELDS : STDIO_FIELDS).find((key) => fields.has(key));
  if (stray && (url !== null || fields.has('command'))) {
    throw invalidEntry(
      `Codex refuses "${stray}" beside "${url === null ? 'command' : 'url'}". Remove one of them.`,
    );
  }
  if (url !== null) return { transport: 'http', url, headers: headersOf(fields) };
  const local = localConnection(fields);
  // Forwarded variables count as the entry's own, so that an approval shows and covers them.
  return { ...local, env: overlay(fields.expansion.search.machine, forwarded(fields), local.env) };
}

function forwarded(fields: Fields): Record<string, string | undefined> {
  const items = fields.raw('env_vars') ?? [];
  if (!Array.isArray(items)) throw invalidEntry('"env_vars" must be a list of names.');
  const names = items
    .filter((item) => valueAt(item, ['source']) !== 'remote')
    .map((item) => valueAt(item, ['name']) ?? item)
    .filter((name) => typeof name === 'string');
  return Object.fromEntries(names.map((name) => [name, fields.expansion.variable(name)]));
}

function headersOf(fields: Fields): Record<string, string | null> {
  const { expansion } = fields;
  const fromVariables = Object.entries(fields.map('env_http_headers')).flatMap(([header, name]) => {
    const value = expansion.variable(name ?? '');
    return value?.trim() ? [[header, value] as const] : [];
  });
  const headers = { ...fields.map('http_headers'), ...Object.fromEntries(fromVariables) };
  const name = fields.text('bearer_token_env_var');
  if (name === null) return headers;
  const token = expansion.variable(name);
  if (!token) {
    // People paste the token itself here, and it must not be repeated.
    const message = isVariableName(name)
      ? `The variable ${name} is not set. Set it to the server's token.`
      : '"bearer_token_env_var" names no variable that is set. It takes the bare name of one that holds the token, and not the token itself.';
    throw new Rejection('unset_variable', message);
  }
  expansion.secrets.push(token);
  return { ...headers, Authorization: `Bearer ${token}` };
}
