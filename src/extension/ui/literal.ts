import { escapeMarkdown, plainLine } from '../../model/format';

/**
 * A stranger's text for a label, a quick pick or a notification. The editor turns `$(name)` into an
 * icon and `[text](target)` into a link in such places, so a zero-width space breaks both.
 */
export function literal(text: string): string {
  return plainLine(text).replace(/(?<=[$\]])(?=\()/g, '\u200b');
}

/** The same for a hover or a tooltip, where icons are found after Markdown's escapes are gone. */
export function literalMarkdown(text: string): string {
  return escapeMarkdown(literal(text));
}

/** A hover's table has no padding, and would wrap at a space that can break. */
export const COLUMN_GAP = '&nbsp;'.repeat(3);
