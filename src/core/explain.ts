import type { Encoding } from '../model/basis';
import { formatCount, formatShare, plural } from '../model/format';
import type { Fact } from './formats/sections/outline';
import { loadCounter } from './count/counter';

/** What a text costs, and how far the usual rule of thumb is from that. */
export interface Explanation {
  encoding: Encoding;
  tokens: number;
  approximate: boolean;
  /** For JSON, the count without its layout, which is how a client sends a schema. Else null. */
  compactTokens: number | null;
  /** In Unicode code points. */
  characters: { total: number; ascii: number; cjk: number; other: number };
  /** The length divided by four, rounded up. */
  estimate: number;
}

const CJK =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Bopomofo}\u3000-\u303f\uff00-\uffef]/u;
/** Below this, the scripts' shared marks, such as the middle dot, belong to Latin text. */
const FIRST_CJK = '\u1100';

export async function explainText(text: string, encoding: Encoding): Promise<Explanation> {
  const counter = await loadCounter(encoding);
  const { tokens, approximate } = counter.count(text);
  const compact = compactJson(text);
  const characters = countCharacters(text);
  return {
    encoding,
    tokens,
    approximate,
    compactTokens: compact === null ? null : counter.count(compact).tokens,
    characters,
    estimate: Math.ceil(characters.total / 4),
  };
}

export function explanationFacts(explanation: Explanation): Fact[] {
  const { encoding, tokens, approximate, compactTokens, characters, estimate } = explanation;
  const { total, ascii, cjk, other } = characters;
  const split = `${formatCount(ascii)} ASCII, ${formatCount(cjk)} CJK, ${formatCount(other)} other`;
  const error = `${formatShare(Math.abs(estimate - tokens) / tokens)} too ${estimate > tokens ? 'high' : 'low'}`;
  return [
    { label: 'Tokens', text: `${approximate ? 'about ' : ''}${formatCount(tokens)} in ${encoding}` },
    ...(compactTokens === null || compactTokens === tokens
      ? []
      : [{ label: 'Compact JSON', text: `${plural(compactTokens, 'token')}, as a client would send it` }]),
    { label: 'Characters', text: `${formatCount(total)} (${split})` },
    {
      label: 'Length / 4',
      text: `${formatCount(estimate)}, which is ${estimate === tokens ? 'right' : error}`,
    },
  ];
}

function countCharacters(text: string): Explanation['characters'] {
  const counts = { total: 0, ascii: 0, cjk: 0, other: 0 };
  for (const character of text) {
    counts.total++;
    if (character < '\u0080') counts.ascii++;
    else if (character >= FIRST_CJK && CJK.test(character)) counts.cjk++;
    else counts.other++;
  }
  return counts;
}

function compactJson(text: string): string | null {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? JSON.stringify(value) : null;
  } catch {
    return null;
  }
}
