import { unescape } from 'node:querystring';
import { digest } from '../base/digest';

const EXTENSION = /\.json$/i;
/** Leaves room, within the usual 255 bytes, for the suffix of an atomic write. */
const LONGEST_STEM = 200;
/** All but plain ASCII, which no file system folds or normalises, and a start that hides a file or reads as an option. */
const UNSAFE = /[^\w@.+-]+|^[.-]|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))./gi;

/**
 * A name that is safe on every system, and that `idOfFile` turns back into the id.
 * `hasTwin` is for ids that differ only in case, which Windows and macOS would put in one file.
 */
export function fileNameOf(id: string, hasTwin: boolean): string {
  const safe = id.replace(UNSAFE, percentEncode);
  const stem = hasTwin
    ? safe.replace(/%..|([A-Z])/g, (all, capital) => (capital ? percentEncode(all) : all))
    : safe;
  const fits = stem !== '' && stem.length <= LONGEST_STEM && unescape(stem) === id;
  return `${fits ? stem : `${stem.slice(0, LONGEST_STEM / 2)}~${digest(id)}`}.json`;
}

/** `recorded` is the id inside the file. It counts only where the name had to be shortened from it. */
export function idOfFile(name: string, recorded: unknown): string {
  const isShortened = typeof recorded === 'string' && name.endsWith(`~${digest(recorded)}.json`);
  return isShortened ? recorded : unescape(name.replace(EXTENSION, ''));
}

/** Hidden files are left out, as macOS puts a `._` twin beside each file on some drives. */
export function isSnapshotName(name: string): boolean {
  return EXTENSION.test(name) && !name.startsWith('.');
}

function percentEncode(text: string): string {
  return Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');
}
