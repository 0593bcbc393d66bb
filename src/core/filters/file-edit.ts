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

import { CONFIG_LIMITS } from '../files/limits';
import { readText } from '../files/read-text';
import type { DecodedText } from '../files/text-encoding';
import { InputError } from '../base/input-error';

/** Null when there is no such file. One that cannot be read must not pass for that, or it would be overwritten. */
export function readForEdit(file: string): DecodedText | null {
  const result = readText(file, CONFIG_LIMITS.jsonBytes);
  if ('text' in result) return result;
  if (result.isMissing) return null;
  throw new InputError(`${file} cannot be edited: ${result.cause}.`);
}
