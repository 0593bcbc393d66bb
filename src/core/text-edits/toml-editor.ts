import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { isObject, type Json, type KeyPath } from '../../model/json';
import { cutLine, indentAt, lineEnd, newlineAt } from './lines';
import { append, type Layout, remove, replace, type Sequence, WITHIN_LINE } from './sequence';
import { insertion, quotingModels, type Span, splice, type TextEditor } from './splice';

/** What a literal string can hold, as it has no escapes. */
const LITERAL = /^[^'\p{Cc}]*$/u;

export const tomlEditor: TextEditor = {
  append(text, path, items) {
    const array = arrayAt(text, path);
    return append(text, sequenceOf(array), () => items.map(write), layoutOf(array));
  },

  splice(text, path, change) {
    const array = arrayAt(text, path);
    const models = quotingModels(
      array.elements,
      change,
      (node) => isString(node) && LITERAL.test(node.value),
    );
    const items = change.items.map((item, index) => {
      const model = models[index];
      return isString(model) && model.style === 'literal' && LITERAL.test(item) ? `'${item}'` : write(item);
    });
    return replace(text, sequenceOf(array), { ...change, items }, layoutOf(array));
  },

  remove(text, path, items) {
    const array = arrayAt(text, path);
    return remove(text, sequenceOf(array), (index) => {
      const element = array.elements[index];
      return isString(element) && items.has(element.value);
    });
  },

  set: (text, path, members) =>
    members.reduce((edited, [key, value]) => setPair(edited, path, key, value), text),

  unset: (text, path, keys) => [...keys].reduce((edited, key) => unsetPair(edited, [...path, key]), text),

  hasComment(text, path) {
    const node = pairAt(pairsOf(text), path)?.node.value ?? headedTable(text, path);
    const [start, end] = node?.range ?? [0, 0];
    return parse(text).comments.some(({ range: [at] }) => at > start && at < end);
  },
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
  if (!sibling) return setFirstPair(text, table, key, value);
  const { node, depth } = sibling;
  const prefix = node.key.keys.slice(0, table.length - depth).map(({ range }) => text.slice(...range));
  const name = [...prefix, writeKey(key)].join('.');
  return node.parent.type === 'TOMLInlineTable'
    ? addInline(text, node.parent, name, value)
    : addLine(text, spanOf(node), name, value);
}

function setFirstPair(text: string, table: KeyPath, key: string, value: Json): string {
  const inline = pairAt(pairsOf(text), table)?.node.value;
  if (inline?.type === 'TOMLInlineTable') return addInline(text, inline, writeKey(key), value);
  const header = headedTable(text, table)?.key;
  if (!header) throw new Error(`The table ${table.join('.')} has no header or key of its own.`);
  return addLine(text, spanOf(header), writeKey(key), value);
}

function addInline(text: string, table: AST.TOMLInlineTable, name: string, value: Json): string {
  return append(text, sequenceOf(table), () => [`${name} = ${write(value)}`], WITHIN_LINE);
}

function addLine(text: string, after: Span, name: string, value: Json): string {
  const lead = newlineAt(text, after.start) + indentAt(text, after.start);
  const written =
    Array.isArray(value) && value.length > 0
      ? `[${value.map((item) => `${lead}${WITHIN_LINE.step}${write(item)},`).join('')}${lead}]`
      : write(value);
  return splice(text, [insertion(lineEnd(text, after.end), `${lead}${name} = ${written}`)]);
}

/** Before TOML 1.1 an inline table was meant to stay on its line. */
function layoutOf(array: AST.TOMLArray): Layout {
  return { ...WITHIN_LINE, wraps: array.parent.parent.type !== 'TOMLInlineTable' };
}

function unsetPair(text: string, path: KeyPath): string {
  const node = pairAt(pairsOf(text), path)?.node;
  if (!node) return text;
  const { parent } = node;
  if (parent.type !== 'TOMLInlineTable') return splice(text, [cutLine(text, spanOf(node))]);
  return remove(text, sequenceOf(parent), (index) => parent.body[index] === node);
}

function parse(text: string): AST.TOMLProgram {
  return parseTOML(text, { tomlVersion: '1.1' });
}

function headedTable(text: string, path: KeyPath): AST.TOMLTable | undefined {
  return parse(text)
    .body[0].body.filter((node) => node.type === 'TOMLTable')
    .find(({ resolvedKey }) => resolvedKey.length === path.length && startsWith(resolvedKey, path));
}

function pairsOf(text: string): Pair[] {
  const walk = (node: AST.TOMLKeyValue, table: KeyPath): Pair[] => {
    const path = [...table, ...getStaticTOMLValue(node.key)];
    const inner = node.value.type === 'TOMLInlineTable' ? node.value.body : [];
    return [{ node, path, depth: table.length }, ...inner.flatMap((pair) => walk(pair, path))];
  };
  return parse(text).body[0].body.flatMap((node) =>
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

function isString(node: AST.TOMLContentNode | undefined): node is AST.TOMLStringValue {
  return node?.type === 'TOMLValue' && node.kind === 'string';
}

function writeKey(key: string): string {
  return /^[\w-]+$/.test(key) ? key : write(key);
}

/** Writes a value within a line. JSON's escapes are TOML's too, but for DEL. */
function write(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(write).join(', ')}]`;
  if (isObject(value)) {
    const pairs = Object.entries(value).map(([key, member]) => `${writeKey(key)} = ${write(member ?? null)}`);
    return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
  }
  return JSON.stringify(value).replaceAll('\u007f', '\\u007f');
}

function sequenceOf(node: AST.TOMLArray | AST.TOMLInlineTable): Sequence {
  const members = node.type === 'TOMLArray' ? node.elements : node.body;
  return { ...spanOf(node), members: members.map(spanOf), comments: 'hash' };
}

function spanOf({ range: [start, end] }: AST.TOMLNode): Span {
  return { start, end };
}
