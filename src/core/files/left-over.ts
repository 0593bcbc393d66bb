import { stat } from 'node:fs/promises';
import { isObject } from '../../model/json';

/** Longer than any probe or write. By then the maker's id may have gone to another process. */
const LONGEST_USE_MS = 2 * 86_400_000;

/** Whether a temporary file or folder was left by a process that could not remove it, having been killed. */
export async function isLeftOver(path: string, makerPid: number): Promise<boolean> {
  try {
    process.kill(makerPid, 0);
  } catch (error) {
    if (isObject(error) && error.code === 'ESRCH') return true;
  }
  const stats = await stat(path).catch(() => null);
  return !stats || Date.now() - stats.mtimeMs > LONGEST_USE_MS;
}
