import { closeSync, constants, fstatSync, openSync, readFileSync, statSync, type Stats } from 'node:fs';
import { isObject } from '../../model/json';
import { isMissing } from './file-error';
import { CONFIG_LIMITS, MEGABYTE } from './limits';
import { type DecodedText, decodeText } from './text-encoding';

/** `cause` is a clause such as "it is a folder". */
export type TextResult = DecodedText | { cause: string; isMissing: boolean };

const CAUSES: Partial<Record<string, string>> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EMFILE: 'too many files are open',
  ENFILE: 'too many files are open',
  ELOOP: 'it is a link that leads back to itself',
  ENAMETOOLONG: 'its name is too long',
};

/** Reads a regular file. It never waits on a pipe or a device, and never throws. */
export function readText(path: string, mostBytes: number): TextResult {
  let handle: number | undefined;
  try {
    // Opening a device can itself have effects, so the path is checked before the handle is.
    let cause = objectionTo(statSync(path), mostBytes);
    if (cause === null) {
      handle = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      const stats = fstatSync(handle);
      cause = objectionTo(stats, mostBytes);
      // The kernel's own files claim to be empty, and some of them never end.
      if (cause === null) return decodeText(stats.size === 0 ? Buffer.of() : readFileSync(handle));
    }
    return { cause, isMissing: false };
  } catch (error) {
    if (isMissing(error)) return { cause: 'it does not exist', isMissing: true };
    const code = isObject(error) && typeof error.code === 'string' ? error.code : 'an unknown error';
    return { cause: CAUSES[code] ?? `the system reports ${code}`, isMissing: false };
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

/** The line in a file by which another program points to a place. Undefined when it cannot be read. */
export function peekLine(path: string): string | undefined {
  const read = readText(path, CONFIG_LIMITS.otherBytes);
  return 'cause' in read ? undefined : read.text.trim();
}

function objectionTo(stats: Stats, mostBytes: number): string | null {
  if (stats.isDirectory()) return 'it is a folder';
  if (!stats.isFile()) return 'it is a pipe or a device, so save its text as a file first';
  return stats.size > mostBytes ? `it is over the limit of ${mostBytes / MEGABYTE} MB` : null;
}
