import assert from 'node:assert/strict';
import { judge as gate } from '../../../src/cli/gates';
import { judgeReport } from '../../../src/model/verdict';
import { writeFiles } from '../../support/scratch';
import { inlineToml, readEntry, run, World } from '../config/world';
import { failure } from '../probe/support';
import { reportOf, scratchSetup, weighed } from './scratch-setup';

const url = 'http://127.0.0.1:1/mcp';

describe('why a configured server fails', () => {
  const exits = (...args: string[]) => run(process.execPath, { args: ['-e', 'process.exit(1)', ...args] });
  const cases: [client: string, server: object, code: string, message: RegExp][] = [
    ['cursor', run(' node '), 'command_not_found', /found\. It has spaces at its start or end/],
    ['cursor', run('node\u00a0'), 'command_not_found', /found\. It holds a special space \(U\+00A0\)/],
    ['cursor', run('no\u200bde'), 'command_not_found', /an invisible character \(U\+200B\)/],
    ['cursor', { ...exits(), cwd: '.\u2060' }, 'cwd_not_found', /U\+2060/],
    ['cursor', exits('a.js\u200e'), 'exited', /An argument holds an invisible character/],
    ['claude-code', exits('~/a.js'), 'exited', /~ in "args" is not expanded\. Write \$\{HOME\} instead\.$/],
    ['cursor', exits('dir=~/a'), 'exited', /Write \$\{userHome\} instead/],
    ['kiro', exits('~/a'), 'exited', /Write the full path instead/],
    ['kiro', { ...exits(), env: { A: '~/a' } }, 'exited', /~ in "env".*Write \$\{HOME\} instead/],
    ['claude-code', run('~/bin/s'), 'command_not_found', /~ in "command".*\$\{HOME\}/],
    ['gemini-cli', { ...exits(), cwd: '~' }, 'cwd_not_found', /~ in "cwd".*\$\{HOME\}/],
    ['codex', { ...exits(), cwd: '~' }, 'cwd_not_found', /~ in "cwd".*the full path/],
    ['opencode', { type: 'local', command: ['~/s'] }, 'command_not_found', /Write \{env:HOME\} instead/],
    ['claude-code', run('$HOME/s'), 'command_not_found', /not expand \$HOME.*Write \$\{HOME\} instead/],
    ['codex', exits('$HOME/a.js'), 'exited', /not expand \$HOME.*Write \S+\/home instead/],
    ['vscode', exits('~/a.js'), 'exited', /in a terminal to see more\.$/],
    ['cursor', { ...exits(), cwd: '~/gone' }, 'cwd_not_found', /Create it/],
    ['cursor', exits('a~/b'), 'exited', /in a terminal to see more\.$/],
  ];
  for (const [client, server, code, message] of process.platform === 'win32' ? [] : cases) {
    it(`${client}: ${JSON.stringify(server).replace(/^.*exit\(1\)"/, '')}`, async () => {
      const found = await readEntry(client, server, { env: { HOME: '<root>/home' } });
      assert.match(await failure(found.stdio(), code, { emptyFolderParents: [] }), message);
    });
  }

  it('gives no warning for a ~, which the server may expand itself', async () => {
    assert.equal((await readEntry('claude-code', exits('~/notes'))).said, '');
  });

  it('names what is stray in a URL', async () => {
    const read = (written: string) => readEntry('cursor', { url: written });
    assert.match(
      (await read(`\u200b${url}`)).cause(),
      /not valid\. It holds an invisible character \(U\+200B\)/,
    );
    assert.match((await read('http://127.0.0.1 :1/mcp')).cause(), /not valid\. It holds a space/);
    assert.match((await read(`${url}\u00a0`)).said, /The URL holds a special space \(U\+00A0\)/);
    assert.equal((await read(` ${url} `)).said, '');
  });
});

describe("Codex's variable for a token", () => {
  const causeOf = async (name: string) =>
    (await readEntry('codex', { url, bearer_token_env_var: name })).cause();

  it('is named when it is not set', async () => {
    for (const name of ['TOKEN', 'S3_TOKEN', 'N8N_API_KEY', 'CONTEXT7_API_KEY', 'O365_PAT_2'])
      assert.match(await causeOf(name), new RegExp(`The variable ${name} is not set`));
  });

  it('is not repeated when it may be the token', async () => {
    const keys = [
      'ghp_PLACEHOLDER0123',
      'AKIAPLACEHOLDER12345',
      'KEY_A1B2C3D4E5F6',
      'HUNTER2',
      'open_sesame',
      'my_secret_password1',
      'a.b-c',
    ];
    for (const key of keys)
      assert.match(await causeOf(key), /^failed: "bearer_token_env_var" names no variable/);
  });
});

describe('an entry that Codex refuses', () => {
  const entries: [entry: object, stops: boolean][] = [
    [{ startup_timeout_sec: 45 }, true],
    [{ enabled: false }, true],
    [{ command: 'run', url, enabled: false }, true],
    [{ command: 'run', args: [1] }, true],
    [{ command: 'run', startup_timeout_sec: '60' }, true],
    [{ command: 'run', startup_timeout_ms: 1.5 }, true],
    [{ command: '' }, false],
    [{ url: 'nope' }, false],
    [{ url, bearer_token_env_var: 'NONE' }, false],
  ];
  for (const [entry, stops] of entries) {
    it(`${stops ? 'stops' : 'does not stop'} Codex: ${JSON.stringify(entry)}`, async () => {
      const cause = (await readEntry('codex', entry)).cause();
      assert.match(cause, /^failed/);
      assert.equal(cause.endsWith('Codex will not start with this file.'), stops);
    });
  }

  it('may add to a file that is not read, when its own is named', async () => {
    const world = new World({ 'project/.codex/config.toml': '[mcp_servers.s]\nenabled = false' });
    assert.match((await world.named(['project/.codex/config.toml'])).cause(), /^disabled/);
  });

  it('decides the verdict, and the exit code only of a gate', async () => {
    const setup = scratchSetup();
    const servers = `notes = ${inlineToml(setup.entry('notes'))}\nbuiltin = { startup_timeout_sec = 45 }`;
    writeFiles(setup.home, { '.codex/config.toml': `[mcp_servers]\n${servers}` });
    for (const client of ['codex', null]) {
      const report = await reportOf(weighed(setup.open({ settings: { client } })));
      const { tone, fault } = judgeReport(report);
      assert.deepEqual(
        [tone, fault, report.findings[0].server],
        ['bad', 'Codex CLI will not start', 'builtin'],
      );
      const gates = { diff: null, maxGrowth: null, strict: false };
      assert.deepEqual(
        [gate(report, gates).code, gate(report, { ...gates, failOn: ['breaks_client'] }).code],
        [0, 1],
      );
    }
  });
});
