import { isObject, valueAt } from '../../../model/json';
import { type Connection, type Dialect, type Transports, usualConnection } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import { minimalEnvironment, overlay, variableOf } from '../../base/environment';
import type { VariableRef } from '../../config/expansion';
import type { Fields } from '../../config/fields';
import { limitOf } from '../../config/start-up-limit';
import { BRACED, bracedSpelling, type VariableRule } from '../../config/variables';
import type { Environment, Machine } from '../../base/machine';

const TRANSPORTS: Transports = {
  types: { stdio: 'stdio', http: 'http', 'streamable-http': 'http', sse: 'sse', ws: 'websocket' },
  bareUrl: null,
};

/** A plugin adds variables of its own, to its entries and to its children's environment. */
export function dialectWith(
  settings: readonly ConfigFile[],
  plugin: { rules: readonly VariableRule[]; env: Environment } = { rules: [], env: {} },
): Dialect {
  // A project's `env` could load code into any server, and no approval would show it.
  const ownEnv = settings.filter(isUsersOwn).map(envOf);
  return {
    variables: {
      rules: [
        ...plugin.rules,
        { pattern: BRACED, resolve: (use, name, fallback) => lookUp(use, settings, name, fallback) },
      ],
      spelling: { env: bracedSpelling, folder: '.' },
    },
    connection,
    inherits: (machine, { expansion }) =>
      overlay(machine, baseEnvironment(machine), ...ownEnv, plugin.env, {
        CLAUDE_PROJECT_DIR: expansion.definition.folder ?? undefined,
      }),
    startsIn: 'project',
    needsStrings: true,
    // The entry's own `timeout` is for tool calls.
    startUpLimit(_, machine) {
      const env = overlay(machine, machine.env, ...settings.map(envOf));
      const written = variableOf({ ...machine, env }, 'MCP_TIMEOUT');
      return limitOf('the variable MCP_TIMEOUT', Number(written), 'milliseconds');
    },
    helperEnv,
  };
}

export function helperEnv(name: string, url: string): Environment {
  return { CLAUDE_CODE_MCP_SERVER_NAME: name, CLAUDE_CODE_MCP_SERVER_URL: url };
}

export function isUsersOwn({ scope }: ConfigFile): boolean {
  return scope === 'user' || scope === 'managed';
}

/** The `env` of a settings file wins over the real environment. */
function lookUp(
  use: VariableRef,
  settings: readonly ConfigFile[],
  name: string,
  fallback: string | undefined,
): string {
  const file = settings.findLast((candidate) => Object.hasOwn(envOf(candidate), name));
  if (!file) return use.env(name, fallback ?? { whenUnset: 'text' });
  const value = envOf(file)[name] ?? '';
  if (isUsersOwn(file)) return use.expansion.named(name, value);
  use.expansion.cautions.add(`Takes variables from ${file.path}.`);
  return use.fromProject(name, value);
}

function envOf({ value }: ConfigFile): Environment {
  const env = valueAt(value, ['env']);
  const pairs = Object.entries(isObject(env) ? env : {});
  return Object.fromEntries(pairs.filter((pair): pair is [string, string] => typeof pair[1] === 'string'));
}

function baseEnvironment(machine: Machine): Environment {
  return variableOf(machine, 'CLAUDE_CODE_MCP_ALLOWLIST_ENV') === '1'
    ? minimalEnvironment(machine)
    : machine.env;
}

function connection(fields: Fields): Connection {
  const usual = usualConnection(fields, TRANSPORTS);
  return usual.transport === 'stdio'
    ? { ...usual, cwd: null }
    : { ...usual, headersHelper: fields.text('headersHelper') };
}
