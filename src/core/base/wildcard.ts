/**
 * Whether the whole text fits a pattern in which `*` is any run of characters, and `anyOne`, if given,
 * is any single one. A regular expression would take exponential time on a pattern with many stars.
 */
export function matchesWildcard(pattern: string, text: string, anyOne?: '?'): boolean {
  let inPattern = 0;
  let inText = 0;
  let retry: { inPattern: number; inText: number } | null = null;
  while (inText < text.length) {
    const wanted = pattern[inPattern];
    if (wanted === '*') {
      retry = { inPattern: ++inPattern, inText };
    } else if (wanted !== undefined && (wanted === text[inText] || wanted === anyOne)) {
      inPattern++;
      inText++;
    } else if (retry) {
      inPattern = retry.inPattern;
      inText = ++retry.inText;
    } else {
      return false;
    }
  }
  return /^\**$/.test(pattern.slice(inPattern));
}
