// The program that backstop.ts starts on Windows. Its argument is the id of the process that it stands by for.
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GuardedTree } from './backstop';
import { Lineage } from './lineage';
import { send } from './process-tree';
import { listSince } from './windows';

const GRACE_MS = 1_000;

const lastLine = (await text(process.stdin)).split('\n').at(-2) ?? 'done';
if (lastLine !== 'done') {
  const ownerEndedAt = Date.now();
  await sleep(GRACE_MS);
  await Promise.all((JSON.parse(lastLine) as GuardedTree[]).map((tree) => end(tree, ownerEndedAt)));
}

async function end({ root, since }: GuardedTree, ownerEndedAt: number): Promise<void> {
  const rows = since && (await listSince(since)());
  if (root === null || !rows) return;
  const lineage = new Lineage(root);
  // Windows usually ends a root along with its owner, and may have given its id away since.
  const isAlive = rows.some(({ pid, parent }) => pid === root && parent === Number(process.argv[2]));
  if (!isAlive) lineage.rootEnded(ownerEndedAt);
  for (const pid of lineage.living(rows, Date.now())) send(pid, 'SIGKILL');
}
