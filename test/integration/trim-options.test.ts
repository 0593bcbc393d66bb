import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Engine } from '../../src/core/engine';
import { DEFAULT_SETTINGS } from '../../src/model/settings';
import { StartLog } from '../support/misbehaving-servers';
import { narrowingServer } from '../support/narrowing-server';
import { runCli } from '../support/run-cli';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch';

function userOf() {
  const log = new StartLog();
  const azure = narrowingServer({ START_LOG: log.file });
  const original = JSON.stringify({ mcpServers: { azure } }, null, 2);
  const root = scratchFolder({ 'home/.keep': '', 'project/.cursor/mcp.json': original });
  const [home, cwd] = [join(root, 'home'), join(root, 'project')];
  const run = (...args: string[]) => runCli([...args, '--client', 'cursor', '--yes'], { home, cwd });
  return {
    run,
    log,
    home,
    cwd,
    azure,
    original,
    text: () => readFileSync(join(cwd, '.cursor/mcp.json'), 'utf8'),
  };
}

describe("a server's own options", () => {
  it('are listed, tried, written and taken back, also for a client without a filter', async () => {
    const user = userOf();
    assert.match(
      (await user.run('trim', '--option', 'azure')).stdout,
      /azure\/namespace=GROUP,GROUP[^]*keyvault/,
    );
    const { stdout } = await user.run('trim', '--option', 'azure/namespace=storage,sql', '--write', '--json');
    const { drop, after, written } = JSON.parse(stdout);
    assert.deepEqual([drop.map(({ tool }) => tool).sort(), written], [['keyvault', 'monitor'], true]);
    assert.equal(JSON.parse((await user.run('--json')).stdout).total.tokens, after);

    await user.run('trim', '--option', 'azure/namespace=monitor', '--write');
    assert.match((await user.run('trim', '--undo', '--write')).stdout, /3 tools back/);
    assert.equal(user.text(), user.original);
  });

  it('stay when they have been changed by hand since', async () => {
    const user = userOf();
    await user.run('trim', '--option', 'azure/namespace=sql', '--write');
    const changed = user.text().replace('"sql"', '"sql", "--namespace", "storage"');
    writeFiles(user.cwd, { '.cursor/mcp.json': changed });
    assert.match((await user.run('trim', '--undo', '--write')).stdout, /has been changed by hand/);
    assert.equal(user.text(), changed);
  });

  it('are reported as left behind when their server has been renamed', async () => {
    const user = userOf();
    await user.run('trim', '--option', 'azure/namespace=sql', '--write');
    writeFiles(user.cwd, { '.cursor/mcp.json': user.text().replace('"azure"', '"cloud"') });
    assert.match((await user.run('trim', '--undo')).stdout, /had edited "azure", which is no longer in/);
  });

  it('are not written when the trial fails, or a group is unknown', async () => {
    const user = userOf();
    for (const [groups, cause] of [
      ['cosmos', /could not be weighed with these options.*exit/],
      ['storge', /storge/],
    ] as const) {
      const { code, stderr } = await user.run('trim', '--option', `azure/namespace=${groups}`, '--write');
      assert.deepEqual([code, user.text()], [2, user.original]);
      assert.match(stderr, cause);
    }
  });

  it('start nothing unasked, and pass an approval on only to the entry that had it', async () => {
    const { home, cwd, log, azure } = userOf();
    const machine = { platform: process.platform, home, env: scratchEnvironment(home) };
    const setup = {
      context: { machine, folders: [{ name: 'project', path: cwd }], inputs: {}, editor: null },
      settings: { ...DEFAULT_SETTINGS, client: 'cursor' },
      ...{ named: null, only: [], consent: 'nothing' as const, trusted: true, editorTools: [] },
    };
    const engine = await Engine.open(setup, () => undefined);
    await engine.approve([(await engine.report()).servers[0]!.launch!.approvalKey]);
    await engine.weigh();
    const goal = { kind: 'options' as const, server: 'azure', choices: { namespace: ['sql'] } };
    await assert.rejects(engine.planTrim('cursor', goal), /not been started/);
    assert.equal(log.pids().length, 1);

    writeFiles(cwd, {
      '.cursor/mcp.json': { mcpServers: { azure: { ...azure, env: { ...azure.env, OTHER: 'x' } } } },
    });
    await assert.rejects(engine.planTrim('cursor', goal, new AbortController().signal), /approve/);
    assert.equal(log.pids().length, 1);
  });
});
