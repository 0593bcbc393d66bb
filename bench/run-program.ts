import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { CLI } from '../test/support/run-cli';
import { scratchEnvironment, scratchFolder } from '../test/support/scratch';

export const inBench = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export const NINE_SERVERS = inBench('servers');
export const WEIGH_NINE = [CLI, '--config', inBench('servers/.vscode/mcp.json'), '--workspace', NINE_SERVERS];

/** Times a whole Node process, in a home of its own. */
export async function runProgram(args: string[], home = scratchFolder()) {
  const options = { env: scratchEnvironment(home), maxBuffer: Infinity };
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, options);
  return { stdout, stderr, ms: performance.now() - start };
}

/** The same, with its peak memory. */
export async function runMeasured(args: string[], home?: string) {
  const run = await runProgram(
    ['--import', new URL('programs/peak-memory.mjs', import.meta.url).href, ...args],
    home,
  );
  return { ...run, megabytes: (Number(run.stderr.split('\n').at(-1)) * 1_024) / 1e6 };
}
