import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import type { Launch, RemoteLaunch, StdioLaunch } from '../../../src/core/base/launch';
import { probe } from '../../../src/core/probe/probe';
import type { ProbeOptions } from '../../../src/core/probe/protocol/attempt';
import { misbehavingEntry, serverFixture, StartLog } from '../../support/misbehaving-servers';
import { scratchFolder } from '../../support/scratch';

export function local(
  command: string,
  args: string[] = [],
  ownEnv: Record<string, string> = {},
): StdioLaunch {
  const env = { ...(process.env as Record<string, string>), ...ownEnv };
  return { transport: 'stdio', command, args, ownEnv, env, cwd: scratchFolder(), explicitCwd: false };
}

export function misbehaving(name: string, log = new StartLog()) {
  const { command, args, env } = misbehavingEntry(name, log);
  return local(command, args, env);
}

export function remote(url: string, more: Partial<RemoteLaunch> = {}): RemoteLaunch {
  return { transport: 'http', url, headers: {}, sseFallback: true, headersHelper: null, ...more };
}

export function run(launch: Launch, options: Partial<ProbeOptions> = {}) {
  const signal = new AbortController().signal;
  const network = { proxy: null, exempt: [] };
  return probe(launch, {
    capabilities: {},
    roots: [],
    network,
    timeoutMs: 50_000,
    timeoutAdvice: 'Raise the limit.',
    signal,
    secrets: [],
    ...options,
  });
}

/** Probes a server that must succeed. */
export async function listed(launch: Launch, options?: Partial<ProbeOptions>) {
  const result = await run(launch, options);
  if (result.status !== 'ok') assert.fail(JSON.stringify(result));
  return { ...result, names: result.snapshot.tools.map(({ name }) => name) };
}

/** Probes a server that must fail with `code`, and gives the message. */
export async function failure(launch: Launch, code: string, options?: Partial<ProbeOptions>) {
  const result = await run(launch, options);
  if (!('problem' in result)) assert.fail(`The status is ${result.status}.`);
  assert.equal(result.problem.code, code, result.problem.message);
  assert.equal(result.status, code === 'needs_auth' ? 'needs_auth' : 'failed');
  return result.problem.message;
}

/** Runs an HTTP server's script on a loopback port while `use` runs. */
export async function withListening<Value>(
  script: string,
  args: string[],
  use: (origin: string) => Promise<Value>,
) {
  const execArgv = ['--import', pathToFileURL(serverFixture('loopback.mjs')).href];
  const child = fork(script, args, { execArgv, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  const exited = once(child, 'exit');
  try {
    const [port] = await Promise.race([once(child, 'message'), exited.then(() => assert.fail('It exited.'))]);
    return await use(`http://127.0.0.1:${port}`);
  } finally {
    child.kill('SIGKILL');
    await exited;
  }
}
