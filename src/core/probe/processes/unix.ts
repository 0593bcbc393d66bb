import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { isOutOfFiles } from '../../files/file-error';
import { linesOf, type ListProcesses, type ProcessRow } from './process-rows';

const VARIABLE = 'MCP_TARE_PROBE';
const OWNER = randomUUID();
let marks = 0;

/** How the marks of this program's servers begin, as a line of their environment. */
export const OWNER_MARK = `${VARIABLE}=${OWNER}`;

/** A variable that one server and its descendants carry, and no other process. */
export function newMark(): Record<string, string> {
  return { [VARIABLE]: `${OWNER}.${++marks}` };
}

/** Call this before the spawn. */
export function listFromNow(mark: Record<string, string>): ListProcesses {
  const older = new Set(process.platform === 'linux' ? orNull(procIds) : null);
  if (older.size === 0) return listWithPs;
  const needle = `${Object.entries(mark).flat().join('=')}\0`;
  return () =>
    Promise.resolve(orNull(() => procIds().flatMap((id) => (older.has(id) ? [] : procRow(id, needle)))));
}

export async function listWithPs(): Promise<ProcessRow[] | null> {
  const lines = await linesOf('/bin/ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid=', '-o', 'stat=']);
  return (
    lines?.flatMap(([pid, parent, group, state]) => unixRow({ pid, parent, group, state }, false)) ?? null
  );
}

function unixRow(
  { pid, parent, group, state }: Record<'pid' | 'parent' | 'group' | 'state', string | undefined>,
  isMarked: boolean,
): ProcessRow[] {
  // A zombie has ended. In a container without an init process it is never collected.
  if (!state || /^[ZX]/.test(state)) return [];
  return [{ pid: Number(pid), parent: Number(parent), group: Number(group), started: 0, isMarked }];
}

function procIds(): string[] {
  return readdirSync('/proc').filter((name) => /^\d+$/.test(name));
}

function procRow(id: string, needle: string): ProcessRow[] {
  // The name in brackets may itself hold spaces and brackets.
  const stat = readProc(id, 'stat');
  const [state, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return unixRow({ pid: id, parent, group, state }, readProc(id, 'environ').includes(needle));
}

function readProc(id: string, file: string): string {
  try {
    return readFileSync(`/proc/${id}/${file}`, 'latin1');
  } catch (error) {
    if (isOutOfFiles(error)) throw error;
    // It has just ended, or is another user's.
    return '';
  }
}

function orNull<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch {
    return null;
  }
}
