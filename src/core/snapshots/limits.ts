import { formatCount } from '../../model/format';

export const MEBIBYTE = 1024 * 1024;

/** What some JSON takes. Values count as well as bytes, as `{}` is two bytes to send and many times that to hold. */
export interface Size {
  bytes: number;
  values: number;
}

/** Each is far above real use. Together they keep a run within 1 GB of memory. */
export const LIMITS = {
  /** Of all that a server sends during one reading of its list. */
  reply: { bytes: 32 * MEBIBYTE, values: 1_000_000 },
  /** Of the replies of all the servers that are weighed together. */
  run: { bytes: 48 * MEBIBYTE, values: 1_500_000 },
  /** Of the snapshot files that one option names. More than a reply, because a dump is indented. */
  files: { bytes: 100 * MEBIBYTE, values: 4_000_000 },
  toolValues: 100_000,
  /** Lines on stdout that are no message. A flood of them would starve the other probes. */
  strayLines: 100_000,
  pages: 2_000,
  tools: 100_000,
  /** Levels of JSON in one tool. Everything downstream may recurse this far. */
  nesting: 200,
} as const;

const [COMMA, BRACKET, BRACE] = [0x2c, 0x5b, 0x7b];

/** Sizes up JSON without parsing it. A value begins at a comma or an opening bracket, and those in strings count too. */
export function sizeOf(json: Uint8Array): Size {
  let values = 0;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === COMMA || byte === BRACKET || byte === BRACE) values++;
  }
  return { bytes: json.length, values };
}

/** A running total that is held to a limit. */
export class Allowance {
  readonly used: Size = { bytes: 0, values: 0 };

  constructor(private readonly limit: Size) {}

  /** Returns the limit that is now passed, in words, or null. */
  spend({ bytes, values }: Size): string | null {
    this.used.bytes += bytes;
    this.used.values += values;
    if (this.used.bytes > this.limit.bytes) return `the limit of ${this.limit.bytes / MEBIBYTE} MiB`;
    return this.used.values > this.limit.values
      ? `the limit of ${formatCount(this.limit.values)} JSON values`
      : null;
  }

  refund({ bytes, values }: Size): void {
    this.spend({ bytes: -bytes, values: -values });
  }
}
