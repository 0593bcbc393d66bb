import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { FileEdit } from '../../model/trim';

/** An edit as a patch, with its secrets masked. */
export function unifiedDiff({ file, before, after, shown }: FileEdit): string {
  const nameOf = (text: string | null): string => (text === null ? '/dev/null' : file);
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(
    nameOf(before),
    nameOf(after),
    shown.before,
    shown.after,
    undefined,
    undefined,
    options,
  );
}
