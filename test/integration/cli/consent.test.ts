import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { CLI, runCli } from '../../support/run-cli';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch';
import { LISTING, listing, runJson, statusesOf } from './setups';

function project() {
  const [first, second, own] = [listing(undefined, { API_KEY: 'placeholder-key' }), listing(), listing()];
  const servers = { first: first.entry, second: second.entry };
  return {
    servers,
    starts: () => [first, second, own].map((server) => server.starts()),
    cwd: scratchFolder({ '.vscode/mcp.json': { servers } }),
    home: scratchFolder({ '.cursor/mcp.json': { mcpServers: { own: own.entry } } }),
  };
}

describe('consent in the CLI', () => {
  it("starts the user's servers, and the project's only with --yes or -c, which store nothing", async () => {
    const setup = project();
    await runCli(['--yes'], setup);
    await runCli(['-c', '.vscode/mcp.json'], setup);
    assert.deepEqual(setup.starts(), [2, 2, 1]);

    const { json, stderr } = await runJson([], { ...setup, input: 'y\n' });
    assert.deepEqual(statusesOf(json), { own: 'ok', first: 'needs_approval', second: 'needs_approval' });
    assert.match(stderr, /--yes/);
    assert.deepEqual(setup.starts(), [2, 2, 2]);
  });

  it('--list starts nothing and prints no secret', async () => {
    const setup = project();
    const [table, { json, stdout }] = await Promise.all([
      runCli(['--list', '--yes'], setup),
      runJson(['--list'], setup),
    ]);
    assert.match(table.stdout, /listing\.mjs[^]*API_KEY[^]*mcp\.json:3/);
    assert.equal(json.servers.length, 3);
    assert.doesNotMatch(table.stdout + stdout, /placeholder-key/);
    assert.deepEqual(setup.starts(), [0, 0, 0]);
  });

  describe('on a terminal', () => {
    before(function () {
      // The `script` of util-linux supplies the terminal.
      if (process.platform !== 'linux' || spawnSync('script', ['--version']).status !== 0) this.skip();
    });

    async function answer({ cwd, home }: { cwd: string; home: string }, answers: string[]) {
      const env = scratchEnvironment(home, { NODE: process.execPath, CLI });
      const child = spawn('script', ['-qec', '"$NODE" "$CLI"', '/dev/null'], { cwd, env });
      let screen = '';
      let asked = 0;
      child.stdout.setEncoding('utf8').on('data', (text: string) => {
        screen += text;
        while (asked < screen.split('[y/N').length - 1) child.stdin.write(`${answers[asked++] ?? ''}\n`);
      });
      await once(child, 'close');
      return { screen, asked };
    }

    it('starts nothing of the project on a bare Enter', async () => {
      const setup = project();
      const { screen } = await answer(setup, ['']);
      assert.match(screen, /1\. first[^]*API_KEY[^]*2\. second/);
      assert.doesNotMatch(screen, /placeholder-key/);
      assert.deepEqual(setup.starts(), [0, 0, 1]);
    });

    it("offers the approval when the user's own server fails away from the project", async () => {
      const mine = { command: process.execPath, args: [LISTING, 'tools.json'] };
      const home = scratchFolder({ '.cursor/mcp.json': { mcpServers: { mine } } });
      const setup = { home, cwd: scratchFolder({ 'tools.json': [{ name: 'own' }] }) };
      assert.equal((await answer(setup, ['y'])).asked, 1);
      assert.deepEqual(statusesOf((await runJson([], setup)).json), { mine: 'ok' });
    });

    it('asks again when unclear, and remembers a choice until the entry changes', async () => {
      const setup = project();
      assert.equal((await answer(setup, ['3', '2'])).asked, 2);
      await runCli([], setup);
      assert.deepEqual(setup.starts(), [0, 2, 2]);

      setup.servers.second.args.push('--changed');
      writeFiles(setup.cwd, { '.vscode/mcp.json': { servers: setup.servers } });
      assert.equal(statusesOf((await runJson([], setup)).json).second, 'needs_approval');
    });
  });
});
