import assert from 'node:assert/strict';
import { type ChildProcess, fork, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ProcessTree } from '../../../src/core/probe/processes/process-tree';
import { listWithPs } from '../../../src/core/probe/processes/unix';
import { serverFixture, StartLog } from '../../support/misbehaving-servers';
import { scratchFolder } from '../../support/scratch';
import { listed, local, misbehaving, run } from './support';

// Only Linux can trace a process that has left both its group and its parent.
const daemons = (name: string) => (process.platform === 'linux' ? [name] : []);

function assertAllGone(log: StartLog, started: number) {
  assert.equal(log.pids().length, started);
  assert.deepEqual(log.survivors(), []);
}

describe('ending a server', () => {
  // These cases mostly wait out grace periods, so the first to run starts them all.
  const starts: (() => Promise<unknown>)[] = [];
  let running: Promise<unknown>[] | undefined;
  function alongside(title: string, test: () => Promise<unknown>) {
    const index = starts.push(test) - 1;
    it(title, async () => {
      running ??= starts.map((start) => start());
      await Promise.allSettled(running);
      await running[index];
    });
  }
  const onUnix = process.platform === 'win32' ? it.skip : alongside;

  alongside('ends every kind of grandchild after success or failure, and nothing else', async () => {
    const names = [
      'stubborn',
      'detaches-grandchild',
      'exits-with-grandchild',
      ...daemons('exits-with-daemon'),
    ];
    const probes = names.map(async (name) => {
      const log = new StartLog();
      const { status } = await run(misbehaving(name, log));
      assert.equal(status, name.startsWith('exits') ? 'failed' : 'ok');
      assertAllGone(log, 2);
    });
    const bystander = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    const exit = once(bystander, 'exit');
    await Promise.all(probes).finally(() => bystander.stdin.end());
    assert.deepEqual(await exit, [0, null]);
  });

  it('never signals the id of a process that ended in an error, as cross-spawn reports some exits', async () => {
    const gone = spawn(process.execPath, ['-e', '']);
    await once(gone, 'exit');
    const root = Object.assign(
      new EventEmitter().on('error', () => undefined),
      { pid: gone.pid },
    ) as ChildProcess;
    const tree = await ProcessTree.prepare();
    tree.setRoot(root);
    root.emit('error', new Error('ENOENT'));
    const { kill } = process;
    const signals: unknown[] = [];
    process.kill = (pid, signal) => (signal ? signals.push(signal) > 0 : kill(pid, signal)) as true;
    assert.equal(await tree.end().finally(() => (process.kill = kill)), true);
    assert.deepEqual(signals, []);
  });

  it('tells the result before the clean-up, and survives a listener that throws', async () => {
    const log = new StartLog();
    const seen: unknown[] = [];
    await listed(misbehaving('healthy', log), {
      onResult({ status }) {
        seen.push(status, log.survivors().length);
        throw new Error('A fault in the listener.');
      },
    });
    assert.deepEqual(seen, ['ok', 1]);
    assertAllGone(log, 1);
  });

  alongside('ends the tree after a time-out', async () => {
    // On a busy machine the time can run out before there is a tree to end.
    for (let timeoutMs = 500; ; timeoutMs *= 3) {
      const log = new StartLog();
      const result = await run(misbehaving('hangs-with-grandchild', log), { timeoutMs });
      assert.equal('problem' in result && result.problem.code, 'timeout');
      if (log.pids().length === 2) return assertAllGone(log, 2);
    }
  });

  alongside('ends the tree when cancelled', async () => {
    const log = new StartLog();
    const controller = new AbortController();
    const result = run(misbehaving('hangs-with-grandchild', log), { signal: controller.signal });
    await log.untilStarted(2);
    controller.abort();
    assert.deepEqual(await result, { status: 'cancelled' });
    assertAllGone(log, 2);
  });

  onUnix("closes a container's input first, and gives it time to stop", async () => {
    const folder = scratchFolder();
    const launch = { ...misbehaving('container'), command: join(folder, 'docker') };
    symlinkSync(process.execPath, launch.command);
    launch.env.STOPPED = join(folder, 'stopped');
    await listed(launch);
    assert.equal(readFileSync(launch.env.STOPPED, 'utf8'), 'stopped');
  });

  // On Windows this takes the built backstop, so the Windows suite has it.
  onUnix('ends the tree when its owner exits or is killed', async () => {
    const endings = [
      ['hangs-with-grandchild', 'exit'],
      ['hangs-with-grandchild', 'kill'],
      ...daemons('hangs-with-daemon').map((name) => [name, 'kill']),
    ];
    await Promise.all(
      endings.map(async ([name, how]) => {
        const log = new StartLog();
        const owner = fork(serverFixture('owner.ts'), [JSON.stringify(misbehaving(name!, log))], {
          execArgv: ['--import', 'tsx'],
        });
        await log.untilStarted(2);
        assert.equal(log.survivors().length, 2);
        if (how === 'exit') owner.send('exit');
        else owner.kill('SIGKILL');
        await log.untilGone();
      }),
    );
  });

  if (process.platform === 'linux') {
    alongside('ends a server that kills its owner with its first breath', async () => {
      const log = new StartLog();
      const launch = local('sh', ['-c', `kill -9 $PPID; echo $$ >"${log.file}"; exec sleep 100`]);
      fork(serverFixture('owner.ts'), [JSON.stringify(launch)], { execArgv: ['--import', 'tsx'] });
      await log.untilStarted(1);
      await log.untilGone();
    });

    alongside('warns of a process that it cannot find, and only then', async () => {
      const [log, warnings] = [new StartLog(), [] as string[]];
      const onWarning = (message: string) => warnings.push(message);
      await run(misbehaving('stubborn'), { onWarning });
      assert.deepEqual(warnings, []);
      await run(misbehaving('exits-with-hidden-daemon', log), { onWarning });
      for (const pid of log.survivors()) process.kill(pid, 'SIGKILL');
      assert.match(warnings.join(), /could not be ended/);
    });
  }

  (existsSync('/bin/ps') ? it : it.skip)(
    'reads the table of ps, which stands in where there is no /proc',
    async () => {
      const child = spawn(process.execPath, ['-e', 'process.stdin.resume()'], { detached: true });
      const rows = await listWithPs().finally(() => child.stdin.end());
      assert.deepEqual(
        rows?.find(({ pid }) => pid === child.pid),
        { pid: child.pid, parent: process.pid, group: child.pid, started: 0, isMarked: false },
      );
    },
  );
});
