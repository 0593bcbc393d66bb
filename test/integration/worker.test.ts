import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { WorkerClient } from '../../src/extension/weighing/worker-client';
import { reportJoiner } from '../../src/model/report-parts';
import { DEFAULT_SETTINGS } from '../../src/model/settings';
import { eventually } from '../editor/support/eventually';
import { StartLog } from '../support/misbehaving-servers';
import { writeFiles } from '../support/scratch';
import { scratchSetup } from '../unit/engine/scratch-setup';

const WORKER = fileURLToPath(new URL('../../dist/worker.mjs', import.meta.url));
const HANGS = ['-e', 'fs.writeFileSync(process.argv[1], String(process.pid)); setInterval(() => {}, 1000)'];

describe('the worker', () => {
  let setup;
  const workers = [];

  /** The built worker, behind the same client that the extension uses. */
  function startWorker() {
    const join = reportJoiner();
    const seen = { report: null, logged: [], crashes: [] };
    const client = new WorkerClient({
      script: WORKER,
      idleMs: 1,
      callLimitMs: 60_000,
      onReport: (parts) => (seen.report = join(parts)),
      onCrash: (message) => seen.crashes.push(message),
      log: (_, message) => seen.logged.push(message),
      askEditor: async ({ variables }) => ({
        variables: Object.fromEntries(variables.map((name) => [name, `value-of-${name}`])),
        lenses: [],
        tools: [],
      }),
    });
    const folders = {
      globalStorage: `${setup.home}/globalStorage/id`,
      workspaceStorage: null,
      workspaceUri: null,
    };
    const editor = { product: 'code-server', version: '1.148.0', folders, workspaceFile: null, settings: {} };
    workers.push(client);
    return {
      client,
      seen,
      release: client.hold(),
      call: (name, ...args) => client.ask((worker) => worker[name](...args)),
      row: (id: string) => seen.report.servers.find((row) => row.id === id),
      load: (id = 'auto') =>
        client.load({
          context: setup.context,
          editor,
          settings: { ...DEFAULT_SETTINGS, client: id },
          trusted: true,
          editorTools: [],
        }),
      approve: () =>
        client.ask((worker) => worker.approve(seen.report.servers.map(({ launch }) => launch.approvalKey))),
    };
  }

  async function approved(servers: object) {
    writeFiles(setup.project, { '.vscode/mcp.json': { servers } });
    const worker = startWorker();
    await worker.load();
    await worker.approve();
    return worker;
  }

  /** Starts a run in which one server answers and one never does. */
  async function midRun() {
    const slow = new StartLog();
    const worker = await approved({
      notes: setup.entry('notes'),
      slow: { command: process.execPath, args: [...HANGS, slow.file] },
    });
    const run = worker.call('weigh');
    await eventually(() => assert.equal(worker.row('notes').status, 'ok'));
    await slow.untilStarted(1);
    return { worker, run, slow };
  }

  beforeEach(() => {
    setup = scratchSetup();
  });

  afterEach(() => {
    for (const client of workers.splice(0)) client.dispose();
  });

  it('reports each result as it arrives, and keeps it when the run is cancelled', async () => {
    const { worker, run, slow } = await midRun();
    assert.equal(worker.row('slow').weighing, true);
    await worker.call('cancel');
    await run;
    assert.deepEqual(
      [worker.row('notes').status, worker.row('slow').status, worker.row('slow').weighing],
      ['ok', 'not_weighed', false],
    );
    assert.deepEqual(slow.survivors(), []);
  });

  it('weighs afresh when it is asked to just after a cancel', async () => {
    const { worker, slow } = await midRun();
    const [first] = slow.pids();
    void worker.call('cancel');
    const again = worker.call('weigh', ['notes', 'slow']);
    await eventually(() => assert.ok(slow.survivors().some((pid) => pid !== first)));
    await worker.call('cancel');
    await again;
  });

  it('ends its servers when the window closes, and is not started again', async () => {
    const { worker, run, slow } = await midRun();
    worker.client.dispose();
    await assert.rejects(run, /closed/);
    await eventually(() => assert.deepEqual(slow.survivors(), []));
    await assert.rejects(worker.call('compareClients'), /closing/);
  });

  it('ends when it is idle, and the next one knows the window', async () => {
    const worker = await approved({
      tells: { command: process.execPath, args: ['-e', 'console.error(process.ppid)'] },
    });
    await worker.call('weigh');
    const pid = Number(/said: "(\d+)/.exec(worker.row('tells').problem.message)[1]);
    worker.release();
    await eventually(() => assert.throws(() => process.kill(pid, 0)));
    assert.deepEqual([await worker.call('serverIds'), worker.seen.crashes], [['tells'], []]);
  });

  it('answers a call that it dies in, says so once, and recovers', async () => {
    const worker = await approved({
      kills: { command: process.execPath, args: ['-e', 'process.kill(process.ppid, "SIGKILL")'] },
    });
    await assert.rejects(worker.call('weigh'), /stopped unexpectedly/);
    assert.deepEqual([await worker.call('serverIds'), worker.seen.crashes.length], [['kills'], 1]);
  });

  it('asks the host for the variables that only the editor knows', async () => {
    const worker = await approved({ notes: { command: 'run', args: ['${config:notes.folder}'] } });
    assert.equal(worker.row('notes').launch.target, 'run value-of-config:notes.folder');
  });

  it('shows stored results without starting a server, and refreshes only successes that are old', async () => {
    const broken = setup.entry('broken');
    writeFileSync(broken.args[1], 'not a list');
    await (await approved({ notes: setup.entry('notes'), broken })).call('weigh');
    const starts = setup.starts();

    const worker = startWorker();
    await worker.load();
    assert.deepEqual([worker.row('notes').status, worker.row('broken').status], ['ok', 'failed']);
    for (const maxAgeHours of [24, 0]) await worker.call('refresh', maxAgeHours);
    assert.equal(setup.starts(), starts);
    await Promise.all([1, 2].map(() => worker.call('refresh', 1e-9)));
    assert.equal(setup.starts(), starts + 1);
    assert.match(worker.seen.logged.join('\n'), /^notes: listed \d+ tools?$/);
  });

  it('weighs again for a newly chosen client, unless the background is switched off', async () => {
    writeFiles(setup.project, { '.mcp.json': { mcpServers: { notes: setup.entry('notes') } } });
    const worker = startWorker();
    await worker.load('vscode');
    await worker.approve();
    await worker.call('weigh');
    await worker.load('claude-code');
    await worker.call('refresh', 0);
    assert.equal(setup.starts(), 1);
    await worker.call('refresh', 24);
    assert.equal(setup.starts(), 2);
  });

  it('refuses a call that comes too early, and lives on', async () => {
    const worker = startWorker();
    await assert.rejects(worker.call('compareClients'), /have not been read/);
    await worker.load();
    assert.deepEqual(worker.seen.report.servers, []);
  });
});
