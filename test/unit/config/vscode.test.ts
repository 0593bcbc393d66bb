import assert from 'node:assert/strict';
import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { currentMachine } from '../../../src/core/base/machine';
import { userFoldersAbove } from '../../../src/core/clients/vscode/user-folders';
import { scratchFolder } from '../../support/scratch';
import { mcpServers, readEntry, run, VSCODE_USER, World } from './world';

const FILE = 'project/.vscode/mcp.json';
const servers = (entries: object) => ({ servers: entries });
const withArgs = (...args: string[]) => servers({ s: run('run', { args }) });

describe('VS Code', () => {
  it('expands its variables', async () => {
    const args = [
      '${workspaceFolder}${/}a',
      '${workspaceFolderBasename}',
      '${workspaceFolder:other}',
      '${userHome}',
      '~/x',
      '${HOME}',
    ];
    const world = new World({ [FILE]: withArgs(...args) }, { folders: ['project', 'other'] });
    const [project, other, home] = ['project', 'other', 'home'].map((name) => world.path(name));
    assert.deepEqual((await world.discover('vscode')).stdio().args, [
      `${project}${sep}a`,
      'project',
      other,
      home,
      `${home}/x`,
      '${HOME}',
    ]);
  });

  it('layers the environment, the env file and env, and appends PATH', async () => {
    const env = { B: 2, C: null, PATH: '/own' };
    const world = new World(
      {
        [FILE]: servers({ s: run('run', { env, envFile: '.env', cwd: 'sub' }) }),
        'project/.env': '\ufeffexport A="a b"\r\nB=1 # no\r\n',
      },
      { env: { C: 'c', D: 'd' } },
    );
    const found = await world.discover('vscode');
    const { A, B, C, D, PATH } = found.stdio().env;
    assert.deepEqual({ A, B, C, D, PATH }, { A: 'a b', B: '2', C: undefined, D: 'd', PATH: '/bin:/own' });
    assert.deepEqual(
      [found.stdio().ownEnv, found.stdio().cwd],
      [{ A: 'a b', B: '2', PATH: '/own' }, world.path('project/sub')],
    );
    assert.ok(found.watched.includes('project/.env'));
    assert.match(found.entry().cautions.join(), /\.env/);
  });

  it('does not start a server whose env file is missing', async () => {
    const found = await readEntry('vscode', run('run', { envFile: 'gone.env' }));
    assert.match(found.cause(), /^failed: .*home.gone\.env cannot be read: it does not exist/);
  });

  it('asks for inputs of every type, and uses the answers', async () => {
    const inputs = [
      { id: 'key', type: 'promptString', description: 'Key', password: true, default: 'hidden' },
      { id: 'mode', type: 'pickString', options: ['a', { label: 'Bee', value: 'b' }], default: 'a' },
      { id: 'ask', type: 'command', command: 'x.ask', args: [1] },
    ];
    const world = new World({
      [FILE]: { inputs, ...withArgs('${input:key}', '${input:mode}', '${input:ask}', '${command:x.y}') },
    });
    const { state, place } = (await world.discover('vscode')).entry();
    const declared = [
      { id: 'key', description: 'Key', default: null, type: 'promptString', password: true },
      {
        id: 'mode',
        description: null,
        default: 'a',
        type: 'pickString',
        options: [
          { label: 'a', value: 'a' },
          { label: 'Bee', value: 'b' },
        ],
      },
      { id: 'ask', description: null, default: null, type: 'command', command: 'x.ask', args: [1] },
      { id: 'command:x.y', description: null, default: null, type: 'command', command: 'x.y', args: null },
    ];
    const asked = state.status === 'needs_input' ? state.inputs : [];
    assert.deepEqual(
      asked,
      declared.map((input, index) => ({ ...input, file: place.file, key: asked[index].key })),
    );
    const answered = await world.discover('vscode', {
      inputs: { key: 'k', mode: 'b', ask: '', 'command:x.y': 'c' },
    });
    assert.deepEqual(
      [answered.cause(), answered.stdio().args, answered.entry().secrets],
      ['enabled', ['k', 'b', '', 'c'], [{ password: 'k' }, 'k', 'b', 'c']],
    );
  });

  it('gives the answer to one file’s question to no other file', async () => {
    const asking = (name: string) => ({ servers: { [name]: { command: name, args: ['${input:key}'] } } });
    const files = { 'a/.vscode/mcp.json': asking('a'), 'b/.vscode/mcp.json': asking('b') };
    const world = new World(files, { folders: ['a', 'b'] });
    const { state } = (await world.discover('vscode')).entry('a');
    assert.ok(state.status === 'needs_input');
    const answered = await world.discover('vscode', { inputs: { [state.inputs[0].key]: 'for-a' } });
    assert.deepEqual(
      [answered.stdio('a').args, answered.entry('b').state.status],
      [['for-a'], 'needs_input'],
    );
  });

  it('leaves to the editor what only it knows', async () => {
    const world = new World({ [FILE]: withArgs('${config:a.b}') });
    const outside = await world.discover('vscode');
    assert.match(outside.cause(), /^not_weighed: Only a running VS Code knows \$\{config:a.b\}/);
    assert.deepEqual(outside.editorVariables, ['config:a.b']);
    const inEditor = (value: string | null) =>
      world.discover('vscode', { editor: { variables: { 'config:a.b': value } } });
    assert.deepEqual((await inEditor('v')).stdio().args, ['v']);
    assert.match((await inEditor(null)).cause(), /^failed: \$\{config:a.b\} has no value/);
  });

  it('learns all of the variables that an entry needs from the editor at once', async () => {
    const found = await new World({ [FILE]: withArgs('${config:a}', '${file}', '${execPath}') }).discover(
      'vscode',
    );
    assert.deepEqual(found.editorVariables, ['config:a', 'file', 'execPath']);
  });

  it('expands nothing in .mcp.json, and takes only the basic fields', async () => {
    const found = await new World({
      'project/.mcp.json': { s: run('run', { args: ['${userHome}'], cwd: 'x', envFile: 'gone' }) },
    }).discover('vscode');
    assert.deepEqual([found.stdio().args, found.stdio().explicitCwd], [['${userHome}'], false]);
  });

  it('ranks folders, the workspace file and the user, ignoring the case of names', async () => {
    const world = new World(
      {
        [FILE]: servers({ DB: run('first') }),
        'other/.vscode/mcp.json': servers({ db: run('second'), o: run() }),
        'w.code-workspace': { settings: { mcp: servers({ db: run('file'), w: run('file') }) } },
        [`${VSCODE_USER}/mcp.json`]: servers({ w: run('user') }),
      },
      { folders: ['project', 'other'] },
    );
    const running = async (settings: Record<string, string>) => {
      const { entries } = await world.discover('vscode', {
        editor: { workspaceFile: '<root>/w.code-workspace', settings },
      });
      return entries
        .flatMap(({ name, state, fields }) => (state.status === 'enabled' ? `${name}=${fields.command}` : []))
        .sort();
    };
    assert.deepEqual(await running({}), ['DB=first', 'o=run', 'w=file']);
    assert.deepEqual(await running({ chat: { mcp: { collisionBehavior: 'suffix' } } }), [
      'DB=first',
      'db=file',
      'db=second',
      'o=run',
      'w=file',
    ]);
    assert.equal((await world.discover('vscode')).stdio('o').cwd, world.path('other'));
  });

  it("reads the folder's profile, unless that shares the default servers", async () => {
    const world = new World({
      [`${VSCODE_USER}/mcp.json`]: servers({ usual: run() }),
      [`${VSCODE_USER}/profiles/-1a/mcp.json`]: servers({ own: run() }),
    });
    const withFlags = async (useDefaultFlags: object) => {
      const workspaces = { [pathToFileURL(world.path('project')).href]: '-1a' };
      const record = {
        userDataProfiles: [{ location: '-1a', useDefaultFlags }],
        profileAssociations: { workspaces },
      };
      world.write({ [`${VSCODE_USER}/globalStorage/storage.json`]: record });
      return (await world.discover('vscode')).rows;
    };
    assert.deepEqual(await withFlags({}), ['own user enabled']);
    assert.deepEqual(await withFlags({ mcp: true }), ['usual user enabled']);
    const inEditor = await world.discover('vscode', {
      editor: { profileFolder: `<root>/${VSCODE_USER}/profiles/-1a` },
    });
    assert.deepEqual(inEditor.rows, ['own user enabled']);
  });

  it('reads .mcp.json, and expands its variables, as each release does', async () => {
    const world = new World({ 'project/.mcp.json': mcpServers({ s: run('${A:-b}') }) }, { env: { A: 'a' } });
    const readBy = async (version: string) => {
      const { entries, problems } = await world.discover('vscode', { editor: { version } });
      return [...entries.map(({ launch }) => launch.command), problems.length];
    };
    assert.deepEqual(await Promise.all(['1.114.0', '1.128.1', '1.148.0-insider'].map(readBy)), [
      [0],
      ['${A:-b}', 1],
      ['a', 0],
    ]);
  });

  it('counts a shared file in the editor only for clients that are installed', async () => {
    const world = new World(
      { 'project/.mcp.json': mcpServers({ s: run() }) },
      { editor: { client: 'cursor' } },
    );
    const readers = async () => (await world.discover()).entries.map(({ client }) => client);
    assert.deepEqual(await readers(), ['claude-code']);
    world.write({ 'home/.copilot/config.json': {}, [`${VSCODE_USER}/settings.json`]: {} });
    assert.deepEqual(await readers(), ['vscode', 'claude-code', 'copilot-cli']);
  });

  it("takes Copilot CLI's servers by default, from a moved home too", async () => {
    const files = { [`${VSCODE_USER}/settings.json`]: {}, 'moved/mcp-config.json': mcpServers({ s: run() }) };
    const world = new World(files, { env: { COPILOT_HOME: '<root>/moved' } });
    assert.deepEqual((await world.discover('vscode')).rows, ['s user enabled']);
    assert.deepEqual((await world.discover('vscode', { editor: { version: '1.114.0' } })).rows, []);
  });

  it('follows the old off switch, and the setting that allows only the registry', async () => {
    const world = new World({ [FILE]: servers({ own: run(), listed: run('other', { gallery: true }) }) });
    const rows = async (mcp: object) =>
      (await world.discover('vscode', { editor: { settings: { chat: { mcp } } } })).rows;
    assert.deepEqual(await rows({ enabled: false }), ['listed workspace disabled', 'own workspace disabled']);
    assert.deepEqual(await rows({ access: 'registry' }), [
      'listed workspace enabled',
      'own workspace disabled',
    ]);
  });

  it('finds the servers of plugins, installed or named in a setting', async () => {
    const world = new World({
      [`${VSCODE_USER}/settings.json`]: { 'chat.pluginLocations': { '~/named': true, '~/off': false } },
      'home/named/.plugin/plugin.json': mcpServers({ named: run('${PLUGIN_ROOT}/run') }),
      'home/off/.mcp.json': mcpServers({ off: run() }),
      'installed/.claude-plugin/plugin.json': {},
      'installed/.mcp.json': mcpServers({ installed: run('${CLAUDE_PLUGIN_ROOT}/run') }),
    });
    const installed = [
      { pluginUri: pathToFileURL(world.path('installed')).href },
      { pluginUri: 'vscode-remote://x/y' },
    ];
    world.write({ 'home/.vscode/agent-plugins/installed.json': { installed } });
    const found = await world.discover('vscode');
    assert.deepEqual(found.rows, ['installed plugin enabled', 'named plugin enabled']);
    assert.deepEqual(
      ['installed', 'named'].map((name) => found.stdio(name).command),
      [`${world.path('installed')}/run`, `${world.path('home/named')}/run`],
    );
  });

  it("follows the user's settings: old servers, imports and policy", async () => {
    const world = new World({
      'home/.cursor/mcp.json': mcpServers({ a: run('a'), b: { url: 'http://127.0.0.1:1/b' } }),
    });
    const rows = async (settings: object) => {
      world.write({
        [`${VSCODE_USER}/settings.json`]: {
          'chat.mcp.discovery.enabled': { 'cursor-global': true },
          ...settings,
        },
      });
      return (await world.discover('vscode')).rows.join(', ').replaceAll(' user', '');
    };
    assert.equal(
      await rows({ 'chat.mcp.discovery.enabled': {}, mcp: servers({ old: run() }) }),
      'old enabled',
    );
    assert.equal(await rows({}), 'a enabled, b enabled');
    assert.equal(await rows({ 'chat.mcp.access': 'none' }), 'a disabled, b disabled');
    assert.equal(
      await rows({ 'chat.mcp.deniedServers': [{ serverUrl: 'http://*:1/*' }] }),
      'a enabled, b disabled',
    );
    assert.equal(
      await rows({ 'chat.mcp.allowedServers': [{ serverCommand: ['a'] }] }),
      'a enabled, b disabled',
    );
    assert.equal(await rows({ 'chat.mcp.allowedServers': [{ serverName: 'b' }] }), 'a disabled, b enabled');
  });
});

describe('The active profile', () => {
  const userFolder = scratchFolder({
    'globalStorage/storage.json': {
      userDataProfiles: [{ location: 'work' }, { location: 'plain', useDefaultFlags: { mcp: true } }],
      profileAssociations: { workspaces: { 'file:///w': 'work', 'file:///p': 'plain' } },
    },
  });
  const cases = [
    ['the workspace’s own', '', 'file:///w', 'work'],
    ['the one that holds the extension’s storage', 'profiles/work', null, 'work'],
    ['the default where a profile shares its servers', '', 'file:///p', null],
    ['the default for any other workspace', '', 'file:///other', null],
  ] as const;
  for (const [title, owner, workspace, profile] of cases) {
    it(`is ${title}`, () => {
      const globalStorage = join(userFolder, owner, 'globalStorage', 'id');
      const found = userFoldersAbove(
        { globalStorage, workspaceStorage: null, workspaceUri: workspace },
        currentMachine(),
      );
      assert.deepEqual(
        [found.userFolder, found.profileFolder],
        [userFolder, profile && join(userFolder, 'profiles', profile)],
      );
    });
  }
});
