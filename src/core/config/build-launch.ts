import { isAbsolute, resolve } from 'node:path';
import { parse as parseEnvFile } from 'dotenv';
import { isObject } from '../../model/json';
import { invisibleIn } from '../base/invisible';
import type { Launch, RemoteLaunch, StdioLaunch } from '../base/launch';
import { maskLaunchText } from '../secrets/describe-launch';
import { secretsOf } from '../secrets/secrets';
import type { Connection, LocalConnection, RemoteConnection } from './dialect';
import { overlay, variableOf } from '../base/environment';
import type { Expansion } from './expansion';
import { Fields } from './fields';
import { expandHome } from '../files/paths';
import { clientOnly, invalidEntry } from './rejection';

/** Builds what the client would start. Throws a `Rejection` when it would start nothing. */
export function buildLaunch(expansion: Expansion): Launch {
  const [fields, connection] = connectionOf(expansion);
  if (expansion.lateRejection) throw expansion.lateRejection;
  const [, shown] = connectionOf(expansion.forShowing());
  return connection.transport === 'stdio'
    ? stdioLaunch(connection, shown as LocalConnection, fields)
    : remoteLaunch(connection, shown as RemoteConnection, fields);
}

function connectionOf(expansion: Expansion): [Fields, Connection] {
  const { value, dialect } = expansion.definition;
  if (!isObject(value)) throw invalidEntry('The entry must be an object with a "command" or a "url".');
  const fields = new Fields(value, expansion);
  return [fields, dialect.connection(fields)];
}

/** A path of the entry, from the folder that its client starts servers in. */
function pathOf(written: string | null, expansion: Expansion): { path: string; isFromProject: boolean } {
  const { definition, search } = expansion;
  const project = definition.dialect.startsIn === 'project' ? definition.folder : null;
  const given = definition.dialect.keepsTildeInCwd
    ? (written ?? '')
    : expandHome(written ?? '', search.machine);
  return {
    path: resolve(project ?? search.machine.home, given),
    isFromProject: project !== null && !isAbsolute(given),
  };
}

function stdioLaunch(connection: LocalConnection, shown: LocalConnection, fields: Fields): StdioLaunch {
  const { command, args, cwd, envFile, extendsPath } = connection;
  const { expansion } = fields;
  const { machine } = expansion.search;
  const { dialect } = expansion.definition;
  if (command.trim() === '')
    throw invalidEntry('"command" is empty. Name the program that starts the server.');

  const fromFile = envFile ? readEnvFile(envFile, expansion) : {};
  const ownEnv = overlay(machine, fromFile, connection.env);
  if ([command, cwd ?? '', ...args, ...Object.entries(ownEnv).flat()].some((text) => text.includes('\0'))) {
    throw invalidEntry('The entry holds a NUL character, which no program can be given. Remove it.');
  }
  const base = overlay(machine, dialect.inherits(machine, fields), fromFile);
  const paths = [base, overlay(machine, connection.env)].map((env) =>
    variableOf({ ...machine, env }, 'PATH'),
  );
  const joined =
    extendsPath && paths.every(Boolean) ? paths.join(machine.platform === 'win32' ? ';' : ':') : undefined;
  const folder = workingFolder(cwd, expansion);
  return {
    transport: 'stdio',
    command,
    args,
    ownEnv,
    env: overlay(machine, base, connection.env, { PATH: joined }),
    cwd: folder,
    explicitCwd: Boolean(cwd),
    ...(dialect.batchExpands && { batchExpands: true }),
    ...(expansion.unexpanded.size > 0 && { unexpanded: unexpandedIn(connection, expansion) }),
    shown: { command: shown.command, args: shown.args, cwd: shown.cwd === cwd ? folder : (shown.cwd ?? '') },
  };
}

function unexpandedIn(
  { command, args, env, cwd }: LocalConnection,
  { unexpanded, definition }: Expansion,
): StdioLaunch['unexpanded'] {
  const first = (...texts: (string | null)[]): string | undefined =>
    texts.map((text) => unexpanded.get(text ?? '')).find(Boolean);
  return {
    command: first(command),
    cwd: cwd?.startsWith('~') && !definition.dialect.keepsTildeInCwd ? undefined : first(cwd),
    rest: first(...args, ...Object.values(env)),
  };
}

function workingFolder(written: string | null, expansion: Expansion): string {
  const { path, isFromProject } = pathOf(written, expansion);
  expansion.startsFromProject = isFromProject;
  return path;
}

function readEnvFile(written: string, expansion: Expansion): Record<string, string> {
  const { path, isFromProject } = pathOf(written, expansion);
  expansion.usesProject ||= isFromProject;
  // Its path may hold an input that is still to be answered.
  if (expansion.unanswered.size > 0 && /\$[{<](input|command):/.test(path)) return {};
  const variables = parseEnvFile(expansion.readFile(path));
  expansion.envFiles.set(path, variables);
  expansion.cautions.add(`Takes variables from ${path}.`);
  return variables;
}

function remoteLaunch(connection: RemoteConnection, shown: RemoteConnection, fields: Fields): RemoteLaunch {
  const { transport, headersHelper } = connection;
  const { search, definition, unanswered, cautions } = fields.expansion;
  const url = connection.url.trim();
  if (unanswered.size === 0) checkUrl(url);
  const invisible = invisibleIn(connection.url);
  if (invisible)
    fields.expansion.warnings.push([
      definition.file,
      definition.keyPath,
      `The URL holds ${invisible}. Remove it.`,
    ]);
  const headers = Object.entries(connection.headers).filter(
    (pair): pair is [string, string] => pair[1] !== null,
  );
  if (headersHelper) {
    const helper = maskLaunchText(shown.headersHelper ?? '', secretsOf(null, [], headers));
    cautions.add(`Runs its "headersHelper": ${helper}`);
  }
  return {
    transport: transport === 'sse' ? 'sse' : 'http',
    url,
    headers: Object.fromEntries(headers),
    shown: { url: shown.url.trim() },
    sseFallback: transport === 'http-then-sse',
    headersHelper: headersHelper
      ? {
          command: headersHelper,
          cwd: workingFolder(null, fields.expansion),
          env: overlay(
            search.machine,
            definition.dialect.inherits(search.machine, fields),
            definition.dialect.helperEnv?.(definition.name, url) ?? {},
          ),
        }
      : null,
  };
}

function checkUrl(url: string): void {
  if (/^(unix|pipe|wss?):/i.test(url))
    throw clientOnly('Only http:// and https:// addresses can be weighed.');
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    const stray = invisibleIn(url) ?? (/^https?:\/\/[^/]*\s/i.test(url) ? 'a space' : null);
    const cause = stray
      ? `It holds ${stray}. Remove that.`
      : 'It must start with http:// or https://, and its variables must be set.';
    throw invalidEntry(`The URL is not valid. ${cause}`);
  }
}
