import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { FileEdit } from '../../model/trim';
import type { Entry } from '../config/entry';
import { maskConfigText } from '../secrets/mask';
import { secretsOf } from '../secrets/secrets';

/** An edit with the diff that the user is shown. The lines around a filter are often a server's keys. */
export function fileEdit(
  file: string,
  before: string | null,
  after: string | null,
  entries: readonly Entry[],
): FileEdit {
  const secrets = entries.flatMap((entry) => secretsOf(entry.launch, entry.secrets).values);
  const shown = (text: string): string => maskConfigText(text, secrets).replace(/\r\n?/g, '\n');
  const diff = createTwoFilesPatch(
    before === null ? '/dev/null' : file,
    after === null ? '/dev/null' : file,
    shown(before ?? ''),
    shown(after ?? ''),
    undefined,
    undefined,
    {
      context: 3,
      headerOptions: FILE_HEADERS_ONLY,
    },
  );
  return { file, before, after, diff };
}
