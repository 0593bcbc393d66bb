import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { CLI } from '../support/run-cli';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch';
import { START_UP_MS, type Driver, type Servers } from './drivers/driver';
import { startMockModel, type Script } from './mock-model';
import { isLoopbackOnly } from './namespace';

/** One real client with a home, an empty project and a mock model of its own. */
export async function openScratchClient(driver: Driver, script?: Script) {
  if (!isLoopbackOnly()) throw new Error('A real client runs only where loopback is the only network.');
  const model = await startMockModel(script);
  const home = scratchFolder();
  const project = join(home, 'project');
  mkdirSync(project);
  let env = scratchEnvironment(home);

  const run = (command: string[]) => runToEnd(command, project, env);
  return {
    home,
    run,
    /** Runs the built CLI on this client's files, and returns its JSON. */
    async tare(...args: string[]) {
      const options = ['--client', driver.id, '--json', '--timeout', String(START_UP_MS / 1_000)];
      return JSON.parse(await run([process.execPath, CLI, ...args, ...options]));
    },
    close: model.close,
    configure(servers: Servers, loadAll: boolean, { trustsProject = false, mayFail = false } = {}) {
      const setup = driver.configure({
        servers,
        url: model.url,
        loadAll,
        mayFail,
        trusted: trustsProject ? [project] : [],
      });
      writeFiles(home, setup.files);
      env = scratchEnvironment(home, { ...setup.env, PWD: project });
    },
    /** Says one word to the client, and returns the request that it makes of it. */
    async capture() {
      model.requests.length = 0;
      await run(driver.command);
      const request = model.requests.at(-1);
      if (!request) throw new Error(`${driver.id} sent no request.`);
      return request;
    },
  };
}

async function runToEnd([command = '', ...args]: string[], cwd: string, env: NodeJS.ProcessEnv) {
  // A process group of its own, so that whatever it leaves behind can be ended with it.
  const child = spawn(command, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const endGroup = () => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // Nothing was left.
    }
  };
  const deadline = setTimeout(endGroup, 2 * START_UP_MS);
  process.once('exit', endGroup);
  const exit = once(child, 'exit').finally(() => {
    clearTimeout(deadline);
    process.off('exit', endGroup);
    endGroup();
  });
  const [[code, signal], stdout, stderr] = await Promise.all([exit, text(child.stdout), text(child.stderr)]);
  if (code === 0) return stdout;
  throw new Error(
    `${[command, ...args].join(' ')} ended with ${code ?? signal}:\n${(stdout + stderr).slice(-2_000)}`,
  );
}
