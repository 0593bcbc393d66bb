import { isMap, isScalar, isSeq, visit, type YAMLMap, type YAMLSeq } from 'yaml';
import { isObject, type Json, type KeyPath } from '../../model/json';
import { beginsLine, cutLine, lineEnd, lineStart, newlineAt } from './lines';
import { append, overwrite, remove, replace, type Sequence, WITHIN_LINE } from './sequence';
import {
  cut,
  insertion,
  type ListSplice,
  quotingModels,
  type Span,
  splice,
  type Splice,
  type TextEditor,
} from './splice';
import { colonEnd, dashedSpans, locate, type Located, pairOf, spanOf } from './yaml-nodes';
import { canBePlain, writeFlowPair, writeKey, writeValue } from './yaml-scalars';

/**
 * A key without a value counts as an empty list: `append` fills it, and `remove` leaves a block list so.
 * The library could write the document back, but it would lay all of it out anew.
 */
export const yamlEditor: TextEditor = {
  append(text, path, items) {
    const found = locate(text, path);
    const { node, pair } = found;
    if (!isSeq(node)) return fill(text, found, [...items]);
    const end = { start: node.items.length, count: 0, items };
    if (!node.flow) return spliceBlock(text, node, written(node, end));
    // Lines within brackets have to be indented further than their key.
    const hasOwnLine = pair !== null && beginsLine(text, spanOf(text, pair).start);
    const layout = { ...WITHIN_LINE, opens: hasOwnLine, wraps: hasOwnLine };
    return append(text, sequenceOf(text, node), () => [...written(node, end).items], layout);
  },

  remove(text, path, items) {
    const { node } = locate(text, path);
    if (!isSeq(node)) return text;
    const isDoomed = (index: number): boolean => {
      const item = node.items[index];
      return isScalar(item) && typeof item.value === 'string' && items.has(item.value);
    };
    if (node.flow) return remove(text, sequenceOf(text, node), isDoomed);
    return splice(
      text,
      dashedSpans(text, node).flatMap((span, index) => (isDoomed(index) ? [cutMember(text, span)] : [])),
    );
  },

  splice(text, path, change) {
    const found = locate(text, path);
    const { node } = found;
    if (!isSeq(node)) throw new Error(`There is no list at ${path.join('.')}.`);
    if (node.flow) return replace(text, sequenceOf(text, node), written(node, change), WITHIN_LINE);
    const edited = spliceBlock(text, node, written(node, change));
    return change.count === node.items.length && change.items.length === 0
      ? markEmpty(edited, found, '[]')
      : edited;
  },

  set: (text, path, members) =>
    members.reduce((edited, [key, value]) => setPair(edited, path, key, value), text),

  unset: (text, path, keys) => [...keys].reduce((edited, key) => unsetPair(edited, path, key), text),

  hasComment(text, path) {
    const { node } = locate(text, path);
    const { start, end } = spanOf(text, node);
    const outside = [cut(0, start), cut(end, text.length)];
    visit(node, { Scalar: (_, scalar) => void outside.push({ ...spanOf(text, scalar), text: '' }) });
    return splice(text, outside).includes('#');
  },
};

function written({ items: members, flow = false }: YAMLSeq, change: ListSplice): ListSplice {
  const hadChoice = (node: unknown): boolean =>
    isScalar(node) && typeof node.value === 'string' && canBePlain(node.value, flow);
  const models = quotingModels(members, change, hadChoice);
  const items = change.items.map((item, index) => {
    // Quotes that a value forces on us are single, so double ones were chosen by the user.
    const old = index < change.count ? members[change.start + index] : undefined;
    const model = models[index];
    const style = isScalar(model) ? model.type : undefined;
    const isDouble = isScalar(old) ? old.type === 'QUOTE_DOUBLE' : style === 'QUOTE_DOUBLE';
    return writeValue(item, flow, isDouble ? 'QUOTE_DOUBLE' : style === 'QUOTE_SINGLE' ? style : 'PLAIN');
  });
  return { ...change, items };
}

function spliceBlock(text: string, list: YAMLSeq, change: ListSplice): string {
  const { start, count, items } = change;
  const spans = dashedSpans(text, list);
  const first = spans[0]?.start ?? 0;
  const previous = spans[start + count - 1];
  const lead = leadAt(text, first);
  const added = items.slice(count);
  const resized = splice(text, [
    ...spans.slice(start + items.length, start + count).map((span) => cutMember(text, span)),
    previous
      ? insertion(lineEnd(text, previous.end), added.map((item) => `${lead}- ${item}`).join(''))
      : insertion(first, added.map((item) => `- ${item}${lead}`).join('')),
  ]);
  return overwrite(
    resized,
    list.items.map((item) => spanOf(text, item)),
    change,
  );
}

function setPair(text: string, path: KeyPath, key: string, value: Json): string {
  const found = locate(text, path);
  const { node } = found;
  const members = Object.fromEntries([[key, value]]);
  if (!isMap(node) || isMarkedEmpty(text, found)) return fill(text, found, members);
  if (pairOf(node, key)) return fill(text, locate(text, [...path, key]), value);
  if (node.flow) return append(text, sequenceOf(text, node), () => [writeFlowPair(key, value)], WITHIN_LINE);
  const { start, end } = spanOf(text, node);
  return splice(text, [insertion(lineEnd(text, end), blockOf(members, leadAt(text, start)))]);
}

function unsetPair(text: string, path: KeyPath, key: string): string {
  const found = locate(text, path);
  const { node } = found;
  const pair = isMap(node) ? pairOf(node, key) : undefined;
  if (!isMap(node) || !pair) return text;
  if (node.flow) return remove(text, sequenceOf(text, node), (index) => node.items[index] === pair);
  const edited = splice(text, [cutMember(text, spanOf(text, pair))]);
  return node.items.length === 1 ? markEmpty(edited, found, '{}') : edited;
}

/** Gives a key, or an empty file, a value in place of the one that it has. */
function fill(text: string, { node, pair, inFlow }: Located, value: Json): string {
  if (!pair) {
    const newline = newlineAt(text, 0);
    const block = blockOf(value, newline);
    return text === '' || text.endsWith(newline)
      ? text + block.slice(newline.length) + newline
      : text + block;
  }
  const { start, end } = spanOf(text, pair);
  const colon = colonEnd(text, pair);
  if (!inFlow && hasMembers(value))
    return splice(text, [
      cut(colon, end),
      insertion(lineEnd(text, end), blockOf(value, `${leadAt(text, start)}  `)),
    ]);
  const isInPlace = isScalar(node) && end > colon;
  const word = writeValue(value, inFlow, isScalar(node) ? node.type : undefined);
  return splice(text, [
    isInPlace ? { ...spanOf(text, node), text: word } : { start: colon, end, text: ` ${word}` },
  ]);
}

/** The lines of a list or an object, each after a `lead`. */
function blockOf(value: Json, lead: string): string {
  if (Array.isArray(value)) return value.map((item) => `${lead}- ${writeValue(item, false)}`).join('');
  return Object.entries(isObject(value) ? value : {})
    .map(([key, member = null]) => {
      const rest = hasMembers(member) ? blockOf(member, `${lead}  `) : ` ${writeValue(member, false)}`;
      return `${lead}${writeKey(key)}:${rest}`;
    })
    .join('');
}

function hasMembers(value: Json): boolean {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}

/** A client that wants a list or an object refuses a key without a value. */
function markEmpty(text: string, { pair }: Located, mark: '[]' | '{}'): string {
  return pair ? splice(text, [insertion(colonEnd(text, pair), ` ${mark}`)]) : text;
}

function isMarkedEmpty(text: string, { pair, inFlow }: Located): boolean {
  return pair !== null && !inFlow && text.startsWith(' {}', colonEnd(text, pair));
}

function cutMember(text: string, span: Span): Splice {
  // The first key of an item shares its line with the dash, which stays.
  if (!beginsLine(text, span.start)) return cut(span.start, span.end);
  const line = cutLine(text, span);
  const newline = newlineAt(text, 0);
  const isFirstLine = lineStart(text, span.start) === 0 && text.startsWith(newline, line.end);
  return isFirstLine ? cut(0, line.end + newline.length) : line;
}

/** A line break, and the spaces that lead to the column of an offset. */
function leadAt(text: string, offset: number): string {
  return newlineAt(text, offset) + ' '.repeat(offset - lineStart(text, offset));
}

function sequenceOf(text: string, node: YAMLSeq | YAMLMap): Sequence {
  const members = node.items.map((item: unknown) => spanOf(text, item));
  return { ...spanOf(text, node), members, comments: 'hash' };
}
