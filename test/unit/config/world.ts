import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readNamedConfigs } from '../../../src/core/inventory/named-configs';
import { CLIENTS, clientById } from '../../../src/core/clients/registry';
import { discover } from '../../../src/core/config/discover';
import type { ConfigContext, Discovery, EditorContext } from '../../../src/core/config/entry';
import type { Machine } from '../../../src/core/base/machine';
import { scratchFolder, writeFiles } from '../../support/scratch';

export const VSCODE_USER = 'home/.config/Code/User';

export interface Options {
  platform?: Machine['platform'];
  env?: Record<string, string>;
  /** Below the root. `project` unless given. */
  folders?: string[];
  inputs?: Record<string, string>;
  editor?: Partial<EditorContext>;
}

/** A machine in a scratch folder, with `home`, `project` and `system`. `<root>` in any text stands for it. */
export class World {
  readonly root = scratchFolder();

  constructor(
    files: Record<string, unknown>,
    private readonly options: Options = {},
  ) {
    for (const folder of ['home', 'project']) mkdirSync(this.path(folder));
    this.write(files);
  }

  path(name: string) {
    return join(this.root, name);
  }

  write(files: Record<string, unknown>) {
    for (const [name, content] of Object.entries(files)) {
      writeFiles(this.root, { [name]: content instanceof Uint8Array ? content : this.rooted(content) });
    }
  }

  context(overrides: Options = {}): ConfigContext {
    const options = this.rooted({ ...this.options, ...overrides });
    const { platform = 'linux', env, folders = ['project'], inputs = {}, editor } = options;
    const usualEditor = {
      client: 'vscode',
      version: '1.148.0',
      stateFolders: { profile: this.path(VSCODE_USER), workspace: null },
      servers: [],
      profileFolder: null,
      workspaceFile: null,
      variables: {},
      settings: {},
    };
    return {
      machine: {
        platform,
        home: this.path('home'),
        env: { PATH: '/bin', MCP_TARE_SYSTEM_ROOT: this.path('system'), ...env },
      },
      folders: folders.map((name) => ({ name, path: this.path(name) })),
      inputs,
      editor: editor ? { ...usualEditor, userFolder: this.path(VSCODE_USER), ...editor } : null,
    };
  }

  /** What one client finds, or all of them. */
  async discover(client?: string, overrides?: Options) {
    return this.view(await discover(this.context(overrides), client ? [clientById(client)!] : CLIENTS));
  }

  async named(files: string[], client?: string, overrides?: Options) {
    const paths = files.map((file) => this.path(file));
    return this.view(
      await readNamedConfigs(paths, this.context(overrides), clientById(client ?? '') ?? null),
    );
  }

  private view(discovery: Discovery) {
    const entries = discovery.setups.flatMap((setup) => setup.entries);
    const short = (path: string) => relative(this.root, path).replaceAll('\\', '/');
    const entry = (name = 's') =>
      entries.find((item) => item.name === name) ?? assert.fail(`No entry "${name}"`);
    return {
      ...discovery,
      entries,
      entry,
      /** `name scope status`, sorted. */
      rows: entries.map(({ name, scope, state }) => `${name} ${scope} ${state.status}`).sort(),
      /** `severity file:line message` */
      said: discovery.problems.map((p) => `${p.severity} ${short(p.file)}:${p.line} ${p.message}`).join('\n'),
      settings: discovery.setups.flatMap((setup) => setup.settings.map(({ path }) => short(path))),
      watched: discovery.watch.files.map(short),
      cause(name?: string) {
        const { state } = entry(name);
        return 'problem' in state ? `${state.status}: ${state.problem.message}` : state.status;
      },
      stdio(name?: string) {
        const { launch, state } = entry(name);
        return launch?.transport === 'stdio' ? launch : assert.fail(`Not stdio: ${JSON.stringify(state)}`);
      },
      remote(name?: string) {
        const { launch, state } = entry(name);
        return launch && launch.transport !== 'stdio'
          ? launch
          : assert.fail(`Not remote: ${JSON.stringify(state)}`);
      },
    };
  }

  private rooted<T>(value: T): T {
    const root = this.root.replaceAll('\\', '/');
    return JSON.parse(JSON.stringify(value).replaceAll('<root>', root));
  }
}

export const run = (command = 'run', more = {}) => ({ command, ...more });
export const mcpServers = (servers: Record<string, unknown>) => ({ mcpServers: servers });

/** A user-level file of each client that holds `server` under the name `s`. */
export function userConfig(client: string, server: unknown): Record<string, unknown> {
  const usual = mcpServers({ s: server });
  const files: Record<string, Record<string, unknown>> = {
    vscode: { [`${VSCODE_USER}/mcp.json`]: { servers: { s: server } } },
    'claude-code': { 'home/.claude.json': usual },
    'claude-desktop': { 'home/.config/Claude/claude_desktop_config.json': usual },
    cursor: { 'home/.cursor/mcp.json': usual },
    windsurf: { 'home/.config/devin/mcp_config.json': usual },
    'gemini-cli': { 'home/.gemini/settings.json': usual },
    codex: { 'home/.codex/config.toml': `[mcp_servers]\ns = ${inlineToml(server)}\n` },
    zed: { 'home/.config/zed/settings.json': { context_servers: { s: server } } },
    opencode: { 'home/.config/opencode/opencode.json': { mcp: { s: server } } },
    'copilot-cli': { 'home/.copilot/mcp-config.json': usual },
    cline: { 'home/.cline/data/settings/cline_mcp_settings.json': usual },
    roo: { [`${VSCODE_USER}/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json`]: usual },
    kiro: { 'home/.kiro/settings/mcp.json': usual },
    continue: { 'home/.continue/config.yaml': { mcpServers: [{ name: 's', ...(server as object) }] } },
    workbuddy: { 'home/.workbuddy/mcp.json': usual },
  };
  return files[client]!;
}

/** What `client` makes of one entry in the user's file. */
export function readEntry(client: string, server: unknown, options?: Options, files = {}) {
  return new World({ ...userConfig(client, server), ...files }, options).discover(client);
}

export function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? false);
  const pairs = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)} = ${inlineToml(item)}`);
  return `{ ${pairs.join(', ')} }`;
}
