// What a report says, before a format decides how it looks. Every string in an outline is raw text,
// possibly a stranger's: the printers make it safe, so no section has to remember to.
import type { SchemaCounter } from '../../../model/detail';
import type { Diff } from '../../../model/diff';

export interface Section {
  title?: string;
  /** Detail that a pull-request comment folds away. */
  folded?: boolean;
  /** A section with no blocks is not printed. */
  blocks: Block[];
}

export type Block = Grid | Facts | Items | Remark;

export type Tone = 'good' | 'caution' | 'bad' | 'muted';

/** A column of names, then columns of figures. */
export interface Grid {
  type: 'grid';
  headings: string[];
  rows: GridRow[];
}

export interface GridRow {
  name: string;
  /** One per heading after the first, or a few words that stand in for them all. */
  figures: string[] | string;
  /** A `part` belongs to the row above it. */
  role?: 'part' | 'total';
  /** How many other parts a part is inside of. */
  depth?: number;
  /** The length of its bar, from 0 to 1. */
  bar?: number;
  tone?: Tone;
}

export interface Facts {
  type: 'facts';
  facts: Fact[];
}

export interface Fact {
  label: string;
  text: string;
  tone?: Tone;
}

export interface Items {
  type: 'items';
  items: Item[];
}

export interface Item {
  title: string;
  /** Stands beside the title. */
  aside?: string;
  facts?: Fact[];
  lines: string[];
  tone?: Tone;
}

/** Small print. */
export interface Remark {
  type: 'remark';
  text: string;
}

export function gridOf(headings: string[], rows: GridRow[]): Block[] {
  return rows.length > 0 ? [{ type: 'grid', headings, rows }] : [];
}

export function factsOf(facts: Fact[]): Block[] {
  return facts.length > 0 ? [{ type: 'facts', facts }] : [];
}

export function itemsOf(items: Item[]): Block[] {
  return items.length > 0 ? [{ type: 'items', items }] : [];
}

export function remarkIf(applies: boolean, text: string): Block[] {
  return applies ? [{ type: 'remark', text }] : [];
}

/** Room for a finding that gives several fixes. They come last, so a cut would take them first. */
export const LONGEST_MESSAGE = 1_200;

/** At most `most` characters of a text, never ending in half of one. */
export function clip(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/** A bar for a fraction of `cells`. It is never empty, so that a small figure still shows. */
export function barOf(fraction: number, cells: number): string {
  const eighths = Math.max(1, Math.round(fraction * cells * 8));
  return '█'.repeat(Math.floor(eighths / 8)) + (EIGHTHS[eighths % 8] ?? '');
}

export interface RenderOptions {
  /** The comparison with a baseline. */
  diff?: Diff | null;
  /** The growth that the diff may show, in tokens. */
  maxGrowth?: number | null;
  /** How many entries each list of tools or findings shows. */
  top?: number;
  /** Whether to list every finding, the small ones too. */
  allFindings?: boolean;
  /** Whether to show the parameters of tools, and the fields inside them. */
  params?: boolean;
  schemaOf?: SchemaCounter;
  /** When this run began to weigh, in milliseconds since the epoch. */
  startedAt?: number;
  color?: boolean;
  columns?: number;
}
