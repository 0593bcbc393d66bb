import assert from 'node:assert/strict';
import { sep } from 'node:path';
import { mcpServers, run, World } from './world';

describe("Claude Code's scopes", () => {
  const files = {
    'project/.git/HEAD': '',
    'home/.claude.json': {
      ...mcpServers({ a: run('user'), b: run('user'), c: run('user') }),
      projects: { '<root>/project': { ...mcpServers({ a: run('local') }), disabledMcpServers: ['c'] } },
    },
    '.mcp.json': mcpServers({ b: run('far'), d: run('far') }),
    'project/sub/.mcp.json': mcpServers({ a: run('near'), b: run('near') }),
  };
  const running = async (more = {}) => {
    const { entries } = await new World({ ...files, ...more }, { folders: ['project/sub'] }).discover(
      'claude-code',
    );
    return entries
      .flatMap(({ name, state, fields }) => (state.status === 'enabled' ? `${name}=${fields.command}` : []))
      .sort();
  };

  it("ranks local, project and user, keyed by the repository's root", async () => {
    assert.deepEqual(await running(), ['a=local', 'b=near', 'd=far']);
  });

  it('lets a declined project server give way to the user-level one', async () => {
    const settings = { disabledMcpjsonServers: ['b', 'd'], enableAllProjectMcpServers: true };
    assert.deepEqual(await running({ 'project/sub/.claude/settings.local.json': settings }), [
      'a=local',
      'b=user',
    ]);
  });

  it('loads only the managed file when there is one, and applies policy', async () => {
    assert.deepEqual(
      await running({ 'system/etc/claude-code/managed-mcp.json': mcpServers({ m: run('it') }) }),
      ['m=it'],
    );
    const policy = {
      deniedMcpServers: [{ serverName: 'a' }],
      allowedMcpServers: [{ serverName: 'a' }, { serverName: 'd' }],
    };
    assert.deepEqual(await running({ 'system/etc/claude-code/managed-settings.json': policy }), ['d=far']);
  });

  it("expands from the settings' env, and passes on only the user's", async () => {
    const world = new World(
      {
        'home/.claude.json': mcpServers({ a: run('${A}'), b: run('${B}'), n: run('run', { args: [8080] }) }),
        'home/.claude/settings.json': { env: { A: 'user' } },
        'project/.claude/settings.json': { env: { B: 'project' } },
      },
      { env: { A: 'shell' } },
    );
    for (const found of [await world.discover('claude-code'), await world.named(['home/.claude.json'])]) {
      const [a, b] = [found.stdio('a'), found.stdio('b')];
      assert.deepEqual([a.command, b.command, a.env.A, a.env.B], ['user', 'project', 'user', undefined]);
      assert.deepEqual([found.entry('a').trust.userLevel, found.entry('b').trust.userLevel], [true, false]);
      assert.match(found.cause('n'), /^failed: Every value in "args" must be a string/);
    }
  });

  it('lists its settings files, lowest priority first', async () => {
    const paths = [
      'home/.claude/settings.json',
      'project/.claude/settings.json',
      'project/.claude/settings.local.json',
      'system/etc/claude-code/managed-settings.json',
    ];
    const found = await new World(Object.fromEntries(paths.map((path) => [path, {}]))).discover(
      'claude-code',
    );
    assert.deepEqual(found.settings, paths);
  });

  it('reads plugins, and drops one that repeats another server', async () => {
    const install = (name: string, more = {}) => [{ installPath: `<root>/home/${name}`, ...more }];
    const world = new World({
      'home/.claude.json': mcpServers({ own: run('twin') }),
      'home/.claude/plugins/installed_plugins.json': {
        version: 2,
        plugins: {
          'p@m': install('p'),
          'off@m': install('off'),
          'q@m': install('q'),
          'far@m': install('far', { projectPath: '<root>/elsewhere' }),
        },
      },
      'home/.claude/settings.json': {
        enabledPlugins: { 'p@m': true, 'far@m': true },
        pluginConfigs: { 'p@m': { options: { k: 'v' } } },
      },
      'project/.claude/settings.json': { enabledPlugins: { 'q@m': true } },
      'home/p/.mcp.json': {
        a: run('${CLAUDE_PLUGIN_ROOT}/a', { args: ['${user_config.k}'] }),
        twin: run('twin'),
      },
      'home/p/.claude-plugin/plugin.json': { mcpServers: ['./more.json', { c: run('${user_config.none}') }] },
      'home/p/more.json': mcpServers({ b: run('b') }),
      'home/q/.claude-plugin/plugin.json': mcpServers({ s: run('q') }),
      'home/off/.mcp.json': { s: run('off') },
      'home/far/.mcp.json': { s: run('far') },
    });
    const found = await world.discover('claude-code');
    assert.deepEqual(found.rows, [
      'own user enabled',
      'plugin:off:s plugin disabled',
      'plugin:p:a plugin enabled',
      'plugin:p:b plugin enabled',
      'plugin:p:c plugin not_weighed',
      'plugin:p:twin plugin shadowed',
      'plugin:q:s plugin enabled',
    ]);
    const { command, args } = found.stdio('plugin:p:a');
    assert.deepEqual([command.replaceAll('/', sep), args], [world.path('home/p/a'), ['v']]);
    assert.deepEqual(
      ['plugin:p:a', 'plugin:q:s'].map((name) => found.entry(name).trust.userLevel),
      [true, false],
    );
  });
});
