import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { SyntaxRefusal, type Span, type Tree, type TreeNode } from './tree';

export function parseToml(text: string, tree: Tree): void {
  const root = tree.add(null, '', {}, { key: null, value: { start: 0, end: text.length } });
  for (const item of statementsOf(text)) {
    if (item.type === 'TOMLKeyValue') addPair(tree, root, item);
    else addTable(tree, root, item);
  }
}

function statementsOf(text: string): AST.TOMLTopLevelTable['body'] {
  try {
    return parseTOML(text, { tomlVersion: '1.1' }).body[0].body;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const isEscape = /escape|code point/i.test(error.message);
    throw new SyntaxRefusal(
      error.index,
      isEscape ? 'A backslash starts no known escape; put a Windows path in single quotes' : error.message,
    );
  }
}

function addTable(tree: Tree, root: TreeNode, table: AST.TOMLTable): void {
  const parts = table.key.keys.map(spanOf);
  let node = root;
  for (const [index, step] of table.resolvedKey.entries()) {
    const key = typeof step === 'string' ? (parts.shift() ?? null) : null;
    const data = typeof table.resolvedKey[index + 1] === 'number' ? [] : {};
    node = node.children?.get(step) ?? tree.add(node, String(step), data, { key, value: spanOf(table) });
    // A table's own header is its place, even when one of its sub-tables came first.
    if (index === table.resolvedKey.length - 1) Object.assign(node, { key, value: spanOf(table) });
  }
  for (const pair of table.body) addPair(tree, node, pair);
}

function addPair(tree: Tree, table: TreeNode, pair: AST.TOMLKeyValue): void {
  let node = table;
  for (const part of pair.key.keys) {
    const name = part.type === 'TOMLBare' ? part.name : part.value;
    const key = spanOf(part);
    if (part === pair.key.keys.at(-1)) addValue(tree, node, name, key, pair.value);
    else node = node.children?.get(name) ?? tree.add(node, name, {}, { key, value: spanOf(pair) });
  }
}

function addValue(
  tree: Tree,
  parent: TreeNode,
  name: string,
  key: Span | null,
  source: AST.TOMLContentNode,
): void {
  const ranges = { key, value: spanOf(source) };
  if (source.type === 'TOMLArray') {
    const list = tree.add(parent, name, [], ranges);
    for (const item of source.elements) addValue(tree, list, '', null, item);
  } else if (source.type === 'TOMLInlineTable') {
    const table = tree.add(parent, name, {}, ranges);
    for (const pair of source.body) addPair(tree, table, pair);
  } else {
    tree.add(parent, name, 'datetime' in source ? source.datetime : source.value, ranges);
  }
}

function spanOf({ range: [start, end] }: { range: [number, number] }): Span {
  return { start, end };
}
