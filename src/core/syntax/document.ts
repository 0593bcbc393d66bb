import type { Json, KeyPath } from '../../model/json';
import { parseJson } from './json';
import { parseToml } from './toml';
import { type Ranges, SyntaxRefusal, type SyntaxFault, TOO_DEEP, Tree } from './tree';
import { parseFrontMatter, parseYaml } from './yaml';

export type { Span } from './tree';

/** `json` takes comments and trailing commas too. */
export type Format = 'json' | 'toml' | 'yaml';

/** Of a Markdown file only the front matter is read, and nothing is edited. */
export type Syntax = Format | 'markdown';

export interface ParsedDocument extends Pick<Tree, 'duplicates' | 'extensions'> {
  /** Null for an empty text. With errors, as much as could be read. */
  value: Json;
  errors: SyntaxFault[];
  rangeOf(keyPath: KeyPath): Ranges | null;
}

const PARSERS = { json: parseJson, toml: parseToml, yaml: parseYaml, markdown: parseFrontMatter };

export function formatOf(path: string): Format {
  if (/\.toml$/i.test(path)) return 'toml';
  return /\.ya?ml$/i.test(path) ? 'yaml' : 'json';
}

export function syntaxOf(path: string): Syntax {
  return /\.md$/i.test(path) ? 'markdown' : formatOf(path);
}

/** Never throws on bad text. */
export function parseDocument(text: string, format: Syntax): ParsedDocument {
  const tree = new Tree();
  try {
    // A lone CR ends a line in an editor, but not in these parsers. The swap moves no offset.
    PARSERS[format](format === 'json' ? text : text.replace(/\r(?!\n)/g, '\n'), tree);
  } catch (error) {
    if (error instanceof SyntaxRefusal) tree.errors.push({ offset: error.offset, message: error.message });
    // A library can run out of stack before the tree sees how deep the text goes.
    else if (error instanceof RangeError) tree.errors.push({ offset: 0, message: TOO_DEEP });
    else throw error;
  }
  const { root, errors, duplicates, extensions } = tree;
  return {
    value: root?.data ?? null,
    errors,
    duplicates,
    extensions,
    rangeOf(keyPath) {
      const node = tree.find(keyPath);
      return node && { key: node.key, value: node.value };
    },
  };
}
