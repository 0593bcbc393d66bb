import { normalize } from 'node:path';

/** Equal for two spellings of one path. On Windows the editor lower-cases the drive letter. */
export function fileKey(path: string): string {
  return process.platform === 'linux' ? normalize(path) : normalize(path).toLowerCase();
}
