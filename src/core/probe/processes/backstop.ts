// A program that is killed outright cleans up nothing. So one small process stands by while servers run. Each
// line of its input lists the live trees, and when the input ends it ends the trees on the last line.
import { spawn, type ChildProcess } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { within } from '../../base/wait';
import { OWNER_MARK } from './unix';
import type { StartingPoint } from './windows';

const EXIT_MS = 2_000;

// The servers' input closed along with ours, so they first get a second to stop by themselves. A server whose
// id we were killed too soon to pass on is still found by its mark.
const UNIX_SCRIPT = `
while read -r line; do [ "$line" = done ] && exit 0; roots=$line; done
for signal in TERM KILL; do
  sleep 1
  for root in $roots; do kill -s $signal -- "-$root"; done
  for file in $(grep -lsF "$1" /proc/[0-9]*/environ); do pid=\${file#/proc/}; kill -s $signal "\${pid%/*}"; done
done`;

export interface GuardedTree {
  /** Null until it has been spawned. */
  root: number | null;
  /** Only on Windows. */
  since: StartingPoint | null;
}

const trees = new Set<GuardedTree>();
let backstop: { child: ChildProcess; gone: Promise<unknown> } | null = null;

/** Call this before the spawn, and again once the root is known. */
export function guard(tree: GuardedTree): void {
  trees.add(tree);
  backstop ??= start();
  tellTrees();
}

/** After the last tree, resolves when the backstop has gone too. */
export async function release(tree: GuardedTree): Promise<void> {
  trees.delete(tree);
  tellTrees();
  const current = backstop;
  if (!current || trees.size > 0) return;
  backstop = null;
  current.child.stdin?.end('done\n');
  await within(EXIT_MS, current.gone);
}

function tellTrees(): void {
  const line =
    process.platform === 'win32'
      ? JSON.stringify([...trees])
      : [...trees].flatMap(({ root }) => root ?? []).join(' ');
  backstop?.child.stdin?.write(`${line}\n`);
}

/** Null where it cannot be started. Probes then still clean up after themselves. */
function start(): typeof backstop {
  const isWindows = process.platform === 'win32';
  // The script lies beside the bundle that this module is a part of.
  const args = isWindows
    ? [fileURLToPath(new URL('windows-backstop.mjs', import.meta.url)), String(process.pid)]
    : ['-c', UNIX_SCRIPT, 'mcp-tare-backstop', OWNER_MARK];
  const env = isWindows
    ? { SystemRoot: process.env.SystemRoot, ELECTRON_RUN_AS_NODE: '1' }
    : { PATH: `/usr/bin:/bin:${process.env.PATH ?? '/sbin'}` };
  try {
    const child = spawn(isWindows ? process.execPath : '/bin/sh', args, {
      cwd: '/',
      env,
      // Detached, so that a signal to our whole group does not reach it.
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
      windowsHide: true,
    });
    const gone = new Promise((resolve) => child.on('error', resolve).once('exit', resolve));
    child.stdin.on('error', () => undefined);
    return { child, gone };
  } catch {
    return null;
  }
}
