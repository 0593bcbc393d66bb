import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { readEntry, run, userConfig, World } from './world';

const url = 'http://127.0.0.1:1/mcp';
const local = (client: string, env: object) =>
  client === 'opencode' ? { type: 'local', command: ['run'], environment: env } : run('run', { env });

describe('how clients read an entry', () => {
  // prettier-ignore
  const CLIENTS: Record<string, [bareUrl: string, inherits: string, cwd: string, set: string, unset: string]> = {
    vscode:           ['http+sse',    'PLAIN A_TOKEN', 'home',    '${env:SET}',         ''],
    'claude-code':    ['failed',      'PLAIN A_TOKEN', 'project', '${SET}',             '${UNSET}'],
    'claude-desktop': ['not_weighed', '',              'home',    'yes',                'yes'],
    cursor:           ['http+sse',    'PLAIN A_TOKEN', 'project', '${env:SET}',         ''],
    windsurf:         ['http+sse',    'PLAIN A_TOKEN', 'project', '${env:SET}',         ''],
    'gemini-cli':     ['http+sse',    'PLAIN',         'project', '$SET',               ''],
    codex:            ['http',        '',              'project', 'yes',                'yes'],
    zed:              ['http',        'PLAIN A_TOKEN', 'project', 'yes',                'yes'],
    opencode:         ['failed',      'PLAIN A_TOKEN', 'project', '{env:SET}',          ''],
    'copilot-cli':    ['failed',      '',              'project', '$SET',               '$UNSET'],
    cline:            ['sse',         'PLAIN A_TOKEN', 'home',    '${env:SET}',         '${env:UNSET}'],
    roo:              ['failed',      '',              'project', '${env:SET}',         '${env:UNSET}'],
    kiro:             ['http+sse',    '',              'project', '${SET}',             '${UNSET}'],
    continue:         ['http+sse',    '',              'project', '${{ secrets.SET }}', '${{ secrets.UNSET }}'],
    workbuddy:        ['http+sse',    '',              'home',    'yes',                'yes'],
  };
  for (const [client, [bareUrl, inherits, cwd, set, unset]] of Object.entries(CLIENTS)) {
    it(`${client}: a bare URL, the environment, the working folder and variables`, async () => {
      const { launch, state } = (await readEntry(client, { url })).entry();
      const transport = launch && 'url' in launch && launch.transport + (launch.sseFallback ? '+sse' : '');
      assert.equal(transport ?? state.status, bareUrl);

      const env = { PLAIN: '1', A_TOKEN: '2', SET: 'yes' };
      const child = (
        await readEntry(client, local(client, { A: set, B: set.replace('SET', 'UNSET') }), { env })
      ).stdio();
      assert.deepEqual(child.ownEnv, { A: 'yes', B: unset });
      assert.equal(['PLAIN', 'A_TOKEN'].filter((name) => name in child.env).join(' '), inherits);
      assert.deepEqual(
        [child.env.PATH, child.env.A, basename(child.cwd), child.explicitCwd],
        ['/bin', 'yes', cwd, false],
      );
    });
  }

  const transports: [string, object, string][] = [
    ['vscode', { type: 'sse', url }, 'http'],
    ['vscode', { type: 'sse', url, command: 'run' }, 'stdio'],
    ['vscode', { url: 'unix:///tmp/a.sock' }, 'not_weighed'],
    ['claude-code', { type: 'streamable-http', url }, 'http'],
    ['claude-code', { type: 'sse', url }, 'sse'],
    ['claude-code', { type: 'ws', url }, 'not_weighed'],
    ['claude-code', { type: 'constructor', url }, 'failed'],
    ['windsurf', { serverUrl: url, transport: 'sse' }, 'sse'],
    ['gemini-cli', { httpUrl: url, url, type: 'sse', command: 'run' }, 'http'],
    ['gemini-cli', { url, type: 'sse', command: 'run' }, 'sse'],
    ['gemini-cli', { url, authProviderType: 'google_credentials' }, 'not_weighed'],
    ['codex', { url, command: 'run' }, 'failed'],
    ['codex', { url, args: [] }, 'failed'],
    ['codex', { url, bearer_token: 'x' }, 'failed'],
    ['zed', { source: 'custom', command: { path: 'run', args: [] } }, 'stdio'],
    ['zed', { settings: {} }, 'not_weighed'],
    ['opencode', { type: 'remote', url }, 'http'],
    ['opencode', { type: 'local', command: 'run' }, 'failed'],
    ['copilot-cli', { type: 'local', command: 'run' }, 'stdio'],
    ['cline', { transport: { type: 'streamableHttp', url } }, 'http'],
    ['roo', { type: 'streamable-http', url }, 'http'],
    ['continue', { uses: 'someone/block' }, 'not_weighed'],
    ['cursor', { url: 'file:///etc/hosts' }, 'failed'],
  ];
  for (const [client, server, expected] of transports) {
    it(`${client}: ${JSON.stringify(server)} is ${expected}`, async () => {
      const { launch, state } = (await readEntry(client, server)).entry();
      assert.equal(launch?.transport ?? state.status, expected);
    });
  }

  it('honours the off switch of each client that has one, and of no other', async () => {
    const off = async (field: object) => {
      const files = Object.keys(CLIENTS).map((client) =>
        userConfig(client, { ...local(client, {}), ...field }),
      );
      const { entries } = await new World(Object.assign({}, ...files)).discover();
      return entries
        .filter(({ state }) => state.status === 'disabled')
        .map(({ client }) => client)
        .join(' ');
    };
    assert.equal(
      await off({ disabled: true }),
      'cursor windsurf opencode copilot-cli cline roo kiro workbuddy',
    );
    assert.equal(await off({ enabled: false }), 'codex zed opencode');
  });

  it('takes a default only for a variable that is not set, and expands no value twice', async () => {
    const args = ['${NONE:-a b}', '${EMPTY:-x}', '$SET', '${SET}'];
    const found = await readEntry('claude-code', run('run', { args, cwd: '/x' }), {
      env: { EMPTY: '', SET: '${EMPTY}$&' },
    });
    assert.deepEqual(found.stdio().args, ['a b', '', '$SET', '${EMPTY}$&']);
    assert.deepEqual(
      [found.stdio().explicitCwd, found.stdio().env.CLAUDE_PROJECT_DIR],
      [false, found.stdio().cwd],
    );
  });

  it("narrows Claude Code's environment on request", async () => {
    const found = await readEntry('claude-code', run(), {
      env: { CLAUDE_CODE_MCP_ALLOWLIST_ENV: '1', PLAIN: '1' },
    });
    assert.deepEqual(Object.keys(found.stdio().env), ['PATH', 'CLAUDE_PROJECT_DIR']);
  });

  it("follows Gemini's second pass and its ban on loader variables", async () => {
    const server = run('run', { args: ['$NOT_SET', '%SET%'], env: { A: '%SET%', NODE_OPTIONS: '-r x' } });
    const env = { SET: 'yes', DB: 'postgres://me:pw@db/x' };
    const child = (await readEntry('gemini-cli', server, { env, platform: 'win32' })).stdio();
    assert.deepEqual(
      [child.args, child.ownEnv, child.env.DB],
      [['$NOT_SET', '%SET%'], { A: 'yes' }, undefined],
    );
    assert.equal((await readEntry('gemini-cli', server, { env })).stdio().ownEnv.A, '%SET%');
  });

  it("builds Codex's headers and forwarded variables", async () => {
    const env = { BEARER: 'b', H: 'h', BLANK: ' ' };
    const server = {
      url,
      bearer_token_env_var: 'BEARER',
      http_headers: { A: '${H}' },
      env_http_headers: { B: 'H', C: 'BLANK', D: 'NONE' },
    };
    assert.deepEqual((await readEntry('codex', server, { env })).remote().headers, {
      A: '${H}',
      B: 'h',
      Authorization: 'Bearer b',
    });
    assert.match((await readEntry('codex', server)).cause(), /^failed: The variable BEARER is not set/);
    const env_vars = ['H', 'NONE', { name: 'BEARER', source: 'remote' }, { name: 'BLANK' }];
    assert.deepEqual((await readEntry('codex', run('run', { env_vars }), { env })).stdio().ownEnv, {
      H: 'h',
      BLANK: ' ',
    });
  });

  it('reads the files that OpenCode and Windsurf name, as secrets', async () => {
    const files = { 'home/key': ' from-home\n', 'home/.config/opencode/key': 'beside\r\n' };
    const found = await readEntry(
      'opencode',
      { type: 'local', command: ['run', '{file:~/key}', '{file:key}'] },
      {},
      files,
    );
    assert.deepEqual(
      [found.stdio().args, found.entry().secrets],
      [
        ['from-home', 'beside'],
        ['from-home', 'beside'],
      ],
    );
    assert.ok(found.watched.includes('home/key'));
    const missing = await readEntry('windsurf', run('run', { args: ['${file:~/key}'] }));
    assert.match(missing.cause(), /^failed: .*home.key cannot be read: it does not exist/);
  });

  it("finds Continue's secrets in env files, and sends its key", async () => {
    const server = { url, apiKey: '${{ secrets.K }}', requestOptions: { headers: { A: 'a' } } };
    const found = await readEntry(
      'continue',
      server,
      {},
      { 'home/.continue/.env': 'K=own', 'project/.env/pyvenv.cfg': '' },
    );
    assert.deepEqual(
      [found.remote().headers, found.entry().secrets],
      [{ Authorization: 'Bearer own', A: 'a' }, ['own']],
    );
  });

  it("keeps a project's env file out of an entry that takes nothing from it", async () => {
    const server = run('run', { env: { K: '${{ secrets.K }}' } });
    const files = { 'home/.continue/.env': 'K=own', 'project/.env': 'OTHER=1' };
    assert.equal((await readEntry('continue', server, {}, files)).entry().trust.userLevel, true);
  });

  it("fills Gemini CLI's unset variables from the nearest env file alone", async () => {
    const server = run('run', { args: ['$A', '${B}', '${C:-none}'] });
    const own = { 'home/.gemini/.env': 'A=own\nB=own\nC=own', 'home/.env': 'A=outer' };
    const atHome = await readEntry('gemini-cli', server, { env: { B: 'set' } }, own);
    assert.deepEqual(
      [atHome.stdio().args, atHome.said, atHome.entry().trust.userLevel],
      [['own', 'set', 'own'], '', true],
    );
    const inProject = await readEntry('gemini-cli', server, {}, { ...own, 'project/.env': 'A=a\nB=b' });
    assert.deepEqual(
      [inProject.stdio().args, inProject.entry().trust.userLevel],
      [['a', 'b', 'none'], false],
    );
  });

  it('ignores the case of variable names on Windows only', async () => {
    const server = run('run', { args: ['${env:name}'], env: { name: 'own' } });
    const windows = (await readEntry('cursor', server, { env: { NAME: 'x' }, platform: 'win32' })).stdio();
    assert.deepEqual([windows.args, windows.env.name, windows.env.NAME], [['x'], 'own', undefined]);
    assert.deepEqual((await readEntry('cursor', server, { env: { NAME: 'x' } })).stdio().args, ['']);
  });

  it('cautions about a headers helper and a sandbox', async () => {
    const headersHelper = 'get-headers --token pin | tee ${DB_PASS}';
    const env = { DB_PASS: 'under-the-oak' };
    const helped = await readEntry('claude-code', { type: 'http', url, headersHelper }, { env });
    assert.equal(helped.remote().headersHelper?.command, 'get-headers --token pin | tee under-the-oak');
    assert.deepEqual(helped.entry().cautions, [
      'Runs its "headersHelper": get-headers --token *** | tee ${DB_PASS}',
    ]);
    assert.match(
      (await readEntry('vscode', run('run', { sandboxEnabled: true }))).entry().cautions.join(),
      /sandbox/,
    );
  });
});
