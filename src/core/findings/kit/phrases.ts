import { formatList, plainLine } from '../../../model/format';

/** The longest name that the protocol allows a tool. */
const LONGEST_QUOTE = 128;

/** A stranger's text, in quotes and of bounded length. */
export function quote(text: string): string {
  return `"${shorten(text)}"`;
}

export function shorten(text: string): string {
  if (text.length <= LONGEST_QUOTE) return plainLine(text);
  // Masking comes later and cannot know half a secret, so a word that is cut keeps too little to be one.
  const start = text.slice(0, LONGEST_QUOTE).replace(/(?<=[!-~]{7})[!-~]+$|\p{Cs}$/u, '');
  return `${plainLine(start)}…`;
}

/** `"a", "b", "c" and 4 more` */
export function quoteList(names: readonly string[]): string {
  return describeList(names, quote);
}

/** Describes the first few items and counts the rest, so that a message stays short. */
export function describeList<Item>(
  items: readonly Item[],
  describe: (item: Item) => string,
  most = 3,
): string {
  return formatList(
    items.map((item, index) => (index < most ? describe(item) : '')),
    most,
  );
}

/** The words that agree with the number of `items`. */
export function agree(items: readonly unknown[], one: string, several: string): string {
  return items.length === 1 ? one : several;
}

export function namesOf(tools: readonly { name: string }[]): string[] {
  return tools.map((tool) => tool.name);
}

/** The lower-case words of a name or a phrase, whether it is in camelCase, snake_case, kebab-case or prose. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, ' ');
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
