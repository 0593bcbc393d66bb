import type { Json, KeyPath } from '../../model/json';

export interface Span {
  start: number;
  end: number;
}

export interface Splice extends Span {
  text: string;
}

/** Makes several replacements at once. Those at one offset keep their order, and cuts may overlap. */
export function splice(text: string, splices: readonly Splice[]): string {
  let result = '';
  let done = 0;
  for (const next of [...splices].sort((a, b) => a.start - b.start)) {
    result += text.slice(done, Math.max(done, next.start)) + next.text;
    done = Math.max(done, next.end);
  }
  return result + text.slice(done);
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

export function cut(start: number, end: number): Splice {
  return { start, end, text: '' };
}

/** Replaces `count` members of a list, from the index `start`, with `items`. */
export interface ListSplice {
  start: number;
  count: number;
  items: readonly string[];
}

/** For each new item, the member to quote it like: the one that it replaces, or else the nearest before it. */
export function quotingModels<Member>(
  members: readonly Member[],
  { start, count, items }: ListSplice,
  hadChoice: (member: Member) => boolean,
): (Member | undefined)[] {
  let model = members.slice(0, start).findLast(hadChoice) ?? members.find(hadChoice);
  return items.map((_, index) => {
    const old = index < count ? members[start + index] : undefined;
    if (old !== undefined && hadChoice(old)) model = old;
    return model;
  });
}

/** The edits that filters need, in one syntax. Each takes a text that parses, and changes no other byte of it. */
export interface TextEditor {
  /** Adds to the list at `path`. */
  append(text: string, path: KeyPath, items: readonly string[]): string;
  /** Removes every occurrence from the list at `path`. */
  remove(text: string, path: KeyPath, items: ReadonlySet<string>): string;
  /**
   * Edits the list at `path` by position. The opposite splice gives back every byte, but for what went with a
   * member that was taken out: that comes back laid out and quoted like its neighbours, above any comment left.
   */
  splice(text: string, path: KeyPath, change: ListSplice): string;
  /** Gives keys of the object at `path` a value, in place or at its end. */
  set(text: string, path: KeyPath, members: readonly [string, Json][]): string;
  unset(text: string, path: KeyPath, keys: ReadonlySet<string>): string;
  /** Whether there is a comment inside the value at `path`. */
  hasComment(text: string, path: KeyPath): boolean;
}
