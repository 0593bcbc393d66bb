import { isAlias, isCollection, isMap, isNode, isPair, isScalar, isSeq, parseDocument } from 'yaml';
import type { Node, Pair, YAMLMap, YAMLSeq } from 'yaml';
import type { KeyPath } from '../../model/json';
import { InputError } from '../base/input-error';
import type { Span } from './splice';

export interface Located {
  /** Null in an empty file. */
  node: Node | null;
  /** The key that holds it. The root and an item of a list have none. */
  pair: Pair | null;
  /** Whether there are brackets or braces around it. */
  inFlow: boolean;
}

/** Refuses a value that is written elsewhere or used elsewhere, as the edit would reach other servers. */
export function locate(text: string, path: KeyPath): Located {
  // As in the reader, a lone CR ends a line. The swap moves no offset.
  const { contents } = parseDocument(text.replace(/\r(?!\n)/g, '\n'), {
    uniqueKeys: false,
    keepSourceTokens: true,
  });
  let found: Located = { node: contents, pair: null, inFlow: false };
  for (const key of path) {
    const { node } = found;
    const pair = isMap(node) ? (pairOf(node, String(key)) ?? null) : null;
    const child: unknown = isSeq(node) ? node.items[Number(key)] : pair?.value;
    if (!isNode(child) || isAlias(child) || child.anchor !== undefined) {
      throw new InputError(
        `${path.join('.')} is shared through a YAML anchor, so an edit would change more than that. Make it by hand.`,
      );
    }
    found = { node: child, pair, inFlow: isCollection(node) && node.flow === true };
  }
  return found;
}

/** Of two equal keys the last one counts. */
export function pairOf(map: YAMLMap, name: string): Pair | undefined {
  return map.items.findLast(({ key }) => isScalar(key) && String(key.value) === name);
}

/** The library's own range of a block runs on over the comments and blank lines below it. */
export function spanOf(text: string, node: unknown): Span {
  if (isPair(node)) {
    const key = spanOf(text, node.key);
    if (!isNode(node.value)) return key;
    const value = spanOf(text, node.value);
    return { start: key.start, end: value.end > value.start ? value.end : colonEnd(text, node) };
  }
  const [start, end] = (isNode(node) ? node.range : null) ?? [0, 0];
  if (isCollection(node) && !node.flow)
    return { start, end: Math.max(start, spanOf(text, node.items.at(-1)).end) };
  return { start, end: start + text.slice(start, end).replace(/[\r\n][ \t\r\n]*$/, '').length };
}

export function colonEnd(text: string, { key }: Pair): number {
  return text.indexOf(':', spanOf(text, key).end) + 1;
}

/** The items of a block list, each with its dash. */
export function dashedSpans(text: string, { items, srcToken }: YAMLSeq): Span[] {
  const tokens = srcToken?.type === 'block-seq' ? srcToken.items.flatMap(({ start }) => start) : [];
  return tokens
    .filter(({ type }) => type === 'seq-item-ind')
    .map(({ offset }, index) => ({ start: offset, end: spanOf(text, items[index]).end }));
}
