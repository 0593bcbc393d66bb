import { type Node, parseTree, stripComments } from 'jsonc-parser';
import { isObject, type Json, type KeyPath } from '../../model/json';
import { beginsLine, indentAt, newlineAt } from './lines';
import { append, type Layout, remove, replace, type Sequence } from './sequence';
import { type Span, splice, type TextEditor } from './splice';

// jsonc-parser's own `modify` reformats the lines that it touches, and moves comments to other members.
export const jsoncEditor: TextEditor = {
  append(text, path, items) {
    const { node, layout } = locate(text, path);
    return append(text, sequenceOf(node), () => items.map(inline), layout);
  },

  splice(text, path, change) {
    const { node, layout } = locate(text, path);
    return replace(text, sequenceOf(node), { ...change, items: change.items.map(inline) }, layout);
  },

  remove(text, path, items) {
    const { node } = locate(text, path);
    return remove(text, sequenceOf(node), (index) => isAmong(node.children?.[index], items));
  },

  set(text, path, members) {
    const { node, layout } = locate(text, path);
    const present = valuesOf(node);
    const write = (value: Json, indent: string | null): string =>
      indent === null
        ? inline(value)
        : JSON.stringify(value, null, layout.step).replaceAll('\n', newlineAt(text, node.offset) + indent);
    // A new list has an item on each line, even in an object that is written within one.
    const margin = indentAt(text, node.offset + node.length - 1);
    const indentOf = (value: Json): string | null => (layout.wraps && holdsItems(value) ? margin : null);

    const added = members.filter(([key]) => !present.has(key));
    const render = (indent: string | null): string[] =>
      added.map(([key, value]) => `${JSON.stringify(key)}: ${write(value, indent ?? indentOf(value))}`);
    const replacements = members.flatMap(([key, value]) => {
      const old = present.get(key);
      if (!old) return [];
      const ownLine = old.parent !== undefined && beginsLine(text, old.parent.offset);
      return [{ ...spanOf(old), text: write(value, ownLine ? indentAt(text, old.offset) : null) }];
    });
    // New members come after all others, so the offsets of those still hold.
    return splice(
      added.length > 0 ? append(text, sequenceOf(node), render, { ...layout, wraps: false }) : text,
      replacements,
    );
  },

  unset(text, path, keys) {
    const { node } = locate(text, path);
    return remove(text, sequenceOf(node), (index) => isAmong(node.children?.[index]?.children?.[0], keys));
  },

  hasComment(text, path) {
    const { start, end } = spanOf(locate(text, path).node);
    const source = text.slice(start, end);
    return stripComments(source) !== source;
  },
};

function locate(text: string, path: KeyPath): { node: Node; layout: Layout } {
  const root = parseTree(text, [], { allowTrailingComma: true });
  let node = root;
  for (const key of path)
    node = node && (typeof key === 'number' ? node.children?.[key] : valuesOf(node).get(key));
  if (!root || !node) throw new Error(`There is nothing at ${path.join('.')}.`);

  const first = root.children?.find(({ offset }) => beginsLine(text, offset));
  const step = (first && indentAt(text, first.offset).slice(indentAt(text, root.offset).length)) ?? '';
  const hasLines = ({ offset, length }: Node): boolean => /[\r\n]/.test(text.slice(offset, offset + length));
  const opens = !node.parent || beginsLine(text, node.parent.offset) || hasLines(node);
  return { node, layout: { step: step || '  ', opens, wraps: hasLines(root) } };
}

function holdsItems(value: Json | undefined): boolean {
  return Array.isArray(value) ? value.length > 0 : isObject(value) && Object.values(value).some(holdsItems);
}

/** Of two equal keys the last one counts, as it does for the clients. */
function valuesOf(object: Node): Map<unknown, Node | undefined> {
  return new Map(object.children?.map(({ children: [key, value] = [] }) => [key?.value, value]));
}

function isAmong(node: Node | undefined, texts: ReadonlySet<string>): boolean {
  return typeof node?.value === 'string' && texts.has(node.value);
}

function inline(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(
    ([key, member]) => `${JSON.stringify(key)}: ${inline(member ?? null)}`,
  );
  return `{ ${members.join(', ')} }`;
}

function sequenceOf(node: Node): Sequence {
  return { ...spanOf(node), members: node.children?.map(spanOf) ?? [], comments: 'slash' };
}

function spanOf({ offset, length }: Node): Span {
  return { start: offset, end: offset + length };
}
