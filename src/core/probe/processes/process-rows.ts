import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

const LISTING_MS = 10_000;

export interface ProcessRow {
  pid: number;
  parent: number;
  /** Null on Windows, which has no groups. */
  group: number | null;
  /** Milliseconds since the epoch. It is 0 on Unix, where ids are handed out in turn and so tell enough. */
  started: number;
  isMarked: boolean;
}

/** The living processes, or null if the system will not tell. Ones that are older than the tree may be left out. */
export type ListProcesses = () => Promise<ProcessRow[] | null>;

/** The words of each line of figures that a program prints. Null for none: a real list holds the lister itself. */
export async function linesOf(file: string, args: string[]): Promise<string[][] | null> {
  try {
    const options = {
      cwd: dirname(file),
      encoding: 'latin1',
      timeout: LISTING_MS,
      windowsHide: true,
    } as const;
    const running = promisify(execFile)(file, args, options);
    // wmic waits for its input to end, and may answer in UTF-16.
    running.child.stdin?.end();
    const lines = (await running).stdout.replaceAll('\0', '').match(/(?<=^ *)\d.*\S/gm);
    return lines?.map((line) => line.split(/\s+/)) ?? null;
  } catch {
    return null;
  }
}
