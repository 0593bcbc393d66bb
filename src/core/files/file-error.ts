import { messageOf } from '../../model/format';
import { isObject } from '../../model/json';

export const OUT_OF_FILES = 'Too many files are open. Raise the limit, with "ulimit -n" for example.';

const CAUSES = new Map<unknown, string>([
  ['ENOENT', 'There is no such file or folder.'],
  ['EACCES', 'Permission is denied.'],
  ['EPERM', 'Permission is denied.'],
  ['EROFS', 'The drive is read-only.'],
  ['ENOSPC', 'The drive is full.'],
  ['EDQUOT', 'Your quota on the drive is used up.'],
  ['EFBIG', 'It would be larger than the system allows a file to be.'],
  ['EMFILE', OUT_OF_FILES],
  ['ENFILE', OUT_OF_FILES],
  ['EISDIR', 'It is a folder.'],
  ['EEXIST', 'It is a file, not a folder.'],
  ['ENOTDIR', 'A part of that path is a file, not a folder.'],
]);

/** A sentence in place of the system's code. */
export function explainFileError(error: unknown): string {
  return CAUSES.get(isObject(error) && error.code) ?? messageOf(error).replace(/(?<![.?])$/, '.');
}

export function isOutOfFiles(error: unknown): boolean {
  return CAUSES.get(isObject(error) && error.code) === OUT_OF_FILES;
}

export function isMissing(error: unknown): boolean {
  return isObject(error) && (error.code === 'ENOENT' || error.code === 'ENOTDIR');
}
