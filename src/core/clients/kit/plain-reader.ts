import type { ConfigReader, Definition } from '../../config/config-reader';
import { serversAt } from '../../config/definitions';
import type { Dialect } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import type { Search } from '../../config/search';

export interface PlainClient extends Pick<ConfigReader, 'paths' | 'recognizes' | 'rejects'> {
  dialect: Dialect;
  /** The key that holds the servers, when not `mcpServers`. */
  key?: string;
  /** The user's files, the current one first. Only the first that exists is read. */
  userFiles(search: Search): string[];
  /** Relative to the project, lowest priority first. */
  projectFiles?: readonly string[];
}

/** A reader for a client with one user file, over which a project's files win. */
export function plainReader(client: PlainClient): ConfigReader {
  const { dialect, key = 'mcpServers', projectFiles = [], paths, recognizes, rejects } = client;
  const definitionsIn = (search: Search, file: ConfigFile): Definition[] =>
    serversAt(search, file, [key], dialect);
  return {
    paths,
    recognizes,
    rejects,
    definitionsIn,
    find(search) {
      const userFile = search.firstOf(client.userFiles(search));
      const files = [
        ...search.readAll(userFile ? [userFile] : [], 'user', { rejects }),
        ...search.readAll(search.inProject(...projectFiles), 'workspace', { rejects }),
      ];
      return { definitions: files.flatMap((file) => definitionsIn(search, file)), settings: files };
    },
  };
}
