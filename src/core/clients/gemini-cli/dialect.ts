import { join } from 'node:path';
import { type Connection, type Dialect, localConnection, remoteConnection } from '../../config/dialect';
import { SECRET_NAME, variableOf } from '../../base/environment';
import type { VariableRef } from '../../config/expansion';
import type { Fields } from '../../config/fields';
import { lineage, pathIn } from '../../files/paths';
import { clientOnly } from '../../config/rejection';
import { limitInField } from '../../config/start-up-limit';
import { BARE, BRACED, bracedSpelling, type VariableRule, type WhenUnset } from '../../config/variables';
import type { Environment, Machine } from '../../base/machine';

/** These get a second pass, in which what is still unset becomes empty. */
const SECOND_PASS = ['env', 'headers'];
const WITHHELD_NAME =
  /^(CLIENT_ID|DB_URI|CONNECTION_STRING|DATABASE_URL|AWS_DEFAULT_REGION|AZURE_(CLIENT|TENANT)_ID|SLACK_WEBHOOK_URL)$/i;
const WITHHELD_VALUE =
  /-----BEGIN [A-Z ]*PRIVATE KEY|:\/\/[^\s:/@]+:[^\s/@]+@|\b(gh[pousr]_|github_pat_|AIzaSy|AKIA|xox[abpr]-)\w{8}/;
const LOADER_VARIABLE = /^(NODE_OPTIONS|PYTHONPATH|LD_PRELOAD|CLASSPATH)$/i;

const PERCENT: VariableRule = {
  pattern: /^%(\w+)%$/,
  fields: SECOND_PASS,
  resolve: (use, name) =>
    use.search.machine.platform === 'win32' ? use.env(name, { whenUnset: 'empty' }) : use.token,
};

/** `rules` come before those of the settings. */
export function dialectWith(rules: readonly VariableRule[]): Dialect {
  return {
    variables: {
      rules: [
        ...rules,
        ...[BRACED, BARE].flatMap((pattern) => [
          variableRule(pattern, 'empty', SECOND_PASS),
          variableRule(pattern, 'text'),
        ]),
        PERCENT,
      ],
      spelling: { env: bracedSpelling, folder: '.' },
    },
    connection,
    inherits,
    startsIn: 'project',
    keepsTildeInCwd: true,
    startUpLimit: limitInField('timeout', 'milliseconds'),
  };
}

export function homeOf(machine: Machine): string {
  return pathIn(machine, 'GEMINI_CLI_HOME') ?? machine.home;
}

function variableRule(pattern: RegExp, whenUnset: WhenUnset, fields?: readonly string[]): VariableRule {
  return {
    pattern,
    fields,
    resolve: (use, name, fallback) => fromEnvFile(use, name) ?? use.env(name, fallback ?? { whenUnset }),
  };
}

/** The nearest `.env` file, and no other, fills in what the environment lacks. */
function fromEnvFile(use: VariableRef, name: string): string | undefined {
  const { search, expansion } = use;
  const { machine, folder } = search;
  if (variableOf(machine, name) !== undefined) return undefined;
  const folders = [...(folder ? lineage(folder).reverse() : []), homeOf(machine)];
  const path = search.firstOf(folders.flatMap(envFilesIn));
  const value = path && expansion.fromEnvFile(path, name);
  if (value === undefined) return undefined;
  // A file above the working folder can belong to the project even where no repository says so.
  const isUsersOwn = envFilesIn(homeOf(machine)).includes(path ?? '');
  return isUsersOwn ? expansion.named(name, value) : use.fromProject(name, value);
}

function envFilesIn(folder: string): string[] {
  return [join(folder, '.gemini', '.env'), join(folder, '.env')];
}

function connection(fields: Fields): Connection {
  if (/google|service_account/.test(fields.text('authProviderType') ?? '')) {
    throw clientOnly('It signs in with Google credentials, which only Gemini CLI can use.');
  }
  if (fields.has('httpUrl')) return remoteConnection(fields, 'http', 'httpUrl');
  const type = fields.raw('type');
  if (fields.has('url'))
    return remoteConnection(fields, type === 'http' || type === 'sse' ? type : 'http-then-sse');
  const local = localConnection(fields);
  return {
    ...local,
    env: Object.fromEntries(Object.entries(local.env).filter(([name]) => !LOADER_VARIABLE.test(name))),
  };
}

function inherits({ env }: Machine): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value = '']) =>
        !SECRET_NAME.test(name) && !WITHHELD_NAME.test(name) && !WITHHELD_VALUE.test(value),
    ),
  );
}
