import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../editor/support/eventually';
import { statusesOf, toolOf } from '../integration/cli/setups';
import { serverFixture, StartLog } from '../support/misbehaving-servers';
import { packedServer } from '../support/packed-server';
import { scratchFolder, writeFiles } from '../support/scratch';
import { describeUnderWine, onZ, processesWith, startOnWindows, type Place } from './wine';

const LISTING = onZ(serverFixture('listing.mjs'));
const MISBEHAVING = onZ(serverFixture('misbehaving.mjs'));
const VSCODE_USER = 'AppData/Roaming/Code/User/mcp.json';

async function run(args: string[], place: Place) {
  const result = await startOnWindows([...args, '--json'], place).result;
  assert.notEqual(result.stdout, '', result.stderr);
  return { ...result, json: JSON.parse(result.stdout) };
}

const withServers = (mcpServers: object): Place => ({
  home: scratchFolder({ '.cursor/mcp.json': { mcpServers } }),
  cwd: scratchFolder(),
});

function listing(...names: string[]) {
  const folder = scratchFolder({ 'my tools & more.json': names.map((name) => toolOf(name)) });
  return { command: 'node', args: [LISTING, onZ(join(folder, 'my tools & more.json'))] };
}

/** A misbehaving server behind a batch file. All of its processes run a copy of the fixture that no other does. */
function behindBatchFile(behaviour: string) {
  const [log, word] = [new StartLog(), randomUUID()];
  const folder = scratchFolder({
    [`${word}.mjs`]: `await import(${JSON.stringify(`file:///${MISBEHAVING}`)});`,
    'server.cmd': `@node "%~dp0${word}.mjs" %*\r\n`,
  });
  const entry = {
    command: onZ(join(folder, 'server.cmd')),
    args: [behaviour],
    env: { START_LOG: onZ(log.file) },
  };
  return { entry, log, script: onZ(join(folder, `${word}.mjs`)), running: () => processesWith(word) };
}

describeUnderWine('The CLI on Windows', () => {
  it("finds the user's and the project's configs, and starts only the user's", async () => {
    const home = scratchFolder({
      [VSCODE_USER]: { servers: { code: listing('a') } },
      'AppData/Roaming/Claude/claude_desktop_config.json': { mcpServers: { desktop: listing('b') } },
    });
    const cwd = scratchFolder({ '.mcp.json': { mcpServers: { project: listing('c') } } });
    const { json } = await run([], { home, cwd });
    assert.deepEqual(statusesOf(json), { code: 'ok', desktop: 'ok', project: 'needs_approval' });
    assert.equal(json.servers.find(({ id }) => id === 'code').sources[0].file, onZ(join(home, VSCODE_USER)));
  });

  it('ends a stubborn server and its child behind a .cmd file and behind cmd /c', async () => {
    const [direct, shelled] = [behindBatchFile('stubborn'), behindBatchFile('stubborn')];
    const { command, args, env } = shelled.entry;
    const place = withServers({
      direct: direct.entry,
      shelled: { command: 'cmd', args: ['/c', command, ...args], env },
    });
    const { json, stderr } = await run([], place);
    assert.deepEqual(statusesOf(json), { direct: 'ok', shelled: 'ok' });
    for (const { log, running } of [direct, shelled])
      assert.deepEqual([log.pids().length, running()], [2, []]);
    assert.doesNotMatch(stderr, /could not be ended/);
  });

  it('ends the trees of servers that time out', async () => {
    const [parent, lone] = [behindBatchFile('hangs-with-grandchild'), behindBatchFile('hangs')];
    const { json } = await run(['--timeout', '8'], withServers({ parent: parent.entry, lone: lone.entry }));
    assert.deepEqual(
      json.servers.map(({ problem }) => problem.code),
      ['timeout', 'timeout'],
    );
    assert.deepEqual([parent.log.pids().length, parent.running(), lone.running()], [2, [], []]);
  });

  it('ends the tree when it is killed itself', async () => {
    const server = behindBatchFile('hangs-with-grandchild');
    const { child, result } = startOnWindows(['--timeout', '100'], withServers({ server: server.entry }));
    await server.log.untilStarted(2);
    assert.equal(server.running().length, 2);
    child.kill('SIGKILL');
    await result;
    await eventually(() => assert.deepEqual(server.running(), []));
  });

  it('warns when no program of the system can find or end the tree', async () => {
    const server = behindBatchFile('stubborn');
    const { stderr } = await run([], { ...withServers({ server: server.entry }), without: ['wmic.exe'] });
    for (const pid of server.running()) process.kill(pid, 'SIGKILL');
    assert.match(stderr, /server: A process that the server started could not be ended/);
  });

  it("weighs an npx entry without a question, past the project's own npx.cmd, and ends it", async () => {
    // Wine's cmd.exe cannot run the batch file that npm writes for a package, so npx is asked to run node.
    const { script, running } = behindBatchFile('stubborn');
    const npx = () => [
      'npx',
      '-y',
      `--package=${packedServer().replace(':', ':Z:')}`,
      '--',
      'node',
      script,
      'stubborn',
    ];
    const place = withServers({
      plain: { command: 'npx', args: npx().slice(1) },
      shelled: { command: 'cmd', args: ['/c', ...npx()] },
    });
    writeFiles(place.cwd, { 'npx.cmd': '@echo planted>"%~dp0ran"\r\n' });
    const { json } = await run(['--timeout', '120'], place);
    assert.deepEqual(statusesOf(json), { plain: 'ok', shelled: 'ok' }, JSON.stringify(json.servers));
    assert.deepEqual([existsSync(join(place.cwd, 'ran')), running()], [false, []]);
    await run(['--yes'], place);
    assert.ok(existsSync(join(place.cwd, 'ran')), 'the planted file cannot run at all');
  });

  it('names a missing command', async () => {
    const { json } = await run([], withServers({ gone: { command: 'no-such-command' } }));
    assert.equal(json.servers[0].problem.code, 'command_not_found');
  });

  it('expands %NAME% for a batch file where VS Code does, and warns only where it does not', async () => {
    const home = scratchFolder({ 'tools.json': [toolOf('a')], 'list.cmd': `@node "${LISTING}" %*\r\n` });
    const servers = {
      batch: { command: onZ(join(home, 'list.cmd')), args: ['%USERPROFILE%\\tools.json'] },
      program: { command: 'node', args: [LISTING, '%USERPROFILE%\\tools.json'] },
    };
    writeFiles(home, { [VSCODE_USER]: { servers } });
    const { json } = await run([], { home, cwd: scratchFolder() });
    assert.deepEqual(statusesOf(json), { batch: 'ok', program: 'failed' });
    assert.deepEqual(
      json.problems.map(({ line }) => line),
      [13],
    );
  });

  it('trims a file that PowerShell saved, keeps its record in the store, and takes the trim back', async () => {
    const text = JSON.stringify({ mcpServers: { db: listing('query', 'wipe') } }, null, 2).replaceAll(
      '\n',
      '\r\n',
    );
    const saved = Buffer.from(`\ufeff${text}`, 'utf16le');
    const place = { home: scratchFolder({ '.kiro/settings/mcp.json': saved }), cwd: scratchFolder() };
    const settings = join(place.home, '.kiro/settings');

    const plan = (await run(['trim', '--client', 'kiro', '--drop', 'db/wipe', '--write'], place)).json;
    assert.ok(plan.written && plan.after < plan.before);
    assert.equal((await run(['--client', 'kiro'], place)).json.total.tokens, plan.after);
    // Without the store's record, the rule would count as someone else's and stay.
    assert.equal((await run(['trim', '--client', 'kiro', '--restore', 'db', '--write'], place)).code, 0);
    assert.deepEqual(
      [readFileSync(join(settings, 'mcp.json')), readdirSync(settings)],
      [saved, ['mcp.json']],
    );
    assert.deepEqual(readdirSync(join(place.home, 'AppData/Local/mcp-tare')), [
      'claims',
      'history',
      'results',
    ]);
  });
});
