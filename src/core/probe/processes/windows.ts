// Windows has no process groups, and no one program that lists processes everywhere: PowerShell can be locked
// down, and wmic is gone from Windows 11. So each is tried, and taskkill is the last resort.
import { win32 } from 'node:path';
import { linesOf, type ListProcesses, type ProcessRow } from './process-rows';

/** Programs are named in full, as Windows would look in the working folder first. */
const SYSTEM = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32');
/** Windows stamps a process from a clock that ticks about every 16 ms. */
const CLOCK_SLACK_MS = 50;

/** What tells the processes of a tree from older ones. Ids are reused, so an older one can name a false parent. */
export interface StartingPoint {
  at: number;
  /** The id and the parent's id of each process, by wmic. Null where that cannot be run. */
  older: string[] | null;
}

let noting: Promise<StartingPoint> | null = null;
let hasPowerShell = true;

/** Must have resolved before the spawn. Servers that start together share one. */
export function noteStartingPoint(): Promise<StartingPoint> {
  return (noting ??= pairsFromWmic().then((older) => {
    noting = null;
    return { at: Date.now(), older };
  }));
}

export function listSince({ at, older }: StartingPoint): ListProcesses {
  const withWmic = older && wmicLister(at, new Set(older));
  return async () => {
    const rows = hasPowerShell ? await listWithPowerShell(at) : null;
    hasPowerShell = rows !== null;
    return rows ?? withWmic?.() ?? null;
  };
}

/** It follows only parents that still live, so the root must. */
export async function endWithTaskkill(root: number): Promise<void> {
  await linesOf(win32.join(SYSTEM, 'taskkill.exe'), ['/T', '/F', '/PID', String(root)]);
}

async function listWithPowerShell(since: number): Promise<ProcessRow[] | null> {
  const oldest = `[DateTimeOffset]::FromUnixTimeMilliseconds(${since - CLOCK_SLACK_MS}).LocalDateTime`;
  const started = '([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds()';
  const script = [
    'Get-CimInstance Win32_Process',
    `Where-Object { $_.CreationDate -ge ${oldest} }`,
    `ForEach-Object { '{0} {1} {2}' -f $_.ProcessId, $_.ParentProcessId, ${started} }`,
  ].join(' | ');
  const file = win32.join(SYSTEM, 'WindowsPowerShell/v1.0/powershell.exe');
  const lines = await linesOf(file, ['-NoProfile', '-NonInteractive', '-Command', script]);
  return lines?.map(([pid, parent, at]) => rowOf(pid, parent, Number(at))) ?? null;
}

/** Not every wmic tells when a process started, so it is dated by the last listing that it was missing from. */
function wmicLister(since: number, older: ReadonlySet<string>): ListProcesses {
  let starts = new Map<string, number>();
  let listedAt = since;
  return async () => {
    const now = Date.now();
    const pairs = await pairsFromWmic();
    if (!pairs) return null;
    const newer = pairs.filter((pair) => !older.has(pair));
    starts = new Map(newer.map((pair) => [pair, starts.get(pair) ?? listedAt]));
    listedAt = now;
    return [...starts].map(([pair, at]) => {
      const [pid, parent] = pair.split(' ');
      return rowOf(pid, parent, at);
    });
  };
}

async function pairsFromWmic(): Promise<string[] | null> {
  const args = ['process', 'get', 'ParentProcessId,ProcessId'];
  const lines = await linesOf(win32.join(SYSTEM, 'wbem/wmic.exe'), args);
  return lines?.map((columns) => columns.reverse().join(' ')) ?? null;
}

function rowOf(pid: string | undefined, parent: string | undefined, started: number): ProcessRow {
  return { pid: Number(pid), parent: Number(parent), group: null, started, isMarked: false };
}
