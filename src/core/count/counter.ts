import type { TiktokenBPE } from 'js-tiktoken/lite';
import type { Encoding, Family } from '../../model/basis';
import { sum } from '../../model/totals';
import { WeakCache } from '../base/weak-cache';
import { FAMILIES, measure, weighted, weightsOf } from './families';
import { pieceCounter } from './piece-counter';
import { asSent, type Rendering } from './rendering';
import type { FixedText, Passage } from './request-model';
import { wordCounter } from './word-counter';

export interface Counter {
  encoding: Encoding;
  /** Whose tokens it estimates. With null, it gives the encoding's own. */
  family: Family | null;
  rendering: Rendering;
  /** An encoding's count equals js-tiktoken's unless it is approximate. `<|endoftext|>` and the like are plain text. */
  count(text: string): Count;
  fixed(text: FixedText): number;
}

export interface Count {
  tokens: number;
  /** True when the text holds an unbroken run that was too long to merge whole. */
  approximate: boolean;
}

/** Loads one encoding's table, once. */
export function loadCounter(encoding: Encoding): Promise<Counter> {
  const counter =
    counters.get(encoding) ?? TABLES[encoding]().then((table) => createCounter(encoding, table.default));
  counters.set(encoding, counter);
  return counter;
}

/** The counter for a family's models, which builds on that of o200k_base. It is the same object each time. */
export function counterFor(base: Counter, family: Family | null): Counter {
  return family === null ? base : estimators.get(base, family, () => createEstimator(base, family));
}

function createEstimator(base: Counter, family: Family): Counter {
  const rules = FAMILIES[family];
  const weights = weightsOf(rules);
  return {
    encoding: base.encoding,
    family,
    rendering: rules.rendering,
    count(text) {
      const meter = new Meter(base);
      const measures = measure(text, rules, (piece) => meter.text(piece));
      return { tokens: Math.round(weighted(measures, weights)), approximate: meter.approximate };
    },
    fixed: (text) => Math.round(base.fixed(text) * rules.fixed[text.kind]),
  };
}

const estimators = new WeakCache<Counter>();
const counters = new Map<Encoding, Promise<Counter>>();

const TABLES: Record<Encoding, () => Promise<{ default: TiktokenBPE }>> = {
  o200k_base: () => import('js-tiktoken/ranks/o200k_base'),
  cl100k_base: () => import('js-tiktoken/ranks/cl100k_base'),
};

// The encodings' patterns overflow the stack on a run of millions of characters.
const LONGEST_WORD = 1_000_000;
// Merging is quadratic in a piece's bytes.
const LONGEST_PIECE_BYTES = 512;
const SLICE_BYTES = 256;
const MOST_SLICES = 64;
const MOST_CACHED_PIECES = 250_000;

function createCounter(encoding: Encoding, table: TiktokenBPE): Counter {
  const piecePattern = new RegExp(table.pat_str, 'gu');
  const merge = pieceCounter(table);
  const known = new Map<string, number>();

  function countPiece(piece: string): number {
    let tokens = known.get(piece);
    if (tokens === undefined) {
      if (known.size >= MOST_CACHED_PIECES) known.clear();
      known.set(piece, (tokens = merge(piece)));
    }
    return tokens;
  }

  function estimate(run: string): number {
    return estimateRun(run, (slice) => sum(slice.match(piecePattern) ?? [], countPiece));
  }

  function countWord(word: string): Count {
    if (word.length > LONGEST_WORD) return { tokens: estimate(word), approximate: true };
    const pieces = word.match(piecePattern) ?? [];
    const tokens = sum(pieces, (piece) => (isLong(piece) ? estimate(piece) : countPiece(piece)));
    return { tokens, approximate: pieces.some(isLong) };
  }

  return {
    encoding,
    family: null,
    rendering: asSent,
    count: wordCounter(countWord),
    fixed: (text) => text[encoding],
  };
}

function isLong(piece: string): boolean {
  // No UTF-16 unit takes more than three bytes.
  return piece.length * 3 > LONGEST_PIECE_BYTES && Buffer.byteLength(piece) > LONGEST_PIECE_BYTES;
}

/** Counts a run slice by slice. Of an enormous run, evenly spaced slices stand for the rest. */
function estimateRun(run: string, countSlice: (slice: string) => number): number {
  const length = Math.round((SLICE_BYTES * run.length) / Buffer.byteLength(run));
  const step = Math.ceil(run.length / length / MOST_SLICES) * length;
  let tokens = 0;
  let counted = 0;
  for (let start = 0; start < run.length; start += step) {
    const slice = run.slice(characterStart(run, start), characterStart(run, start + length));
    tokens += countSlice(slice);
    counted += slice.length;
  }
  return Math.round((tokens * run.length) / counted);
}

function characterStart(text: string, index: number): number {
  const isInsidePair = (text.codePointAt(index - 1) ?? 0) > 0xffff;
  return isInsidePair ? index - 1 : index;
}

/** Counts the parts of one thing, and remembers whether any count was approximate. */
export class Meter {
  approximate = false;

  constructor(private readonly counter: Counter) {}

  text(text: string | FixedText | undefined): number {
    if (typeof text !== 'string') return text ? this.counter.fixed(text) : 0;
    const { tokens, approximate } = this.counter.count(text);
    this.approximate ||= approximate;
    return tokens;
  }

  passage(passage: Passage): number {
    return sum(passage, (part) => this.text(part));
  }
}
