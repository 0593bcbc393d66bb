import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The encoding that a file's byte-order mark names. Without a mark, a file is UTF-8. */
export type Mark = ReturnType<typeof getBOMEncoding>;

export interface DecodedText {
  /** Without the mark, so that offsets agree with an editor's. Line ends are kept. */
  text: string;
  mark: Mark;
  /** Where the text first shows that it was saved in some other encoding, or -1. */
  misreadAt: number;
}

export function decodeText(bytes: Uint8Array): DecodedText {
  const text = legacyHookDecode(bytes);
  const mark = getBOMEncoding(bytes);
  const misreadAt = mark?.startsWith('utf-16') || isUtf8(bytes) ? text.indexOf('\0') : text.indexOf('\ufffd');
  return { text, mark, misreadAt };
}

export function encodeText(text: string, mark: Mark): Buffer {
  const bytes = Buffer.from(mark ? `\ufeff${text}` : text, mark?.startsWith('utf-16') ? 'utf16le' : 'utf8');
  return mark === 'utf-16be' ? bytes.swap16() : bytes;
}

export const MISREAD = 'It is not saved as UTF-8, so some of its characters are misread. Save it as UTF-8.';
