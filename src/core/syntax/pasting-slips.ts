const SLIPS: readonly [RegExp, string][] = [
  [/^\s*(```|~~~)/, 'This line is a Markdown code fence; remove it.'],
  [/^(<{7}|={7}|>{7})/, 'This line marks a merge conflict; resolve it.'],
  [/[\u00a0\u200b\u202f]/, 'This line has a no-break or zero-width space.'],
  [/[“”‘’]/, 'This line has curly quotes.'],
];

/** What came along when a text was copied from a page or a chat. A parser only calls it unexpected, at `offset`. */
export function pastingSlip(text: string, offset: number): string | undefined {
  if (/^\s*"[^"\n]*"\s*:/.test(text)) return 'The outermost braces are missing; put { } around it all.';
  const end = text.indexOf('\n', offset);
  const line = text.slice(text.lastIndexOf('\n', offset - 1) + 1, end < 0 ? undefined : end);
  return SLIPS.find(([pattern]) => pattern.test(line))?.[1];
}
