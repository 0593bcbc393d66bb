// A scene is a setup as a user would have it. A real engine reads and weighs it, as it would inside VS Code.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Engine } from '../../../src/core/engine';
import type { Setup } from '../../../src/core/inventory/inventory';
import { type ReportParts, splitReport } from '../../../src/model/report-parts';
import { DEFAULT_SETTINGS, type Settings } from '../../../src/model/settings';
import { SNAPSHOT_VERSION } from '../../../src/model/snapshot';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch';
import { claudeSteps, linesOf } from '../../support/transcripts';
import { definitionOf, type Tool } from './tools';

export interface Scene {
  servers?: Record<string, Server>;
  /** Tools by server, that only the editor's own list has. */
  listed?: Record<string, Tool[]>;
  /** Tools by server, as saved snapshots. Nothing is started for them, and no config is read beside them. */
  saved?: Record<string, Tool[]>;
  /** Further files, below `home/` or `project/`. */
  files?: Record<string, unknown>;
  settings?: Partial<Settings>;
  editorSettings?: NonNullable<Setup['context']['editor']>['settings'];
  trusted?: boolean;
  followsAgent?: boolean;
  /** A conversation with Claude Code in the project. */
  talk?: (claude: ReturnType<typeof claudeSteps>) => object[][];
}

export interface Server {
  tools?: Tool[];
  instructions?: string;
  version?: string;
  /** Whose configs have it. VS Code's by default. */
  clients?: (keyof typeof CONFIGS)[];
  /** Fields of its config entry, over those that start a server which lists `tools`. */
  entry?: Record<string, unknown>;
  /** It is a remote server that answers 401. */
  needsSignIn?: boolean;
  /** How it differed when it was weighed once before. */
  earlier?: Server;
  /** How far the user took it. By default it is approved and weighed. */
  reached?: 'found' | 'approved';
  /** The report is taken during a further run that includes it. */
  weighing?: boolean;
}

export interface Staged {
  engine: Engine;
  report: ReportParts;
}

type Entries = [name: string, entry: object][];

const LISTING = fileURLToPath(new URL('../../fixtures/servers/listing.mjs', import.meta.url));
const SETTINGS: Settings = {
  ...DEFAULT_SETTINGS,
  client: 'vscode',
  figure: 'auto',
  budget: { tokens: 20_000 },
};

const CONFIGS = {
  vscode: (entries: Entries) => ({
    'project/.vscode/mcp.json': {
      servers: Object.fromEntries(entries),
      inputs: [{ id: 'key', type: 'promptString', password: true }],
    },
  }),
  'claude-code': (entries: Entries) => ({ 'home/.claude.json': { mcpServers: Object.fromEntries(entries) } }),
  cursor: (entries: Entries) => ({ 'home/.cursor/mcp.json': { mcpServers: Object.fromEntries(entries) } }),
  codex: (entries: Entries) => ({
    'home/.codex/config.toml': entries
      .flatMap(([name, entry]) => [
        `[mcp_servers.${name}]`,
        ...Object.entries(entry).map(([key, value]) => `${key} = ${JSON.stringify(value)}`),
      ])
      .join('\n'),
  }),
};

const staged = new WeakMap<Scene, Promise<Staged>>();

/** Each scene is weighed once for the whole run. */
export function stage(scene: Scene): Promise<Staged> {
  if (!staged.has(scene)) staged.set(scene, weighScene(scene));
  return staged.get(scene)!;
}

async function weighScene(scene: Scene): Promise<Staged> {
  const root = scratchFolder({ 'project/README.md': '', ...scene.files });
  const setup = setupOf(scene, root);
  const engine = new Engine(setup.context.machine, { log: () => undefined });
  const servers = Object.entries(scene.servers ?? {});
  const namesOf = (test: (server: Server) => unknown) =>
    servers.filter(([, server]) => test(server)).map(([name]) => name);

  const refusing = createServer((_, response) => response.writeHead(401).end()).listen(0, '127.0.0.1');
  await once(refusing, 'listening');
  const url = `http://127.0.0.1:${(refusing.address() as AddressInfo).port}/mcp`;
  async function weigh(versions: [string, Server][], names: string[]) {
    writeServers(root, versions, url);
    await engine.load(setup);
    const approved = namesOf(({ reached }) => reached !== 'found');
    const rows = (await engine.report()).servers.filter(({ id }) => approved.includes(id));
    await engine.approve(rows.flatMap(({ launch }) => launch?.approvalKey ?? []));
    await engine.weigh(names);
  }

  try {
    const changed = namesOf(({ earlier }) => earlier);
    const before = servers.map(([name, server]): [string, Server] => [
      name,
      { ...server, ...server.earlier },
    ]);
    if (changed.length > 0) await weigh(before, changed);
    await weigh(
      servers,
      namesOf(({ reached }) => !reached),
    );
    if (scene.talk) {
      const records = scene.talk(claudeSteps(join(root, 'project'))).flat();
      writeFiles(root, { 'home/.claude/projects/p/one.jsonl': linesOf(records) });
      await engine.readUsage(new AbortController().signal, () => undefined);
    }
    const run = engine.weigh(namesOf(({ weighing }) => weighing));
    // One turn is enough for a run to begin, and too short for any server to answer.
    await setImmediate();
    const report = splitReport(await engine.report());
    await Promise.all([engine.cancel(), run]);
    return { engine, report };
  } finally {
    refusing.close();
  }
}

function writeServers(root: string, servers: [string, Server][], refusingUrl: string) {
  const entries = servers.map(([name, server], index) => {
    const { tools = [], instructions, version = '1.0.0', clients = ['vscode'] } = server;
    const list = `lists/${index}.json`;
    const definitions = tools.map((tool) => definitionOf(name, tool));
    writeFiles(root, { [list]: { serverInfo: { name, version }, instructions, tools: definitions } });
    const start = { command: process.execPath, args: [LISTING, join(root, list)] };
    return {
      name,
      clients,
      entry: { ...(server.needsSignIn ? { url: refusingUrl } : start), ...server.entry },
    };
  });
  for (const client of new Set(entries.flatMap(({ clients }) => clients))) {
    const own = entries.filter(({ clients }) => clients.includes(client));
    writeFiles(root, CONFIGS[client](own.map(({ name, entry }) => [name, entry])));
  }
}

function setupOf(
  { listed = {}, saved, settings, editorSettings = {}, trusted = true, followsAgent }: Scene,
  root: string,
): Setup {
  const home = join(root, 'home');
  const snapshots = Object.entries(saved ?? {}).map(([id, tools]) => ({
    id,
    snapshot: { version: SNAPSHOT_VERSION, tools: tools.map((tool) => definitionOf(id, tool)) },
  }));
  return {
    context: {
      machine: { platform: process.platform, home, env: scratchEnvironment(home) },
      folders: [{ name: 'project', path: join(root, 'project') }],
      inputs: {},
      editor: {
        client: 'vscode',
        userFolder: join(home, 'User'),
        version: '1.148.0',
        stateFolders: { profile: join(home, 'User'), workspace: null },
        servers: [],
        profileFolder: null,
        workspaceFile: null,
        variables: {},
        settings: editorSettings,
      },
    },
    settings: { ...SETTINGS, ...settings },
    named: saved ? { configFiles: [], direct: [], saved: snapshots } : null,
    only: [],
    consent: 'nothing',
    trusted,
    followsAgent,
    editorTools: Object.entries(listed).flatMap(([server, tools]) =>
      tools.map((tool) => ({
        ...definitionOf(server, tool),
        name: `mcp_${server}_${tool.name}`,
        tags: ['mcp'],
        reference: `${server}/${tool.name}`,
      })),
    ),
  };
}
