import assert from 'node:assert/strict';
import { join } from 'node:path';
import { clientById } from '../../../src/core/clients/registry';
import { mcpServers, readEntry, run, VSCODE_USER, World } from './world';

const url = 'http://127.0.0.1:9/mcp';

describe("Continue's files", () => {
  const older = (...transports: object[]) => ({
    'home/.continue/config.json': {
      experimental: { modelContextProtocolServers: transports.map((transport) => ({ transport })) },
    },
  });

  it('are found in subfolders and in every open folder', async () => {
    const deep = 'second/.continue/mcpServers/a/b/s.yaml';
    const world = new World(
      {
        [deep]: { mcpServers: [{ name: 's', ...run() }] },
        'home/.continue/permissions.yaml': { exclude: ['t'] },
      },
      { folders: ['project', 'second'] },
    );
    const found = await world.discover('continue');
    assert.deepEqual([found.rows, found.stdio().cwd], [['s workspace enabled'], world.path('second')]);
    assert.ok(found.watch.folders.includes(world.path('second/.continue/mcpServers/a')));
    assert.equal((await world.named([deep])).stdio().cwd, world.path('second'));
    // The filter is the CLI's, which loads no such folder.
    assert.ok(clientById('continue')!.filter!.allows(found.entry(), found.setups[0])('t'));
  });

  it('keep the first of two JSON entries with one name', async () => {
    const found = await new World({
      'home/.continue/mcpServers/0.json': mcpServers({ s: run('user') }),
      'project/.continue/mcpServers/a.json': mcpServers({ s: run('first') }),
      'project/.continue/mcpServers/b.json': mcpServers({ s: run('second') }),
    }).discover('continue');
    assert.deepEqual([found.cause(), found.stdio().command], ['enabled', 'first']);
  });

  it('include config.json, until config.yaml takes its place', async () => {
    const world = new World(older({ type: 'stdio', ...run() }, { type: 'sse', url }));
    for (const found of [
      await world.discover('continue'),
      await world.named(['home/.continue/config.json']),
    ]) {
      assert.deepEqual([found.stdio('server 1').command, found.remote('server 2').transport], ['run', 'sse']);
    }

    world.write({ 'home/.continue/config.yaml': { mcpServers: [{ name: 'a', ...run() }] } });
    const found = await world.discover('continue');
    assert.deepEqual(found.rows, ['a user enabled']);
    assert.match(found.said, /^warning \S+config\.json:\d+ Continue ignores this file while config\.yaml/);
    world.write(older(run()));
    assert.equal((await world.discover('continue')).said, '');
  });
});

describe("Cline's two programs", () => {
  it('take the older "transportType"', async () => {
    const transportOf = async (fields: object) =>
      (await readEntry('cline', { url, ...fields })).remote().transport;
    assert.equal(await transportOf({ transportType: 'http' }), 'http');
    assert.equal(await transportOf({ transportType: 'http', type: 'sse' }), 'sse');
  });

  it('pass on little from a file that only the extension reads', async () => {
    const file = `${VSCODE_USER}/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json`;
    const found = await new World({ [file]: mcpServers({ s: run() }) }, { env: { PLAIN: '1' } }).discover(
      'cline',
    );
    assert.deepEqual(found.stdio().env, { PATH: '/bin' });
  });
});

describe("Roo Code's storage", () => {
  it('moves with its setting', async () => {
    const found = await new World({
      [`${VSCODE_USER}/settings.json`]: { 'roo-cline.customStoragePath': '<root>/moved' },
      [`${VSCODE_USER}/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json`]: mcpServers({
        old: run(),
      }),
      'moved/settings/mcp_settings.json': mcpServers({ s: run() }),
    }).discover('roo');
    assert.deepEqual(found.rows, ['s user enabled']);
    assert.ok(found.watched.includes(`${VSCODE_USER}/settings.json`));
  });
});

describe("A Claude Desktop extension's folder", () => {
  const root = 'home/.config/Claude/Claude Extensions/x';
  const installed = (server: object) =>
    new World({ [`${root}/manifest.json`]: { name: 's', server }, [`${root}/server/main.js`]: '' });

  it('gives a row for a uv server without a command', async () => {
    const found = await installed({ type: 'uv', entry_point: 'src/main.py' }).discover();
    assert.match(found.cause(), /^not_weighed: .*with uv/);
  });

  it('is where its relative paths start', async () => {
    const starts: [written: object, command: (folder: string) => string, cwd: string][] = [
      [run('server/bin'), (folder) => join(folder, 'server/bin'), root],
      [run('node', { args: ['server/main.js'] }), () => 'node', root],
      [run('npx', { args: ['@scope/name'] }), () => 'npx', 'home'],
    ];
    for (const [written, command, cwd] of starts) {
      const world = installed({ mcp_config: written });
      const launch = (await world.discover()).stdio();
      assert.deepEqual([launch.command, launch.cwd], [command(world.path(root)), world.path(cwd)]);
    }
  });
});
