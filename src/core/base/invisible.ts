/** Odd spaces, and characters that take no room. They come along when text is copied from a page or a chat. */
const INVISIBLE = /[^\S \t\r\n]|\p{Cf}/u;

/** Names what a reader would overlook in a command, path or URL, such as `an invisible character (U+200B)`. */
export function invisibleIn(text: string): string | null {
  const [character] = INVISIBLE.exec(text) ?? [];
  if (character === undefined) return null;
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return `${/\p{Zs}/u.test(character) ? 'a special space' : 'an invisible character'} (U+${code})`;
}
