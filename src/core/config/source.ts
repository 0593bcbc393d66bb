import type { Json, KeyPath } from '../../model/json';
import { CONFIG_LIMITS } from '../files/limits';
import { readText } from '../files/read-text';
import { type DecodedText, MISREAD } from '../files/text-encoding';
import { type ParsedDocument, parseDocument, type Syntax, syntaxOf } from '../syntax/document';
import { pastingSlip } from '../syntax/pasting-slips';

const FORMAT_NAMES = {
  json: 'JSON',
  toml: 'TOML',
  yaml: 'YAML',
  markdown: 'Markdown with YAML front matter',
};

/** A config file as it is on disk, whoever reads it. */
export interface ParsedFile extends Omit<DecodedText, 'text'> {
  document: ParsedDocument;
  lineAt(offset: number): number;
  lineOf(keyPath: KeyPath): number;
}

export interface FileFault {
  /** Null when the file could not be opened. */
  line: number | null;
  message: string;
  isMissing: boolean;
}

export function loadSource(path: string, format: Syntax = syntaxOf(path)): ParsedFile | FileFault {
  const read = readText(path, format === 'json' ? CONFIG_LIMITS.jsonBytes : CONFIG_LIMITS.otherBytes);
  if ('cause' in read) {
    return { line: null, message: `The file cannot be read: ${read.cause}.`, isMissing: read.isMissing };
  }
  return parseSource(read, format);
}

export function parseSource({ text, mark, misreadAt }: DecodedText, format: Syntax): ParsedFile | FileFault {
  const document = parseDocument(text, format);
  const lineAt = lineFinder(text);
  const [error] = document.errors;
  if (error) {
    const cause = error.message.charAt(0).toLowerCase() + error.message.slice(1);
    const slip = misreadAt >= 0 ? MISREAD : pastingSlip(text, error.offset);
    const message = `The file cannot be read as ${FORMAT_NAMES[format]}: ${cause}.${slip ? ` ${slip}` : ''}`;
    return { line: lineAt(error.offset), message, isMissing: false };
  }
  const lineOf = (keyPath: KeyPath): number => {
    const ranges = document.rangeOf(keyPath);
    return ranges ? lineAt((ranges.key ?? ranges.value).start) : 1;
  };
  return { document, mark, misreadAt, lineAt, lineOf };
}

function lineFinder(text: string): (offset: number) => number {
  let breaks: number[] | undefined;
  return (offset) => {
    breaks ??= Array.from(text.matchAll(/\r(?!\n)|\n/g), ({ index }) => index);
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? offset) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** The value in a client's own state file, which changes too often to watch and is not the user's to fix. */
export function peek(path: string): Json | undefined {
  const source = loadSource(path);
  return 'message' in source ? undefined : source.document.value;
}
