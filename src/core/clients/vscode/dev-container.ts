// Since release 1.102, VS Code copies these servers into the container's own mcp.json when it creates the container.
import { basename, join } from 'node:path';
import type { Configured, Definition } from '../../config/config-reader';
import { onDemand, serversAt } from '../../config/definitions';
import type { Dialect } from '../../config/dialect';
import type { ConfigFile } from '../../config/entry';
import type { Search } from '../../config/search';
import { envRule, folderRule, type VariableRule } from '../../config/variables';
import { isFolder } from '../../files/paths';
import { IN_HOME } from './dialect';

export const CONTAINER_SERVERS = ['customizations', 'vscode', 'mcp', 'servers'];

const FILE = 'devcontainer.json';
const REMOTE_USER_FILE = /[\\/]data[\\/]User[\\/](profiles[\\/][^\\/]+[\\/])?mcp\.json$/;

/** The variables that the Dev Container specification allows in any property. */
const RULES: readonly VariableRule[] = [
  envRule(/^\$\{localEnv:([^:]+)(?::(.*))?\}$/s, 'empty'),
  folderRule('(?:local|container)WorkspaceFolder'),
  {
    pattern: /^\$\{(?:local|container)WorkspaceFolderBasename\}$/,
    isPlace: true,
    resolve: (use) => basename(use.folder()),
  },
];

const DIALECT: Dialect = {
  ...IN_HOME,
  variables: { ...IN_HOME.variables, rules: [...RULES, ...IN_HOME.variables.rules] },
  connection(fields) {
    fields.expansion.cautions.add('Is meant for the dev container, which weighing does not start or enter.');
    return IN_HOME.connection(fields);
  },
};

export function containerServers(search: Search, file: ConfigFile): Definition[] {
  return serversAt(search, file, CONTAINER_SERVERS, DIALECT);
}

/** Those of the project's dev containers. Inside one, the copies count, and these are left out. */
export function findContainerServers(search: Search, { definitions }: Configured): Definition[] {
  if (!search.folder) return [];
  const folder = join(search.folder, '.devcontainer');
  const paths = [
    join(search.folder, `.${FILE}`),
    ...[folder, ...search.list(folder).filter(isFolder)].map((parent) => join(parent, FILE)),
  ];
  const copied = new Set(
    definitions.filter(({ file }) => REMOTE_USER_FILE.test(file.path)).map(({ name }) => name),
  );
  return search
    .readAll(paths, 'workspace', { isSettings: true, mentions: /"mcp"/ })
    .flatMap((file) => containerServers(search, file))
    .filter(({ name }) => !copied.has(name))
    .map((server) => onDemand(server, 'VS Code runs it only in the dev container'));
}
