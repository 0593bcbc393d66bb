import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { DEFAULT_SETTINGS } from '../../src/model/settings';
import { eventually } from '../editor/support/eventually';
import { StartLog } from '../support/misbehaving-servers';
import { writeFiles } from '../support/scratch';
import { scratchSetup } from '../unit/engine/sessions';

const WORKER = fileURLToPath(new URL('../../dist/worker.mjs', import.meta.url));
const HANGS = ['-e', 'fs.writeFileSync(process.argv[1], String(process.pid)); setInterval(() => {}, 1000)'];

describe('the worker', () => {
  let setup;
  const workers = [];

  function startWorker() {
    const child = fork(WORKER, { execArgv: [], serialization: 'advanced', env: setup.context.machine.env });
    const messages = [];
    child.on('message', (message) => messages.push(message));
    let lastId = 0;
    const call = async (name: string, params = null) => {
      const id = ++lastId;
      child.send({ id, name, params });
      while (!messages.some((message) => message.id === id)) await once(child, 'message');
      return messages.find((message) => message.id === id);
    };
    const rows = () => messages.findLast(({ type }) => type === 'report').report.servers;
    const worker = {
      child,
      call,
      logged: () => messages.flatMap(({ type, message }) => (type === 'log' ? message : [])),
      row: (id: string) => rows().find((row) => row.id === id),
      load: (client = 'auto') =>
        call('load', {
          context: setup.editorContext,
          settings: { ...DEFAULT_SETTINGS, client },
          trusted: true,
          editorTools: [],
        }),
      approve: () => call('approve', { approvalKeys: rows().map(({ launch }) => launch.approvalKey) }),
    };
    workers.push(worker);
    return worker;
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
    const run = worker.call('weigh', { servers: null });
    await eventually(() => assert.equal(worker.row('notes').status, 'ok'));
    await slow.untilStarted(1);
    return { worker, run, slow };
  }

  beforeEach(() => {
    setup = scratchSetup();
  });

  afterEach(() => {
    for (const { child } of workers.splice(0)) if (child.connected) child.disconnect();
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

  it('ends its servers when its channel closes', async () => {
    const { worker, slow } = await midRun();
    worker.child.disconnect();
    await once(worker.child, 'exit');
    assert.deepEqual(slow.survivors(), []);
  });

  it('shows stored results without starting a server, and refreshes only successes that are old', async () => {
    const broken = setup.entry('broken');
    writeFileSync(broken.args[1], 'not a list');
    await (await approved({ notes: setup.entry('notes'), broken })).call('weigh', { servers: null });
    const starts = setup.starts();

    const worker = startWorker();
    await worker.load();
    assert.deepEqual([worker.row('notes').status, worker.row('broken').status], ['ok', 'failed']);
    for (const maxAgeHours of [24, 0]) await worker.call('refresh', { maxAgeHours });
    assert.equal(setup.starts(), starts);
    await Promise.all([1, 2].map(() => worker.call('refresh', { maxAgeHours: 1e-9 })));
    assert.equal(setup.starts(), starts + 1);
    assert.match(worker.logged().join('\n'), /^notes: listed \d+ tools?$/);
  });

  it('weighs again for a newly chosen client, unless the background is switched off', async () => {
    writeFiles(setup.project, { '.mcp.json': { mcpServers: { notes: setup.entry('notes') } } });
    const worker = startWorker();
    await worker.load('vscode');
    await worker.approve();
    await worker.call('weigh', { servers: null });
    await worker.load('claude-code');
    await worker.call('refresh', { maxAgeHours: 0 });
    assert.equal(setup.starts(), 1);
    await worker.call('refresh', { maxAgeHours: 24 });
    assert.equal(setup.starts(), 2);
  });

  it('refuses a call that comes too early, and lives on', async () => {
    const worker = startWorker();
    assert.equal((await worker.call('compareClients')).type, 'refusal');
    assert.equal((await worker.load()).type, 'answer');
  });
});
