import { basename, dirname, resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Client } from '../clients/kit/client';
import { findOnDemand } from '../config/discover';
import type { ClientConfig, ConfigContext, ConfigFile, Discovery } from '../config/entry';
import { entriesOf } from '../config/precedence';
import { Search } from '../config/search';
import { SearchLog } from '../config/search-log';
import { realPath } from '../files/paths';
import { ANY_CLIENT, contentOf, recognizeByContent, recognizeByPath } from './recognize';

/** What follows a project's folder in the path of one of its config files. */
const IN_PROJECT = new RegExp(
  String.raw`/(\.[\w-]+/(settings/)?[^/]+|\.[\w-]+/(agents|mcpServers)/.+|\.devcontainer/[^/]+/[^/]+` +
    String.raw`|\.(mcp|devcontainer)\.json|opencode\.jsonc?)$`,
);

/** Reads the files that the user named, each by the rules of the client whose file it is. */
export async function readNamedConfigs(
  files: readonly string[],
  context: ConfigContext,
  client: Client | null,
): Promise<Discovery> {
  const log = SearchLog.of(context);
  const setups = new Map<string, ClientConfig>();
  for (const path of new Set(files.map((file) => resolve(file)))) {
    const {
      client: id,
      entries,
      settings,
      files: read,
      modelSettings = [],
    } = readNamed(path, context, client, log);
    const earlier = setups.get(id);
    setups.set(id, {
      client: id,
      entries: [...(earlier?.entries ?? []), ...entries],
      settings: eachOnce([...(earlier?.settings ?? []), ...settings]),
      files: eachOnce([...(earlier?.files ?? []), ...read]),
      modelSettings: eachOnce([...(earlier?.modelSettings ?? []), ...modelSettings]),
    });
    await nextTurn();
  }
  if (client && files.length === 0) {
    const { settings } = client.config.find(new Search(context, client, new SearchLog()));
    setups.set(client.id, {
      client: client.id,
      entries: [],
      settings: [],
      files: [],
      modelSettings: settings,
    });
  }
  return { setups: [...setups.values()], ...log.summary() };
}

function eachOnce(files: ConfigFile[]): ConfigFile[] {
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

function readNamed(path: string, given: ConfigContext, client: Client | null, log: SearchLog): ClientConfig {
  const value = contentOf(path, log);
  const named: ConfigFile = { path, scope: 'named', value };
  const byPath = recognizeByPath(path, client);
  const definedByPath = (into: SearchLog): number =>
    byPath?.reader.definitionsIn(new Search(given, byPath.owner, into), named).length ?? 0;
  const fitsPath = definedByPath(new SearchLog(log.sources)) > 0;
  // Servers under another client's key are still read, after the warning of the client whose file it is.
  if (!fitsPath) definedByPath(log);
  const { owner, reader } = byPath && fitsPath ? byPath : recognizeByContent(path, value, byPath);

  // Only a search that knows of no project can tell that a file is the user's own.
  const own = lookAround(owner, { ...given, folders: [] }, path, log).file;
  const folders = own ? null : (reader.foldersOf?.(named) ?? (byPath && projectOf(path)));
  const context = { ...given, folders: folders ?? given.folders };
  const { id } = client ?? owner;
  const search = new Search(context, { id, name: reader === ANY_CLIENT ? 'The client' : owner.name }, log);
  const file = search.read(path, own?.scope ?? 'named', { rejects: reader.rejects }) ?? named;
  const configured = { definitions: reader.definitionsIn(search, file), settings: [] };
  const entries = entriesOf({ client: id, search, configured });

  const around = lookAround(client ?? owner, context, path, log);
  const modelSettings = [...around.settings, ...(around.file ? [] : [file])];
  // The client's other files filter these servers only if it was asked for, or really loads this file.
  const settings = client || around.file ? modelSettings : [file];
  for (const other of around.watched) log.files.add(other);
  const fitsAnyClient = reader === ANY_CLIENT && !byPath && !client;
  return {
    client: id,
    entries: entries.map((entry) => ({ ...entry, scope: 'named', fitsAnyClient })),
    settings,
    files: [...around.files, file],
    modelSettings,
  };
}

/** What a client finds by itself. Faults in its other files are no concern of a run on named ones. */
function lookAround(
  client: Client,
  context: ConfigContext,
  path: string,
  { sources }: SearchLog,
): { file: ConfigFile | undefined; settings: ConfigFile[]; files: ConfigFile[]; watched: string[] } {
  const search = new Search(context, client, new SearchLog(sources));
  const configured = client.config.find(search);
  // Called for the files that it reads, as the named one may be an agent's.
  findOnDemand(search, client.config, configured);
  return {
    file: search.found.get(realPath(path)),
    settings: configured.settings,
    files: [...search.found.values()],
    watched: [...search.log.files],
  };
}

function projectOf(path: string): ConfigContext['folders'] | null {
  const end = path.replaceAll('\\', '/').search(IN_PROJECT);
  if (end < 0) return null;
  const folder = path.slice(0, end) || dirname(path);
  return [{ name: basename(folder), path: folder }];
}
