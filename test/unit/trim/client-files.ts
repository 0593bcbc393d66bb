export interface Launch {
  command: string;
  args: string[];
}

type Servers = [name: string, launch: Launch][];

const quote = (text: string) => JSON.stringify(text).replaceAll('\u007f', '\\u007f');

function jsonOf(key: string, servers: Servers, entryOf: (launch: Launch) => object, comment = '') {
  const entries = Object.fromEntries(servers.map(([name, launch]) => [name, entryOf(launch)]));
  return `${comment}${JSON.stringify({ [key]: entries }, null, '\t')}\n`;
}

const plain = (servers: Servers) => jsonOf('mcpServers', servers, (launch) => launch);

/** For each client with a filter in a file: where its servers are, and that file as the client documents it. */
export const CLIENT_FILES: Record<string, [file: string, text: (servers: Servers) => string]> = {
  'claude-code': ['home/.claude.json', plain],
  codex: [
    'home/.codex/config.toml',
    (servers) =>
      servers
        .map(
          ([name, { command, args }]) =>
            `# mine\n[mcp_servers.${quote(name)}]\ncommand = ${quote(command)}\nargs = [${args.map(quote).join(', ')}] # why\n`,
        )
        .join('\n'),
  ],
  'gemini-cli': ['home/.gemini/settings.json', (servers) => `// mine\n${plain(servers)}`],
  opencode: [
    'home/.config/opencode/opencode.jsonc',
    (servers) =>
      jsonOf(
        'mcp',
        servers,
        ({ command, args }) => ({ type: 'local', command: [command, ...args] }),
        '// mine\n',
      ),
  ],
  'copilot-cli': [
    'home/.copilot/mcp-config.json',
    (servers) => jsonOf('mcpServers', servers, (launch) => ({ type: 'local', tools: ['*'], ...launch })),
  ],
  zed: [
    'home/.config/zed/settings.json',
    (servers) => jsonOf('context_servers', servers, (launch) => launch, '// mine\n'),
  ],
  roo: [
    'project/.roo/mcp.json',
    (servers) => jsonOf('mcpServers', servers, (launch) => ({ ...launch, disabledTools: [] })),
  ],
  kiro: ['home/.kiro/settings/mcp.json', plain],
  windsurf: ['home/.codeium/windsurf/mcp_config.json', plain],
  cline: ['home/.cline/data/settings/cline_mcp_settings.json', plain],
  continue: [
    'home/.continue/config.yaml',
    (servers) =>
      `name: Mine\nversion: 1.0.0\nmcpServers:\n${servers
        .map(
          ([name, { command, args }]) =>
            `  # mine\n  - name: ${quote(name)}\n    command: ${quote(command)}\n    args: [${args.map(quote).join(', ')}] # why\n`,
        )
        .join('')}`,
  ],
};

export const CLAUDE_SETTINGS = 'project/.claude/settings.local.json';

/** For each client that keeps its filter apart from its servers: that file, before it has any rule. */
export const FILTER_FILES: Record<string, [file: string, text: string]> = {
  'claude-code': [CLAUDE_SETTINGS, '{\n  "model": "x"\n}\n'],
  cline: ['home/.cline/data/settings/global-settings.json', '{\n  "telemetryOptOut": true\n}\n'],
  continue: ['home/.continue/permissions.yaml', '# mine\nallow:\n  - Read\n\n# never\nexclude: []\n'],
};
