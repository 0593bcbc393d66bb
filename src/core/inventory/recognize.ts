import { basename } from 'node:path';
import { plainLine } from '../../model/format';
import { isObject, type JsonObject, valueAt } from '../../model/json';
import { InputError } from '../base/input-error';
import { claudeCode } from '../clients/claude-code';
import { helperEnv } from '../clients/claude-code/dialect';
import type { Client } from '../clients/kit/client';
import { CLIENTS } from '../clients/registry';
import { IN_FOLDER } from '../clients/vscode/dialect';
import { agentServers, holdsAgentServers } from '../config/agent-servers';
import type { AgentFiles, ConfigReader } from '../config/config-reader';
import { isBareMap, wrappedOrBareServers } from '../config/definitions';
import { ANY_TRANSPORT, type Dialect, hasDisabledFlag, usualConnection } from '../config/dialect';
import type { SearchLog } from '../config/search-log';
import { loadSource } from '../config/source';
import { BRACED, envRule } from '../config/variables';
import { MISREAD } from '../files/text-encoding';
import { syntaxOf } from '../syntax/document';

/** Whose file something is, and the rules to read it by. */
export interface Recognized {
  owner: Client;
  reader: Pick<ConfigReader, 'definitionsIn' | 'foldersOf' | 'rejects'>;
}

const DIALECT: Dialect = {
  ...IN_FOLDER,
  variables: { ...IN_FOLDER.variables, rules: [...IN_FOLDER.variables.rules, envRule(BRACED, 'text')] },
  connection(fields) {
    const connection = usualConnection(fields, ANY_TRANSPORT);
    return connection.transport === 'stdio'
      ? { ...connection, envFile: fields.text('envFile') }
      : { ...connection, headersHelper: fields.text('headersHelper') };
  },
  isOff: hasDisabledFlag,
  batchExpands: false,
  helperEnv,
};

/** Reads an `mcpServers` file that could be any client's, so it takes what any of them would. */
export const ANY_CLIENT: Pick<ConfigReader, 'recognizes' | 'definitionsIn'> = {
  recognizes: (value) => valueAt(value, ['mcpServers']) !== undefined || isBareMap(value),
  definitionsIn: (search, file) => wrappedOrBareServers(search, file, DIALECT),
};

const READERS = [...CLIENTS.map(({ config }) => config), ANY_CLIENT];
const KNOWN_ENDING = /\.(jsonc?|toml|ya?ml|code-workspace)$/i;

/** Parses a named file, trying each format when its name does not tell. */
export function contentOf(path: string, log: SearchLog): JsonObject {
  let source = log.load(path);
  for (const format of 'message' in source && !KNOWN_ENDING.test(path)
    ? (['json', 'toml', 'yaml'] as const)
    : []) {
    const guess = loadSource(path, format);
    // YAML takes almost any text, so a guess must also show servers.
    if ('message' in guess || !READERS.some(({ recognizes }) => recognizes?.(guess.document.value))) continue;
    source = guess;
    log.sources.set(path, guess);
    break;
  }
  if ('message' in source)
    throw unusable(source.line === null ? path : `${path}:${source.line}`, source.message);
  const value = source.document.value ?? {};
  if (!isObject(value) && source.misreadAt >= 0) throw unusable(path, MISREAD);
  if (!isObject(value)) throw unusable(path, 'The file must hold an object with "servers" or "mcpServers".');
  return value;
}

/** `.mcp.json` has several readers, and is Claude Code's unless another of them is preferred. */
export function recognizeByPath(path: string, preferred: Client | null): Recognized | null {
  const slashed = path.replaceAll('\\', '/');
  const owner = [preferred, claudeCode, ...CLIENTS].find((client) => client?.config.paths.test(slashed));
  if (owner) return { owner, reader: owner.config };
  return recognizeAgent(({ folder, names }) => slashed.includes(`/${folder}/`) && names.test(basename(path)));
}

function recognizeAgent(fits: (agents: AgentFiles) => boolean): Recognized | null {
  const owner = CLIENTS.find(({ config }) => config.agents && fits(config.agents));
  const agents = owner?.config.agents;
  return agents
    ? { owner, reader: { definitionsIn: (search, file) => agentServers(search, file, agents) } }
    : null;
}

export function recognizeByContent(path: string, value: JsonObject, byPath: Recognized | null): Recognized {
  const agent = syntaxOf(path) === 'markdown' && recognizeAgent((agents) => holdsAgentServers(value, agents));
  if (agent) return { ...agent, owner: byPath?.owner ?? agent.owner };
  // VS Code's keys are the least telling, and it is first in the list.
  const owner = CLIENTS.findLast(({ config }) => config.recognizes?.(value));
  if (owner) return { owner, reader: owner.config };
  if (ANY_CLIENT.recognizes?.(value)) return { owner: byPath?.owner ?? claudeCode, reader: ANY_CLIENT };
  if (byPath) return byPath;
  if (Object.keys(value).length === 0) return { owner: claudeCode, reader: ANY_CLIENT };
  throw unusable(
    path,
    'No servers are defined here. A config has "servers", "mcpServers", "mcp_servers", "context_servers" or "mcp".',
  );
}

function unusable(place: string, message: string): InputError {
  return new InputError(plainLine(`${place}: ${message}`));
}
