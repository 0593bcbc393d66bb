import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { mcpServers, type Options, readEntry, run, userConfig, World } from './world';

const url = 'http://127.0.0.1:1/mcp';

/** How a user-level entry starts before it is approved for the project. */
function startOf({ trust: { userLevel, apart } }) {
  if (!userLevel) return 'not at all';
  const program = apart.launch.transport === 'stdio' ? apart.launch : apart.launch.headersHelper;
  return program?.inEmptyFolder ? 'in an empty folder' : 'as usual';
}

describe('who decides what runs', () => {
  const files = { 'project/.env': 'K=1', 'project/sub/.keep': '', 'home/.env': 'K=1' };
  const inRepository = { 'project/.git/HEAD': '' };
  const args = (...words: string[]) => run('node', { args: words });
  const inSubfolder = { folders: ['project/sub'] };
  const cases: Record<
    string,
    [what: string, client: string, server: object, options?: Options, more?: object][]
  > = {
    'as usual': [
      ['starts in the home folder', 'vscode', run()],
      ['is remote', 'claude-code', { type: 'http', url }],
      ["takes the user's env file", 'vscode', run('run', { envFile: '~/.env' })],
      ['has a folder of its own', 'cursor', run('run', { cwd: '<root>/project-two' })],
      ['has no project to start in', 'claude-code', run(), { folders: [] }],
      ['starts in a home folder that is open', 'claude-code', run(), { folders: ['home'] }],
    ],
    'in an empty folder': [
      ['starts in the project by default', 'claude-code', args('.')],
      ['starts in the project by choice', 'vscode', run('run', { cwd: '../project' })],
      ['starts beside the project', 'cursor', run('run', { cwd: '..' })],
      [
        'starts in the repository above',
        'vscode',
        run('run', { cwd: '../project' }),
        inSubfolder,
        inRepository,
      ],
      ['has a helper', 'claude-code', { type: 'http', url, headersHelper: 'h' }],
      ["takes the user's .env", 'gemini-cli', args('$K'), { folders: ['home/other'] }],
    ],
    'not at all': [
      ['is handed the project', 'vscode', args('${workspaceFolder}')],
      ['is handed the name of the project', 'vscode', { url: `${url}/\${workspaceFolderBasename}` }],
      ['has the project on its PATH', 'cursor', run('run', { env: { PATH: '${workspaceFolder}/bin' } })],
      [
        'is handed the folder of the shell',
        'claude-code',
        args('${PWD}/a.js'),
        { env: { PWD: '<root>/project' } },
      ],
      ["takes the project's env file", 'vscode', run('run', { envFile: '<root>/project/.env' })],
      [
        "takes the repository's",
        'vscode',
        run('run', { envFile: '<root>/project/.env' }),
        inSubfolder,
        inRepository,
      ],
      ['names an env file above the folder', 'cursor', run('run', { envFile: '../.env' }), inSubfolder],
      ['finds a .env above the folder', 'gemini-cli', run('$K'), inSubfolder],
      ["takes a secret from the project's env file", 'continue', { url, apiKey: '${{ secrets.K }}' }],
      [
        'reads a file of the project',
        'opencode',
        { type: 'remote', url, headers: { A: '{file:<root>/project/.env}' } },
      ],
      [
        'takes a setting, which a project can override',
        'vscode',
        args('${config:a}'),
        { editor: { variables: { 'config:a': 'x' } } },
      ],
    ],
  };
  for (const [start, entries] of Object.entries(cases)) {
    for (const [what, client, server, options, more] of entries) {
      it(`a user-level entry that ${what} starts ${start}`, async () => {
        const entry = (await readEntry(client, server, options, { ...files, ...more })).entry();
        assert.deepEqual([entry.state.status, startOf(entry)], ['enabled', start]);
      });
    }
  }

  it('keeps inherited variables from leading into the project', async function () {
    if (process.platform === 'win32') this.skip();
    const env = {
      PATH: '<root>/project/node_modules/.bin:/bin',
      PWD: '<root>/project',
      LANG: 'C',
      EMPTY: '',
    };
    const { apart } = (await readEntry('claude-code', run(), { env })).entry().trust;
    const { PATH, PWD, CLAUDE_PROJECT_DIR, LANG, EMPTY } = apart.launch.env;
    assert.deepEqual([PATH, PWD, CLAUDE_PROJECT_DIR, LANG, EMPTY], ['/bin', undefined, undefined, 'C', '']);
  });

  it('does not take a config inside the project for the user’s, wherever a variable points', async () => {
    const world = new World({ 'project/c/mcp-config.json': mcpServers({ s: { type: 'http', url } }) });
    const found = await world.discover('copilot-cli', { env: { COPILOT_HOME: '<root>/project/c' } });
    assert.equal(startOf(found.entry()), 'not at all');
  });

  it('needs a trusted workspace for a full path into it, and only for that', async () => {
    const needsTrust = async (path: string) =>
      (await readEntry('vscode', args(`--x=<root>/${path}`))).entry().trust.needsWorkspaceTrust;
    assert.deepEqual([await needsTrust('project/a.js'), await needsTrust('project-two/a.js')], [true, false]);
  });

  it("sees through a link from the user's config into the open folder", async function () {
    if (process.platform === 'win32') this.skip();
    const world = new World({ 'project/dotfiles.json': mcpServers({ s: { url } }) });
    mkdirSync(world.path('home/.cursor'));
    symlinkSync(world.path('project/dotfiles.json'), world.path('home/.cursor/mcp.json'));
    assert.equal((await world.discover('cursor')).entry().trust.needsWorkspaceTrust, true);
  });
});

describe('fingerprints', () => {
  const FILE = 'project/.vscode/mcp.json';
  const server = run('run', { args: ['${input:k}'], env: { A: '1', B: '2' }, envFile: '.env' });

  it('change with all that an approval covers, and nothing else', async () => {
    const world = new World({ 'project/.env': 'E=1' });
    const printOf = async (fields: object, options?: Options, name = 's') => {
      world.write({ [FILE]: { servers: { [name]: { ...server, ...fields } } } });
      return (await world.discover('vscode', options)).entry(name).fingerprint;
    };
    const first = await printOf({});
    assert.match(first, /^[\da-f]+$/);
    assert.equal(await printOf({}, { inputs: { k: 'answer' }, env: { OTHER: '1' } }), first);
    assert.equal(await printOf({ env: { B: '2', A: '1' }, type: 'stdio', disabledTools: ['x'] }), first);

    const others = [await printOf({}, {}, 't')];
    for (const change of [
      { command: 'x' },
      { args: [] },
      { env: { A: '2', B: '2' } },
      { cwd: 'x' },
      { sandboxEnabled: true },
    ]) {
      others.push(await printOf(change));
    }
    world.write({ 'project/.env': 'E=2' });
    others.push(await printOf({}));
    assert.equal(new Set([first, ...others]).size, others.length + 1);
  });

  it('cover the command behind an input', async () => {
    const world = new World({});
    const prints = new Set<string>();
    for (const input of [{ command: 'a' }, { command: 'b' }, { command: 'b', args: [1] }]) {
      world.write({
        [FILE]: { inputs: [{ id: 'k', type: 'command', ...input }], servers: { s: run('${input:k}') } },
      });
      prints.add((await world.discover('vscode')).entry().fingerprint);
    }
    assert.equal(prints.size, 3);
  });

  it('cover the URL, the headers and the helper', async () => {
    const world = new World({});
    const prints = new Set<string>();
    for (const change of [
      {},
      { url: `${url}2` },
      { headers: { A: 'a' } },
      { headersHelper: 'a' },
      { headersHelper: 'b' },
    ]) {
      world.write(userConfig('claude-code', { type: 'http', url, ...change }));
      prints.add((await world.discover('claude-code')).entry().fingerprint);
    }
    assert.equal(prints.size, 5);
  });

  it('are the same for every reader of a file, and in every project', async () => {
    const world = new World({
      'project/.mcp.json': mcpServers({ a: run(), b: { type: 'sse', url } }),
      ...userConfig('cursor', run()),
    });
    const { entries, entry } = await world.discover();
    assert.deepEqual([entries.length, new Set(entries.map(({ fingerprint }) => fingerprint)).size], [7, 3]);
    assert.equal(
      (await world.discover('cursor', { folders: ['other'] })).entry().fingerprint,
      entry().fingerprint,
    );
  });
});
