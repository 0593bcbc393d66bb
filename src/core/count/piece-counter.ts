import { Tiktoken, type TiktokenBPE } from 'js-tiktoken/lite';

const MOST_CACHED_RANKS = 500_000;

/**
 * Counts the tokens of one piece, as cut by an encoding's pattern.
 *
 * js-tiktoken's constructor decodes every rank, which takes longer than all the counting. So it is
 * given none, and its map of ranks is replaced by one that reads them from the table on demand.
 * That field is internal: the version is pinned, and a property test compares with the plain encoder.
 */
export function pieceCounter(table: TiktokenBPE): (piece: string) => number {
  const rankOf = indexRanks(table.bpe_ranks);
  const known = new Map<string, number | null>();

  /** `bytes` are decimal numbers, joined by commas. */
  function get(bytes: string): number | null {
    let rank = known.get(bytes);
    if (rank === undefined) {
      rank = rankOf(Buffer.from(bytes.split(',').map(Number)));
      if (known.size >= MOST_CACHED_RANKS) known.clear();
      known.set(bytes, rank);
    }
    return rank;
  }

  const encoder = new Tiktoken({ ...table, pat_str: '[^]+', bpe_ranks: '' });
  Object.assign(encoder, { rankMap: { get } });
  return (piece) => (rankOf(Buffer.from(piece)) === null ? encoder.encode(piece, [], []).length : 1);
}

const SPACE = 32;
// More than twice the tokens of the largest encoding, so that probes are short.
const SLOTS = 2 ** 19;

/**
 * Looks up the rank of some bytes in one of js-tiktoken's tables. A table is one line: a mark, the
 * first rank, and consecutive tokens in base64. It is indexed where it lies, since cutting it into 200,000
 * strings for a Map takes several times as long as counting a typical setup.
 */
function indexRanks(table: string): (bytes: Buffer) => number | null {
  const [heading = '', firstRank = ''] = /^\S+ (\d+) /.exec(table) ?? [];
  const codes = Buffer.from(`${table} `, 'latin1');
  const starts = new Int32Array(SLOTS);
  const ranks = new Int32Array(SLOTS);

  let rank = Number(firstRank);
  for (let start = heading.length; start < codes.length; rank++) {
    let hash = 0;
    let end = start;
    for (let code; (code = codes[end++] ?? SPACE) !== SPACE;) hash = mix(hash, code);
    let slot = slotOf(hash);
    while (starts[slot] !== 0) slot = (slot + 1) % SLOTS;
    starts[slot] = start;
    ranks[slot] = rank;
    start = end;
  }

  return (bytes) => {
    const token = bytes.toString('base64');
    let hash = 0;
    for (let at = 0; at < token.length; at++) hash = mix(hash, token.charCodeAt(at));
    for (let slot = slotOf(hash), start; (start = starts[slot]); slot = (slot + 1) % SLOTS) {
      if (codes[start + token.length] === SPACE && table.startsWith(token, start)) return ranks[slot] ?? null;
    }
    return null;
  };
}

function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x9e3779b1);
}

function slotOf(hash: number): number {
  return hash >>> 13;
}
