import { dirname, resolve } from 'node:path';
import type { ClientId } from '../../model/basis';
import { plainLine } from '../../model/format';
import { PROJECT_FILE, type ProjectInfo, type ProjectKeys } from '../../model/project-file';
import type { ConfigProblem } from '../../model/report';
import { AUTO_CLIENT, type Settings } from '../../model/settings';
import { InputError } from '../base/input-error';
import type { Client, CustomAgent, EditorTool } from '../clients/kit/client';
import { clientById, CLIENTS } from '../clients/registry';
import { discover } from '../config/discover';
import type { ClientConfig, ConfigContext, Discovery, Entry } from '../config/entry';
import type { OwnedRules } from '../filters/owned-rules';
import { type CommittedServer, withCommitted } from './committed';
import { readNamedConfigs } from './named-configs';
import { select } from './select';
import { type NamedServers, type Server, serversOf } from './servers';
import { type TrimState, trimStateOf } from './trim-state';

/** What to look at, and what may run. Plain data, as it crosses to the worker. */
export interface Setup {
  context: ConfigContext;
  settings: Settings;
  /** Null discovers the configs of `settings.client`, or of every client. */
  named: NamedServers | null;
  /** Names or ids to keep. Empty keeps all. */
  only: string[];
  /** Names or ids to leave out. */
  except?: string[];
  /** The settings that were chosen for this run, and so win over the project's file. Without this, it is not read. */
  overProject?: (keyof Settings)[];
  /** What that file says. The engine adds it. */
  project?: ProjectRules;
  /** Weighs the servers that the project counts from snapshots too. */
  weighsAll?: boolean;
  /** What may run without a stored approval. */
  consent: 'nothing' | 'user-level' | 'everything';
  /** False bars what the workspace defines or gives a value to, and starts the rest apart from it. */
  trusted: boolean;
  /** The running editor's own list of tools. */
  editorTools: EditorTool[];
  /** Whether to count a client as its custom agent has it, if there is one. */
  followsAgent?: boolean;
  /** The client that `auto` last came to. It stays while one of its files is broken. */
  lastClient?: ClientId | null;
}

export interface ProjectRules extends ProjectInfo {
  keys: ProjectKeys;
  problems: ConfigProblem[];
  committed: CommittedServer[];
}

/** The projects that each entry is approved for, by its fingerprint. Null is an approval that names none. */
export type Approved = ReadonlyMap<string, readonly (string | null)[]>;

/** What is configured, and what the user has agreed to. It never changes: reading again makes a new one. */
export interface Inventory {
  setup: Setup;
  discovery: Discovery;
  servers: Server[];
  /** The ids of the servers in use that `only` or `except` leaves out. */
  leftOut: string[];
  agents: ReadonlyMap<ClientId, CustomAgent | null>;
  approved: Approved;
  /** What trims have done and none has taken back, for any client and project. */
  claims: OwnedRules;
  trims: TrimState;
  /** The ids of the servers whose entries have changed since the editor listed their tools. */
  changedSinceListed: ReadonlySet<string>;
}

/** The first stage. It reads files, and starts nothing. */
export async function takeInventory(
  setup: Setup,
  stored: { approvalsOf: (entries: readonly Entry[]) => Promise<Approved>; claims: OwnedRules },
): Promise<Inventory> {
  const { context, named, project } = setup;
  const client = chosenClient(setup);
  // The editor can switch clients, so it needs them all.
  const clients = client && (!context.editor || context.sharedOnly) ? [client] : CLIENTS;
  const discovery = await (named
    ? readNamedConfigs(named.configFiles, context, client)
    : discoverIn(setup, clients));
  const agents = new Map<ClientId, CustomAgent | null>();
  for (const { id, agent } of clients) {
    const file = agent?.pathIn(context);
    if (!agent || !file) continue;
    agents.set(id, agent.read(file, context));
    discovery.watch.files.push(file);
  }
  const entries = discovery.setups.flatMap((found) => found.entries);
  const { servers: all, problems } = withCommitted(
    serversOf(entries, named, client?.id ?? null),
    project?.committed ?? [],
    discovery.problems,
    context.sharedOnly ?? false,
  );
  return {
    setup,
    discovery: { ...discovery, problems: [...(project?.problems ?? []), ...problems] },
    ...select(all, setup),
    agents,
    approved: await stored.approvalsOf(entries),
    claims: stored.claims,
    trims: trimStateOf(discovery.setups, context, stored.claims),
    changedSinceListed: new Set(),
  };
}

/** The client that the settings name. Null for none, and for `auto`, which only a count can settle. */
export function chosenClient({ settings: { client: id } }: Setup): Client | null {
  if (id === null || id === AUTO_CLIENT) return null;
  const client = clientById(id);
  if (client) return client;
  throw new InputError(
    `There is no client "${plainLine(id)}". Use one of: ${CLIENTS.map(({ id }) => id).join(', ')}.`,
  );
}

/** The same servers, to be counted another way. */
export function withSettings(inventory: Inventory, changes: Partial<Settings>): Inventory {
  return {
    ...inventory,
    setup: { ...inventory.setup, settings: { ...inventory.setup.settings, ...changes } },
  };
}

export function configOf({ discovery }: Inventory, { id }: Client): ClientConfig {
  return (
    discovery.setups.find(({ client }) => client === id) ?? {
      client: id,
      entries: [],
      settings: [],
      files: [],
    }
  );
}

/** For a team, the project's file may say which configs count. Those that the client finds keep its switches. */
async function discoverIn(setup: Setup, clients: readonly Client[]): Promise<Discovery> {
  const { context, project } = setup;
  const discovery = await discover(context, clients);
  if (!context.sharedOnly || !project?.keys.config) return discovery;
  const files = project.keys.config.map((path) => resolve(dirname(project.file), path));
  const [own, ...others] = discovery.setups;
  const isFound = (file: string): boolean => own?.files.some(({ path }) => path === file) ?? false;
  if (!own || others.length > 0 || !files.every(isFound))
    return readNamedConfigs(files, context, chosenClient(setup));
  const isListed = ({ place }: Entry): boolean => files.includes(place.file);
  const unlisted = own.entries
    .filter((entry) => !isListed(entry))
    .map(({ place, client }): ConfigProblem => {
      const message = `This server is not counted, as "config" in ${PROJECT_FILE} does not list its file.`;
      return { ...place, clients: [client], severity: 'warning', message, fix: null };
    });
  return {
    ...discovery,
    problems: [...discovery.problems, ...unlisted],
    setups: [{ ...own, entries: own.entries.filter(isListed) }],
  };
}
