import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PLANTED_SECRET, serverFixture, StartLog } from '../../support/misbehaving-servers';
import { scratchFolder } from '../../support/scratch';
import { failure, listed, local, misbehaving, run } from './support';

const onUnix = process.platform === 'win32' ? it.skip : it;
const script = (code: string, env = {}) => local(process.execPath, ['-e', code], env);

describe('starting a stdio server', () => {
  it('records what the server says of itself, and only the names of its variables', async () => {
    const { snapshot, notes } = await listed(misbehaving('healthy'), { capabilities: { roots: {} } });
    assert.deepEqual(
      { ...snapshot, tools: snapshot.tools.length },
      {
        version: 1,
        serverInfo: { name: 'fixture', version: '1.0.0' },
        serverCapabilities: { tools: {} },
        clientCapabilities: { roots: {} },
        envNames: ['API_KEY', 'START_LOG'],
        headerNames: [],
        instructions: 'Run first before second.',
        tools: 2,
      },
    );
    assert.deepEqual(notes, []);
  });

  it('names a command that is not on PATH, and says what to do', async () => {
    const message = await failure(misbehaving('missing'), 'command_not_found');
    assert.match(
      message,
      /"mcp-tare-no-such-command" was not found on this PATH\. Install it, or give its full path/,
    );
  });

  it('spots a whole command line in the command, and masks its key', async () => {
    const message = await failure(local('mcp-tare-none --token hunter2hunter2'), 'command_not_found');
    assert.match(message, /"mcp-tare-none --token \*\*\*".*move the rest to "args"/);
  });

  it('blames a missing working folder, not the command', async () => {
    const cwd = join(scratchFolder(), 'gone');
    assert.ok((await failure({ ...misbehaving('healthy'), cwd }, 'cwd_not_found')).includes(cwd));
  });

  it('does not quote a value that cannot be passed', async () => {
    const message = await failure(script('', { API_KEY: 'first-half\0second-half' }), 'start_failed');
    assert.doesNotMatch(message, /half/);
  });

  onUnix('explains cmd /c on another system', async () => {
    assert.match(await failure(local('cmd', ['/c', 'npx']), 'command_not_found'), /only on Windows/);
  });

  onUnix('tells a script that may not run from one whose interpreter is missing', async () => {
    const file = join(scratchFolder({ server: '#!/bin/sh\r\n' }), 'server');
    await failure(local(file), 'not_executable');
    chmodSync(file, 0o755);
    assert.match(await failure(local(file), 'command_not_found'), /interpreter.*Unix line ends/);
  });

  it('starts a batch file or script from PATH, with spaces in its arguments', async () => {
    const start = `"${process.execPath}" "${serverFixture('listing.mjs')}"`;
    const folder = scratchFolder({
      'my tools & more.json': [{ name: 'found' }],
      launcher: `#!/bin/sh\n${start} "$@"\n`,
      'launcher.cmd': `@${start} %*\r\n`,
    });
    chmodSync(join(folder, 'launcher'), 0o755);
    const launch = local('launcher', [join(folder, 'my tools & more.json')], { PATH: folder });
    assert.deepEqual((await listed(launch)).names, ['found']);
  });

  it('gives the exit code and the last of stderr, without the key, colours or stack', async () => {
    const message = await failure(misbehaving('exits'), 'exited');
    assert.match(message, /exited with code 3 .* It said: "Error: the key \*\*\* was rejected"\. Check/);
  });

  it('keeps the line that names an uncaught error', async () => {
    const message = await failure(local(process.execPath, ['no-such-script.js']), 'exited');
    assert.match(message, /It said: "Error: Cannot find module '.*no-such-script\.js'/);
  });

  it('keeps an error that a usage text follows', async () => {
    const code = 'console.error("error: unknown option" + "\\n--flag".repeat(20))';
    assert.match(await failure(script(code), 'exited'), /"error: unknown option(?: \| --flag){5}"/);
  });

  it('leaves no part of a key where a long stderr is cut', async () => {
    const code = 'process.stderr.write(process.env.API_KEY.repeat(3000) + "\\nGiving up")';
    assert.match(await failure(script(code, { API_KEY: PLANTED_SECRET }), 'exited'), /It said: "Giving up"/);
  });

  it('masks a key that the server only inherited', async () => {
    const launch = script('console.error("rejected", process.env.HOST_TOKEN)');
    launch.env.HOST_TOKEN = PLANTED_SECRET;
    assert.match(await failure(launch, 'exited'), /"rejected \*\*\*"/);
  });

  it('quotes a program that prints its usage and exits', async () => {
    assert.match(
      await failure(misbehaving('usage'), 'exited'),
      /code 0.*Usage: fixture.*starts an MCP server/,
    );
  });

  onUnix('does not wait for a server that has closed its output', async () => {
    assert.match(await failure(misbehaving('closes-output'), 'exited'), /closed its output/);
  });

  it('gives up on a slow server at the limit, and waits when the limit is raised', async () => {
    const message = await failure(misbehaving('slow'), 'timeout', { timeoutMs: 100 });
    assert.match(message, /did not answer initialize within 0\.1 s\. Raise the limit/);
    assert.equal((await listed(misbehaving('slow'), { timeoutMs: 2 ** 40 })).names.length, 2);
  });

  it('weighs through banners, null, log JSON and megabytes of stderr, with notes', async () => {
    const { names, notes } = await listed(misbehaving('noisy'));
    assert.deepEqual(names, ['first', 'second']);
    assert.match(notes.join('\n'), /5 lines of other text to stdout.*\n.*more than 1 MiB to stderr/);
  });

  for (const name of ['exits-on-unknown', 'oldest-protocol']) {
    it(`starts an older server once: ${name}`, async () => {
      const log = new StartLog();
      assert.deepEqual((await listed(misbehaving(name, log))).names, ['first', 'second']);
      assert.equal(log.pids().length, 1);
    });
  }

  it('names the versions of a server that is too new', async () => {
    assert.match(await failure(misbehaving('future-protocol'), 'unsupported_protocol'), /2099-01-01/);
  });

  it('answers pings and roots, declines the rest, and calls no tool', async () => {
    const root = join(scratchFolder(), 'my project');
    const { snapshot } = await listed(misbehaving('asks'), { roots: [root] });
    assert.deepEqual(Object.fromEntries(snapshot.tools.map(({ name, reply }) => [name, reply])), {
      ping: {},
      'roots/list': { roots: [{ uri: pathToFileURL(root).href, name: 'my project' }] },
      'sampling/createMessage': -1,
      'elicitation/create': { action: 'decline' },
      'made/up': -32601,
    });
  });

  it('starts nothing when already cancelled', async () => {
    const log = new StartLog();
    assert.deepEqual(await run(misbehaving('healthy', log), { signal: AbortSignal.abort() }), {
      status: 'cancelled',
    });
    assert.deepEqual(log.pids(), []);
  });
});
