// A small setup with round numbers, so that a test's expected figures can be checked by eye.
import type { Scene, Server } from './scene';
import { padding, tool } from './tools';

const searchPages = (tokens: number, schemaPadding: number) =>
  tool('search_pages', tokens, { words: { type: 'string', description: padding(schemaPadding) } });
const EDIT_PAGE = tool('edit_page', 5_000);

/** 15,000 tokens, up from 13,000. `read_page` has changed at equal size. */
export const WIKI = {
  tools: [searchPages(8_000, 600), EDIT_PAGE, tool('read_page', 2_000, { title: { type: 'string' } })],
  earlier: {
    version: '0.9.0',
    tools: [searchPages(6_000, 100), EDIT_PAGE, tool('read_page', 2_000, { title: { type: 'number' } })],
  },
  clients: ['vscode', 'codex'],
} satisfies Server;

// Padded so that `filter` costs 900 tokens, `text` 40, and the definitions, which nothing uses, 300.
const QUERY = tool(
  'query',
  4_000,
  {
    filter: { type: 'object', description: padding(890) },
    text: { type: 'string', description: padding(31) },
  },
  { required: ['text'], $defs: { Row: { description: padding(294) } } },
);

/** 6,000 tokens, of which its instructions are 500. */
export const DB = {
  tools: [QUERY, tool('describe', 1_500)],
  instructions: `How to use db.${padding(480)}`,
  clients: ['vscode', 'codex'],
} satisfies Server;

/** 15,000 + 6,000 + 1,000 tokens in VS Code. */
export const SAMPLE: Scene = { servers: { wiki: WIKI, db: DB }, listed: { clock: [tool('now', 1_000)] } };

/** The same in Codex, which defers every tool and does not have `clock`. */
export const DEFERRING: Scene = { ...SAMPLE, settings: { client: 'codex' } };

/** Of all tools only `db`'s `describe` is called, and its results outweigh every definition. */
export const IN_USE: Scene = {
  servers: { wiki: { tools: WIKI.tools, clients: ['claude-code'] }, db: { ...DB, clients: ['claude-code'] } },
  settings: { client: 'claude-code', usage: { days: 30, allProjects: false } },
  talk: (claude) => [
    claude.offer(20, [
      ...WIKI.tools.map(({ name }) => `mcp__wiki__${name}`),
      'mcp__db__query',
      'mcp__db__describe',
    ]),
    claude.search(20, ['mcp__db__describe']),
    claude.call(20, 'mcp__db__describe', ' word'.repeat(30_000)),
    claude.call(3.1, 'mcp__db__describe', 'No', 'error'),
  ],
};

/** `db` in a client with a filter, which leaves out a third tool. */
export const FILTERED: Scene = {
  servers: {
    db: { ...DB, tools: [...DB.tools, tool('drop_table', 700)], entry: { disabled_tools: ['drop_table'] } },
  },
  settings: { client: 'codex', figure: 'loaded' },
};

/** The sample with a custom agent that leaves out `edit_page`. */
export const WITH_AGENT: Scene = {
  followsAgent: true,
  ...SAMPLE,
  files: {
    'project/.github/agents/trimmed.agent.md':
      "---\ntools: ['wiki/search_pages', 'wiki/read_page', 'db/*', 'clock/*']\n---\n",
  },
};

/** Servers that have no figure in VS Code's total, each for another reason. */
export const TROUBLE = {
  broken: { entry: { command: 'no-such-command' } },
  tracker: {
    entry: {
      command: 'tracker-mcp',
      args: ['--stdio'],
      env: { TRACKER_KEY: 'placeholder' },
      sandboxEnabled: true,
    },
    reached: 'found',
  },
  mail: { needsSignIn: true },
  maps: { entry: { env: { MAPS_KEY: '${input:key}' } } },
  notes: { tools: [tool('jot', 300)], clients: ['codex'] },
} satisfies Record<string, Server>;

/** A config that cannot be read, from line 3. */
export const NO_COMMA = '{\n  "mcpServers": {}\n  "more": {}\n}\n';
export const UNREADABLE = { 'project/.mcp.json': NO_COMMA };

/** The sample with every kind of trouble. `old` is switched off, and the user's own `db` is shadowed. */
export const TROUBLED: Scene = {
  ...SAMPLE,
  servers: { ...SAMPLE.servers, ...TROUBLE, old: {} },
  files: { ...UNREADABLE, 'home/User/mcp.json': { servers: { db: { command: 'other-db' } } } },
  editorSettings: { chat: { mcp: { deniedServers: [{ serverName: 'old' }] } } },
};

const VERBS = ['get', 'list', 'create', 'update', 'delete', 'search', 'export'];
const NOUNS = ['issue', 'page', 'branch', 'invoice', 'dashboard', 'ticket', 'cluster', 'comment', 'file'];

/** Distinct tools of long-tailed sizes, dealt evenly to `server-0`, `server-1` and so on. */
export function largeScene(toolCount: number, serverCount: number): Scene {
  const tools = Array.from({ length: toolCount }, (_, index) => {
    const name = `${VERBS[index % VERBS.length]}_${NOUNS[index % NOUNS.length]}_${index}`;
    return tool(name, 60 + Math.round(2_400 * (((index * 7_919) % 1_009) / 1_009) ** 6));
  });
  const servers = Array.from({ length: serverCount }, (_, number) => [
    `server-${number}`,
    tools.filter((_, index) => index % serverCount === number),
  ]);
  return { saved: Object.fromEntries(servers) };
}

export const LARGE = largeScene(5_000, 25);

export const NO_CONSENT: Scene = {
  servers: IN_USE.servers,
  settings: { client: 'claude-code', offersUsage: true },
};
