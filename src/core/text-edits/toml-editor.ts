import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import type { Json, KeyPath } from '../../model/json';
import { cutLine, indentAt, lineEnd, newlineAt } from './lines';
import { append, hasComment, remove, type Sequence } from './sequence';
import { insertion, type Span, splice, type TextEditor } from './splice';

export const tomlEditor: TextEditor = {
  append: (text, path, items) => append(text, sequenceOf(arrayAt(text, path)), () => items.map(write), null),

  remove(text, path, items) {
    const array = arrayAt(text, path);
    return remove(text, sequenceOf(array), (index) => {
      const element = array.elements[index];
      return element?.type === 'TOMLValue' && element.kind === 'string' && items.has(element.value);
    });
  },

  set: (text, path, members) =>
    members.reduce((edited, [key, value]) => setPair(edited, path, key, value), text),

  unset: (text, path, keys) => [...keys].reduce((edited, key) => unsetPair(edited, [...path, key]), text),

  hasComment: (text, path) => hasComment(text, sequenceOf(arrayAt(text, path))),
};

/** A `key = value`, wherever it is written: under a header, with a dotted key, or in an inline table. */
interface Pair {
  node: AST.TOMLKeyValue;
  path: KeyPath;
  /** How much of `path` the header or the inline table around it supplies. */
  depth: number;
}

function setPair(text: string, table: KeyPath, key: string, value: Json): string {
  const pairs = pairsOf(text);
  const old = pairAt(pairs, [...table, key]);
  if (old) return splice(text, [{ ...spanOf(old.node.value), text: write(value) }]);

  // The new pair follows the table's last one, and is spelled like it.
  const sibling = pairs
    .filter(
      ({ path, depth }) => depth <= table.length && path.length > table.length && startsWith(path, table),
    )
    .at(-1);
  if (!sibling) throw new Error(`The table ${table.join('.')} has no key of its own.`);
  const { node, depth } = sibling;
  const prefix = node.key.keys.slice(0, table.length - depth).map(({ range }) => text.slice(...range));
  const pair = `${[...prefix, key].join('.')} = ${write(value)}`;
  if (node.parent.type === 'TOMLInlineTable')
    return append(text, sequenceOf(node.parent), () => [pair], null);
  const [start, end] = node.range;
  return splice(text, [insertion(lineEnd(text, end), newlineAt(text, start) + indentAt(text, start) + pair)]);
}

function unsetPair(text: string, path: KeyPath): string {
  const node = pairAt(pairsOf(text), path)?.node;
  if (!node) return text;
  const { parent } = node;
  if (parent.type !== 'TOMLInlineTable') return splice(text, [cutLine(text, spanOf(node))]);
  return remove(text, sequenceOf(parent), (index) => parent.body[index] === node);
}

function pairsOf(text: string): Pair[] {
  const walk = (node: AST.TOMLKeyValue, table: KeyPath): Pair[] => {
    const path = [...table, ...getStaticTOMLValue(node.key)];
    const inner = node.value.type === 'TOMLInlineTable' ? node.value.body : [];
    return [{ node, path, depth: table.length }, ...inner.flatMap((pair) => walk(pair, path))];
  };
  return parseTOML(text, { tomlVersion: '1.1' }).body[0].body.flatMap((node) =>
    node.type === 'TOMLTable' ? node.body.flatMap((pair) => walk(pair, node.resolvedKey)) : walk(node, []),
  );
}

function pairAt(pairs: readonly Pair[], wanted: KeyPath): Pair | undefined {
  return pairs.find(({ path }) => path.length === wanted.length && startsWith(path, wanted));
}

function arrayAt(text: string, path: KeyPath): AST.TOMLArray {
  const value = pairAt(pairsOf(text), path)?.node.value;
  if (value?.type !== 'TOMLArray') throw new Error(`There is no list at ${path.join('.')}.`);
  return value;
}

function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, index) => path[index] === key);
}

/** Lists and strings are all that a filter in TOML holds. JSON's escapes are TOML's too, but for DEL. */
function write(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(write).join(', ')}]`;
  return JSON.stringify(value).replaceAll('\u007f', '\\u007f');
}

function sequenceOf(node: AST.TOMLArray | AST.TOMLInlineTable): Sequence {
  const members = node.type === 'TOMLArray' ? node.elements : node.body;
  return { ...spanOf(node), members: members.map(spanOf), comments: 'hash' };
}

function spanOf({ range: [start, end] }: AST.TOMLNode): Span {
  return { start, end };
}
