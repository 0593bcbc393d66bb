import { formatCount } from '../../model/format';
import type { Json, JsonObject, KeyPath } from '../../model/json';
import { CONFIG_LIMITS } from '../files/limits';

/** Offsets into the decoded text. The end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Ranges {
  /** Null for the root and for an item of a list. */
  key: Span | null;
  value: Span;
}

export interface SyntaxFault {
  offset: number;
  /** Never quotes the text, which may hold a secret. */
  message: string;
}

/** A value and where it was written. Every format is parsed into these. */
export interface TreeNode extends Ranges {
  data: Json;
  parent: TreeNode | null;
  depth: number;
  children: Map<string | number, TreeNode> | null;
}

/** Ends a parse that cannot usefully go on. */
export class SyntaxRefusal extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

export const TOO_DEEP = `It is nested deeper than the limit of ${CONFIG_LIMITS.depth} levels`;
const TOO_MANY = `It is over the limit of ${formatCount(CONFIG_LIMITS.values)} values`;

/** What a parser fills in. */
export class Tree {
  root: TreeNode | null = null;
  readonly errors: SyntaxFault[] = [];
  /** Where a key is written again. The last one counts, as with `JSON.parse`. */
  readonly duplicates: number[] = [];
  /** The first use of each thing that plain JSON forbids. */
  readonly extensions: { comments?: number; trailingCommas?: number } = {};
  private size = 0;

  /** Objects and lists are added empty, and fill up as their children are added. */
  add(parent: TreeNode | null, name: string, data: Json, { key, value }: Ranges): TreeNode {
    const depth = parent ? parent.depth + 1 : 0;
    if (depth > CONFIG_LIMITS.depth) throw new SyntaxRefusal(value.start, TOO_DEEP);
    if (++this.size > CONFIG_LIMITS.values) throw new SyntaxRefusal(value.start, TOO_MANY);
    const node: TreeNode = { key, value, data, parent, depth, children: null };
    if (!parent) return (this.root ??= node);
    parent.children ??= new Map();
    if (Array.isArray(parent.data)) {
      parent.children.set(parent.data.push(data) - 1, node);
    } else {
      if (parent.children.has(name)) this.duplicates.push((key ?? value).start);
      parent.children.set(name, node);
      setOwn(parent.data as JsonObject, name, data);
    }
    return node;
  }

  find(keyPath: KeyPath): TreeNode | null {
    return keyPath.reduce((node, key) => node?.children?.get(key) ?? null, this.root);
  }
}

function setOwn(object: JsonObject, key: string, value: Json): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}
