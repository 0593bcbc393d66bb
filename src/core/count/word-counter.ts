import type { Count } from './counter';

const SLOT_BITS = 17;
const APOSTROPHE = 39;

/**
 * Counts a text word by word, and remembers the words, which mostly repeat. No token spans an ASCII letter and an
 * ASCII character after it that is neither a letter nor an apostrophe, so a word ends there.
 *
 * Words are hashed and compared where they lie: cutting each one out for a Map is slower.
 */
export function wordCounter(countWord: (word: string) => Count): (text: string) => Count {
  const words = new Array<string>(2 ** SLOT_BITS).fill('');
  const counts = new Int32Array(2 ** SLOT_BITS);

  return (text) => {
    const total = { tokens: 0, approximate: false };
    for (let start = 0, end = 0; end < text.length; start = end) {
      let hash = 0;
      let code: number;
      do {
        code = text.charCodeAt(end++);
        hash = Math.imul(hash ^ code, 0x9e3779b1);
      } while (end < text.length && !(isLetter(code) && endsWord(text.charCodeAt(end))));

      const slot = hash >>> (32 - SLOT_BITS);
      if (isAt(words[slot] ?? '', text, start, end)) {
        total.tokens += counts[slot] ?? 0;
        continue;
      }
      // A plain slice would keep the whole text in memory for as long as the word is remembered.
      const word = ` ${text.slice(start, end)}`.slice(1);
      const { tokens, approximate } = countWord(word);
      total.tokens += tokens;
      total.approximate ||= approximate;
      if (!approximate) [words[slot], counts[slot]] = [word, tokens];
    }
    return total;
  };
}

function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90);
}

function endsWord(next: number): boolean {
  return next < 128 && next !== APOSTROPHE && !isLetter(next);
}

function isAt(word: string, text: string, start: number, end: number): boolean {
  if (word.length !== end - start) return false;
  for (let at = 0; at < word.length; at++)
    if (word.charCodeAt(at) !== text.charCodeAt(start + at)) return false;
  return true;
}
