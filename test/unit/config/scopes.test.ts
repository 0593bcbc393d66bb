import assert from 'node:assert/strict';
import { mcpServers, run, World } from './world';

const TRUSTED = '[projects."<root>/project"]\ntrust_level = "trusted"\n';

describe('clients that merge fields', () => {
  const user = '[mcp_servers.s]\ncommand = "run"\nargs = ["a"]\nenv = { A = "1", B = "1" }\n';
  const codex = (project: string, trust = TRUSTED) =>
    new World({
      'home/.codex/config.toml': user + trust,
      'project/.codex/config.toml': `[mcp_servers.s]\n${project}`,
    }).discover('codex');

  it('Codex merges tables and replaces lists', async () => {
    const found = await codex('args = ["b"]\nenv.B = "2"');
    assert.deepEqual(
      [found.rows, found.stdio().args, found.stdio().ownEnv],
      [['s user enabled'], ['b'], { A: '1', B: '2' }],
    );
    assert.deepEqual([found.entry().layers.length, found.entry().trust.userLevel], [2, false]);
    assert.deepEqual((await codex('enabled = false')).rows, ['s user disabled']);
  });

  it("Codex keeps a server the user's own when a project only filters it", async () => {
    const [filtered, plain] = [await codex('disabled_tools = ["x"]'), await codex('', '')];
    assert.deepEqual(
      [filtered.entry().trust.userLevel, filtered.entry().fields.disabled_tools],
      [true, ['x']],
    );
    assert.deepEqual(plain.stdio().args, filtered.stdio().args);
  });

  it('Codex passes over a project that it does not trust', async () => {
    const found = await codex('args = ["b"]', TRUSTED.replace('"trusted"', '"untrusted"'));
    assert.deepEqual([found.rows, found.stdio().args], [['s user enabled', 's workspace disabled'], ['a']]);
    assert.deepEqual(found.settings, ['home/.codex/config.toml']);
  });

  it('OpenCode merges its files and both of its shapes', async () => {
    const local = (command: string) => ({ type: 'local', command: [command] });
    const found = await new World({
      'home/.config/opencode/config.json': {
        mcp: {
          timeout: { startup: 1 },
          servers: { a: local('a'), b: local('nested'), c: local('c') },
          b: local('flat'),
        },
      },
      'project/.opencode/opencode.jsonc': {
        mcp: { a: { enabled: false }, c: { environment: { A: '1' } }, servers: local('named') },
      },
    }).discover('opencode');
    assert.deepEqual(found.rows, [
      'a user disabled',
      'b user disabled',
      'b user enabled',
      'c user enabled',
      'servers workspace enabled',
    ]);
    assert.deepEqual(
      [found.stdio('b').command, found.stdio('c').ownEnv, found.entry('c').trust.userLevel],
      ['flat', { A: '1' }, false],
    );
  });
});

describe('Gemini CLI', () => {
  const extension = (name: string, server: object) => ({
    [`home/.gemini/extensions/${name}/gemini-extension.json`]: { name, ...mcpServers({ [name]: server }) },
  });

  it("lets the system's settings win, and replaces an entry whole", async () => {
    const found = await new World({
      'home/.gemini/settings.json': mcpServers({ s: run('user', { args: ['a'] }) }),
      'project/.gemini/settings.json': mcpServers({ s: run('project') }),
      'system/etc/gemini-cli/settings.json': mcpServers({ s: run('system') }),
    }).discover('gemini-cli');
    assert.deepEqual(
      [found.rows, found.stdio().args],
      [['s managed enabled', 's user shadowed', 's workspace shadowed'], []],
    );
  });

  it('switches servers off in three ways', async () => {
    const found = await new World({
      'home/.gemini/settings.json': {
        ...mcpServers({ a: run(), B: run(), c: run(), d: run() }),
        mcp: { excluded: ['a'], allowed: ['a', 'B', 'd'] },
      },
      'project/.gemini/settings.json': { mcp: { excluded: [] } },
      'home/.gemini/mcp-server-enablement.json': { b: { enabled: false } },
    }).discover('gemini-cli');
    assert.deepEqual(found.rows, ['B user disabled', 'a user disabled', 'c user disabled', 'd user enabled']);
  });

  it("overrides an extension's server field by field", async () => {
    const own = {
      args: ['${extensionPath}${/}x', '${workspacePath}'],
      env: { A: '1' },
      includeTools: ['a', 'b'],
      excludeTools: ['x'],
    };
    const world = new World({
      ...extension('s', run('run', own)),
      'home/.gemini/settings.json': mcpServers({
        s: { env: { B: '2' }, includeTools: ['b', 'c'], excludeTools: ['y'] },
      }),
    });
    const found = await world.discover('gemini-cli');
    assert.deepEqual(found.stdio().args, [world.path('home/.gemini/extensions/s/x'), world.path('project')]);
    const { env, includeTools, excludeTools } = found.entry().fields;
    assert.deepEqual(
      [found.rows, env, includeTools, excludeTools],
      [['s plugin enabled'], { A: '1', B: '2' }, ['b'], ['x', 'y']],
    );
  });

  it('switches extensions by folder, the last rule winning', async () => {
    const overrides = {
      a: ['!<root>/*'],
      b: ['!<root>/*', '<root>/project/'],
      c: ['!<root>/', '!<root>/proj/*'],
    };
    const found = await new World({
      ...extension('a', run()),
      ...extension('b', run()),
      ...extension('c', run()),
      'home/.gemini/extensions/extension-enablement.json': Object.fromEntries(
        Object.entries(overrides).map(([name, overrides]) => [name, { overrides }]),
      ),
    }).discover('gemini-cli');
    assert.deepEqual(
      [found.rows, found.said],
      [['a plugin disabled', 'b plugin enabled', 'c plugin enabled'], ''],
    );
  });
});

describe("Claude Desktop's extensions", () => {
  const data = 'home/.config/Claude';
  const manifest = {
    name: 's',
    user_config: { dirs: { default: ['${HOME}', '${DESKTOP}'] }, key: { required: true, sensitive: true } },
    server: {
      mcp_config: {
        command: 'node',
        args: ['${__dirname}${/}a.js', '${user_config.dirs}', '${other}'],
        env: { KEY: '${user_config.key}' },
        platform_overrides: { linux: { command: 'nodejs' }, win32: { command: 'node.exe' } },
      },
    },
  };
  const installed = (settings: object) =>
    new World({
      [`${data}/Claude Extensions/x/manifest.json`]: manifest,
      [`${data}/Claude Extensions Settings/x.json`]: settings,
    });

  it('fills in options, spreads a list and applies the override for the platform', async () => {
    const world = installed({ isEnabled: true, userConfig: { key: 'k' } });
    const found = await world.discover('claude-desktop');
    const paths = [`${data}/Claude Extensions/x/a.js`, 'home', 'home/Desktop'].map((name) =>
      world.path(name),
    );
    assert.deepEqual([found.stdio().command, found.stdio().args], ['nodejs', [...paths, '${other}']]);
    assert.deepEqual([found.stdio().ownEnv, found.entry().secrets], [{ KEY: 'k' }, [{ password: 'k' }]]);
  });

  it('says why one cannot be started', async () => {
    const cause = async (settings: object) => (await installed(settings).discover('claude-desktop')).cause();
    assert.match(
      await cause({ isEnabled: false, userConfig: { key: 'k' } }),
      /^disabled: The extension is switched off/,
    );
    assert.match(await cause({ isEnabled: true }), /^disabled: .*"key" is set/);
    assert.match(
      await cause({ userConfig: { key: '__encrypted__:abc' } }),
      /^not_weighed: .*"key" encrypted/,
    );
  });
});

describe('Copilot CLI', () => {
  it('takes the nearest file up to the git root, and its list of disabled servers', async () => {
    const found = await new World(
      {
        '.mcp.json': { outside: run() },
        'project/.git': 'gitdir: elsewhere',
        'project/.mcp.json': { s: run('root'), off: run() },
        'project/sub/.mcp.json': { s: run('near') },
        'project/sub/.github/mcp.json': { s: run('github') },
        'home/.copilot/settings.json': { disabledMcpServers: ['off'] },
      },
      { folders: ['project/sub'] },
    ).discover('copilot-cli');
    assert.deepEqual(found.rows, [
      'off workspace disabled',
      's workspace enabled',
      's workspace shadowed',
      's workspace shadowed',
    ]);
    assert.deepEqual([found.stdio().command, found.settings], ['near', ['home/.copilot/settings.json']]);
  });

  it("adds up the user's and the root's lists of servers that are off, and obeys an entry's flag", async () => {
    const off = (name: string) => ({ disabledMcpServers: [name] });
    const found = await new World(
      {
        'project/.git/HEAD': '',
        'project/.mcp.json': {
          a: run(),
          b: run(),
          c: run(),
          d: { ...run(), disabled: true },
          e: run(),
          f: run(),
        },
        'home/.copilot/settings.json': off('a'),
        'project/.github/copilot/settings.json': off('b'),
        'project/.github/copilot/settings.local.json': off('c'),
        'project/sub/.github/copilot/settings.local.json': off('e'),
        'home/.copilot/config.json': off('f'),
      },
      { folders: ['project/sub'] },
    ).discover('copilot-cli');
    assert.deepEqual(
      found.rows.filter((row) => row.endsWith('enabled')),
      ['e workspace enabled', 'f workspace enabled'],
    );
  });
});
