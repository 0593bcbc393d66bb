import type { FileEdit } from '../../model/trim';
import { InputError } from '../base/input-error';
import type { ConfigContext, Entry } from '../config/entry';
import { CONFIG_LIMITS } from '../files/limits';
import { readText } from '../files/read-text';
import type { DecodedText } from '../files/text-encoding';
import { maskConfigText } from '../secrets/mask';
import { secretsOf } from '../secrets/secrets';

/** An edit with the texts that the user is shown. The lines around a filter are often a server's keys. */
export function fileEdit(
  file: string,
  before: string | null,
  after: string | null,
  entries: readonly Entry[],
): FileEdit {
  const secrets = entries.flatMap((entry) => secretsOf(entry.launch, entry.secrets).values);
  const masked = (text: string | null): string => maskConfigText(text ?? '', secrets).replace(/\r\n?/g, '\n');
  return { file, before, after, shown: { before: masked(before), after: masked(after) } };
}

/** A file's text, after the edits that are planned already. Null when there is no such file. */
export function textToEdit(file: string, { plannedTexts }: ConfigContext): string | null {
  const planned = plannedTexts?.get(file);
  return planned === undefined ? (readForEdit(file)?.text ?? null) : planned;
}

/** Null when there is no such file. One that cannot be read must not pass for that, or it would be overwritten. */
export function readForEdit(file: string): DecodedText | null {
  const result = readText(file, CONFIG_LIMITS.jsonBytes);
  if ('text' in result) return result;
  if (result.isMissing) return null;
  throw new InputError(`${file} cannot be edited: ${result.cause}.`);
}
