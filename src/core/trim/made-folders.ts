// A folder that a trim makes for its file goes again with that file, unless something else is in it by then.
import { rmdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { ClaimChanges, FileEdit } from '../../model/trim';
import { lineage, statsOf } from '../files/paths';
import { creationOf, type OwnedRules } from '../filters/owned-rules';

export function claimFolders(edits: readonly FileEdit[], claims: OwnedRules): void {
  for (const { file, before, after } of edits) {
    for (const path of lineage(dirname(file))) {
      if (after === null) claims.release(creationOf({ path }, []));
      else if (before === null && !statsOf(path)) claims.add(creationOf({ path }, []));
    }
  }
}

export async function removeEmptyFolders({ released }: ClaimChanges): Promise<void> {
  const made = released.flatMap(({ kind, file, path }) =>
    kind === 'created' && path.length === 0 ? file : [],
  );
  // The deepest go first. For a file, or a folder that is in use, this fails and changes nothing.
  for (const path of made.sort((a, b) => b.length - a.length)) await rmdir(path).catch(() => undefined);
}
