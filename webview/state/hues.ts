import type { ServerRow } from '../../src/model/report';
import { sum } from '../../src/model/totals';

/**
 * Turns from the theme's blue, in degrees: blue, rose, teal, violet, green, red, sky, magenta and indigo.
 * Orange and yellow are left out, as they darken to brown and olive, and mean a warning elsewhere.
 */
const HUES = [0, 92, -70, 46, -102, 118, -32, 70, 24];
/** The largest servers are at least `APART` degrees from each other. */
const LEADERS = 3;
const APART = 60;

type Sized = Pick<ServerRow, 'id' | 'tokens'>;

interface Neighbour {
  hue: number;
  tokens: number;
}

/**
 * Gives each measured server a hue, the largest first. A `known` server keeps its own, also while it is
 * away, so that nothing changes colour when sizes, order or client do.
 */
export function assignHues(rows: readonly Sized[], known: readonly [string, number][]): Map<string, number> {
  const hues = new Map(known.filter(([, hue]) => HUES.includes(hue)));
  const ranked = rows
    .flatMap(({ id, tokens }) => (tokens === null ? [] : { id, tokens }))
    .sort((a, b) => b.tokens - a.tokens);
  const coloured = (servers: typeof ranked): Neighbour[] =>
    servers.flatMap(({ id, tokens }) => {
      const hue = hues.get(id);
      return hue === undefined ? [] : { hue, tokens };
    });
  const others = coloured(ranked);
  for (const [rank, { id, tokens }] of ranked.entries()) {
    if (hues.has(id)) continue;
    const hue = bestHue(others, rank < LEADERS ? coloured(ranked.slice(0, LEADERS)) : []);
    hues.set(id, hue);
    others.push({ hue, tokens });
  }
  return hues;
}

/** Far from the leaders above all, then used by the fewest, then like the least area of the map. */
function bestHue(others: readonly Neighbour[], leaders: readonly Neighbour[]): number {
  const likeness = (hue: number, servers: readonly Neighbour[]): number =>
    sum(servers, (other) => other.tokens * Math.max(0, APART - Math.abs(other.hue - hue)));
  const [best] = HUES.map((hue) => ({
    hue,
    clash: likeness(hue, leaders),
    uses: sum(others, (other) => Number(other.hue === hue)),
    likeness: likeness(hue, others),
  })).sort((a, b) => a.clash - b.clash || a.uses - b.uses || a.likeness - b.likeness);
  return best?.hue ?? 0;
}
