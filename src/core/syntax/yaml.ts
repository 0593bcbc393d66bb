import { type ErrorCode, isAlias, isMap, isNode, isScalar, isSeq, parseDocument, type YAMLMap } from 'yaml';
import { SyntaxRefusal, type Span, TOO_DEEP, type Tree, type TreeNode } from './tree';

/** A few lines of aliases can stand for billions of values. */
const MOST_ALIASED_VALUES = 100_000;
const MERGE_KEY = '<<';

/** The library's own messages quote the text. */
const CAUSES: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'A backslash starts no known escape; put a Windows path in single quotes',
  BAD_INDENT: 'The indentation is wrong, or a bracket is not closed',
  BAD_SCALAR_START: 'A value that starts with this sign needs quotes',
  BLOCK_AS_IMPLICIT_KEY: 'The indentation is wrong, or a value with a colon needs quotes',
  MISSING_CHAR: 'A quote, colon, comma or dash is missing',
  MULTILINE_IMPLICIT_KEY: 'A colon is missing after a key',
  MULTIPLE_DOCS: 'There is more than one document',
  RESOURCE_EXHAUSTION: TOO_DEEP,
  TAB_AS_INDENT: 'Tabs cannot indent; use spaces',
};

export function parseYaml(text: string, tree: Tree): void {
  // The library's check for repeated keys is quadratic, and the tree makes its own.
  const { errors, contents } = parseDocument(text, { prettyErrors: false, uniqueKeys: false });
  for (const { code, pos } of errors) {
    tree.errors.push({ offset: pos[0], message: CAUSES[code] ?? 'The syntax is not valid' });
  }
  if (contents) new Copier(tree).add(null, '', null, contents, false);
}

/** The YAML between two lines of `---` at the top of a Markdown file. The first is YAML too, so no offset moves. */
export function parseFrontMatter(text: string, tree: Tree): void {
  const end = /^---[ \t]*\r?\n/.test(text) ? text.search(/\n---[ \t]*(\r?\n|$)/) : -1;
  if (end < 0) throw new SyntaxRefusal(0, 'It does not begin with settings between two lines of ---');
  parseYaml(text.slice(0, end + 1), tree);
}

/** Copies the library's nodes into the tree, following aliases and merge keys. */
class Copier {
  private readonly anchors = new Map<string, unknown>();
  private aliasedValues = 0;

  constructor(private readonly tree: Tree) {}

  add(parent: TreeNode | null, name: string, key: Span | null, written: unknown, isCopy: boolean): void {
    const ranges = { key, value: spanOf(written) ?? key ?? { start: 0, end: 0 } };
    const source = this.follow(written, isCopy);
    const copies = isCopy || source !== written;
    if (isMap(source)) {
      this.addPairs(this.tree.add(parent, name, {}, ranges), source, copies);
    } else if (isSeq(source)) {
      const list = this.tree.add(parent, name, [], ranges);
      for (const item of source.items) this.add(list, '', null, item, copies);
    } else {
      const data = isScalar(source) ? source.value : null;
      const isPlain = typeof data === 'string' || typeof data === 'number' || typeof data === 'boolean';
      this.tree.add(parent, name, isPlain ? data : null, ranges);
    }
  }

  private addPairs(node: TreeNode, map: YAMLMap, isCopy: boolean, isMerged = false): void {
    const bases: unknown[] = [];
    for (const { key, value } of map.items) {
      const name = isScalar(key) ? String(key.value) : '';
      if (name === MERGE_KEY) bases.push(...(isSeq(value) ? value.items : [value]));
      else if (!isMerged || !node.children?.has(name)) this.add(node, name, spanOf(key), value, isCopy);
    }
    for (const base of bases.map((written) => this.follow(written, true))) {
      if (isMap(base)) this.addPairs(node, base, true, true);
    }
  }

  private follow(written: unknown, isCopy: boolean): unknown {
    const offset = spanOf(written)?.start ?? 0;
    if (isCopy && ++this.aliasedValues > MOST_ALIASED_VALUES) {
      throw new SyntaxRefusal(offset, 'Its aliases expand past the limit of 100,000 values');
    }
    if (!isAlias(written)) {
      if (!isCopy && isNode(written) && written.anchor) this.anchors.set(written.anchor, written);
      return written;
    }
    if (!this.anchors.has(written.source)) {
      throw new SyntaxRefusal(offset, 'An alias has no anchor; a value that starts with * needs quotes');
    }
    return this.anchors.get(written.source);
  }
}

function spanOf(node: unknown): Span | null {
  return isNode(node) && node.range ? { start: node.range[0], end: node.range[1] } : null;
}
