import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isMissing } from '../files/file-error';
import { isFolder } from '../files/paths';

/**
 * The files with such a name in a folder, and up to `depth` folders below it. A folder that cannot be listed is
 * among them, so that reading it fails and is reported: the glob libraries pass over it in silence.
 */
export async function filesBelow(folder: string, name: RegExp, depth = 0): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) =>
    isMissing(error) ? [] : null,
  );
  if (!entries) return [folder];
  const found = entries.map(async (entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory() && !(entry.isSymbolicLink() && isFolder(path)))
      return name.test(entry.name) ? [path] : [];
    return depth > 0 ? filesBelow(path, name, depth - 1) : [];
  });
  return (await Promise.all(found)).flat();
}
