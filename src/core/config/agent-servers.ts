// A custom agent is a file that may bring servers of its own. They load only while that agent runs.
import { basename } from 'node:path';
import { isObject, type Json, type KeyPath, valueAt } from '../../model/json';
import type { Scope } from '../../model/report';
import { syntaxOf } from '../syntax/document';
import type { AgentFiles, Definition } from './config-reader';
import { definitionsOf, onDemand, warnOfOtherKeys } from './definitions';
import type { ConfigFile } from './entry';
import type { Search } from './search';

/** People keep hundreds of agents, few of which have servers, and many of which are not strict YAML. */
const KEY_IN_FRONT_MATTER = /^---(?:(?![\r\n]---)[^])*?[\r\n][ \t"']*mcp[_-]?servers["']?\s*:/i;
const KEY_IN_JSON = /mcp[_-]?servers/i;

/** The servers of the user's and the project's agents, none of which counts. */
export function findAgentServers(search: Search, agents: AgentFiles): Definition[] {
  const filesIn = (folder: string, scope: Scope): ConfigFile[] => {
    const paths = agents.isNested
      ? search.listBelow(folder, agents.names)
      : search.list(folder).filter((path) => agents.names.test(basename(path)));
    return paths.flatMap((path) => {
      const mentions = syntaxOf(path) === 'markdown' ? KEY_IN_FRONT_MATTER : KEY_IN_JSON;
      return search.read(path, scope, { isSettings: true, mentions }) ?? [];
    });
  };
  const files = [
    ...filesIn(agents.userFolder(search.machine), 'user'),
    ...search.inProject(agents.folder).flatMap((folder) => filesIn(folder, 'workspace')),
  ];
  return files.flatMap((file) => {
    const reason = `${search.clientName} loads it only for the agent "${agentName(file)}"`;
    return agentServers(search, file, agents).map((server) => onDemand(server, reason));
  });
}

export function agentServers(search: Search, file: ConfigFile, agents: AgentFiles): Definition[] {
  const { key, isList } = agents;
  const servers = valueAt(file.value, [key]) ?? null;
  warnOfOtherKeys(search, file, key);
  if (!holdsAgentServers(file.value, agents)) {
    const shape = isList ? 'a list, with a dash before the name of' : 'an object with one key for';
    if (servers)
      search.warn(file, [key], `${search.clientName} reads "${key}" only as ${shape} each server.`);
    return [];
  }
  // An item that is only a name refers to a server which is defined elsewhere.
  const holders: KeyPath[] = Array.isArray(servers) ? servers.map((_, index) => [key, index]) : [[key]];
  const named = holders.flatMap((keyPath) => {
    const holder = valueAt(file.value, keyPath);
    return Object.keys(isObject(holder) ? holder : {}).map((name) => ({ name, keyPath: [...keyPath, name] }));
  });
  return named.length > 0 ? definitionsOf(search, file, named, agents.dialect(search)) : [];
}

export function holdsAgentServers(value: Json, { key, isList }: AgentFiles): boolean {
  const servers = valueAt(value, [key]);
  return isList ? Array.isArray(servers) : isObject(servers);
}

function agentName({ path, value }: ConfigFile): string {
  const name = valueAt(value, ['name']);
  return typeof name === 'string' ? name : basename(path).replace(/(\.agent)?\.\w+$/, '');
}
