import { isUtf8 } from 'node:buffer';

export type Charset = 'utf-8' | 'utf-16le' | 'utf-16be' | 'utf-32le' | 'utf-32be' | 'windows-1252';

/** How a file was saved, so that it can be written back the same way. */
export interface TextEncoding {
  charset: Charset;
  bom: boolean;
}

export interface DecodedText {
  /** Without the byte-order mark, so that offsets agree with an editor's. Line ends are kept. */
  text: string;
  encoding: TextEncoding;
}

const BOM = '\ufeff';
/** UTF-32 comes first, as its little-endian mark begins with that of UTF-16. */
const UNICODE: readonly Charset[] = ['utf-32le', 'utf-32be', 'utf-16le', 'utf-16be', 'utf-8'];
/** Without a mark, the zero bytes of a leading ASCII character give a wide encoding away. */
const ZERO_PATTERNS: Partial<Record<string, Charset>> = {
  x000: 'utf-32le',
  '000x': 'utf-32be',
  x0x0: 'utf-16le',
  '0x0x': 'utf-16be',
};
/** Bytes 0x80 to 0x9f, where Windows-1252 differs from Latin-1. Node's decoder confuses the two. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

export function decodeText(content: Uint8Array): DecodedText {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const marked = UNICODE.find((charset) => {
    const mark = encode(BOM, charset);
    return mark.equals(bytes.subarray(0, mark.length));
  });
  const zeros = [...bytes.subarray(0, 4)].map((byte) => (byte === 0 ? '0' : 'x')).join('');
  const charset = marked ?? ZERO_PATTERNS[zeros] ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  const text = decode(bytes, charset);
  return { text: marked ? text.slice(1) : text, encoding: { charset, bom: marked !== undefined } };
}

export function encodeText(text: string, { charset, bom }: TextEncoding): Buffer {
  return encode(bom ? BOM + text : text, charset);
}

function decode(bytes: Buffer, charset: Charset): string {
  switch (charset) {
    case 'utf-8':
    case 'utf-16le':
      return bytes.toString(charset);
    case 'utf-16be':
      return Buffer.from(bytes.subarray(0, bytes.length & ~1))
        .swap16()
        .toString('utf-16le');
    case 'utf-32le':
    case 'utf-32be':
      return Array.from({ length: bytes.length >> 2 }, (_, index) => {
        const point = charset === 'utf-32le' ? bytes.readUInt32LE(index * 4) : bytes.readUInt32BE(index * 4);
        return point > 0x10ffff ? '\ufffd' : String.fromCodePoint(point);
      }).join('');
    case 'windows-1252':
      return bytes
        .toString('latin1')
        .replace(/[\x80-\x9f]/g, (sign) => WINDOWS_1252.charAt(sign.charCodeAt(0) - 0x80));
  }
}

function encode(text: string, charset: Charset): Buffer {
  switch (charset) {
    case 'utf-8':
    case 'utf-16le':
      return Buffer.from(text, charset);
    case 'utf-16be':
      return Buffer.from(text, 'utf-16le').swap16();
    case 'utf-32le':
      return encode(text, 'utf-32be').swap32();
    case 'utf-32be': {
      const points = Array.from(text, (sign) => sign.codePointAt(0) ?? 0);
      const bytes = Buffer.alloc(points.length * 4);
      points.forEach((point, index) => bytes.writeUInt32BE(point, index * 4));
      return bytes;
    }
    case 'windows-1252':
      return Buffer.from(
        text.replace(/[\u0100-\uffff]/g, (sign) =>
          WINDOWS_1252.includes(sign) ? String.fromCharCode(0x80 + WINDOWS_1252.indexOf(sign)) : '?',
        ),
        'latin1',
      );
  }
}
