import type { ToolCost } from '../../model/cost';
import { figureAfter, onAfter, type Selection, type ToolRef } from '../../model/selection';
import { sum, tally, type TallyInput } from '../../model/totals';
import type { Fit, FitRequest } from '../../model/trim';

/** Proposes the fewest cuts that bring the figure down to the target. It ranks by size alone. */
export function fitToBudget(setup: TallyInput, request: FitRequest): Fit {
  const { target, from } = request;
  const withCuts = (cuts: ToolRef[]): Selection => ({ ...from, drop: [...from.drop, ...cuts] });
  const figureWith = (cuts: ToolRef[]): number => figureAfter(setup, withCuts(cuts));
  if (figureWith([]) <= target) return { selection: from, reached: true };

  // Cuts can take a client below the point where it defers, so both ways of counting are tried.
  const proposals = waysOfCounting(setup).map((defers) => {
    const { figure, offers } = offersOf(setup, request, defers);
    const { savings, cutsOf } = bestCuts(offers);
    const enough = savings.findIndex((saving) => figure - saving <= target);
    const foreseen = enough === -1 ? savings.length - 1 : enough;
    // The savings foresee neither deferral nor what several servers share, so fewer cuts may do.
    const cuts = cutsOf(lowered(foreseen, (count) => figureWith(cutsOf(count)) <= target));
    return { cuts, miss: Math.max(0, figureWith(cuts) - target) };
  });
  const best = proposals.reduce((a, b) => ((b.miss - a.miss || b.cuts.length - a.cuts.length) < 0 ? b : a));
  return { selection: withCuts(best.cuts), reached: best.miss === 0 };
}

/** Lowers a count for as long as it fits. Each try totals every tool, so the steps start long. */
function lowered(start: number, fits: (count: number) => boolean): number {
  if (start === 0 || !fits(start - 1)) return start;
  let count = start - 1;
  for (let step = count; step > 0; step >>= 1) {
    while (count >= step && fits(count - step)) count -= step;
  }
  return count;
}

/** The tools of one server that may be cut, heaviest first, and what cutting the first n of them saves. */
interface Offer {
  cuts: ToolRef[];
  savings: number[];
}

function waysOfCounting({ figure, request: { deferral } }: TallyInput): boolean[] {
  if (figure === 'loaded') return [false];
  return 'limit' in deferral ? [true, false] : [deferral.when === 'always'];
}

function offersOf(
  setup: TallyInput,
  { keep, from }: FitRequest,
  defers: boolean,
): { figure: number; offers: Offer[] } {
  const request = { ...setup.request, deferral: { when: defers ? 'always' : 'never' } as const };
  const { total, servers } = tally({ ...setup, request }, onAfter(from));
  const kept = new Set([...keep, ...from.restore].map(keyOf));
  const weightOf = (tool: ToolCost): number => (defers ? (tool.deferredTokens ?? tool.tokens) : tool.tokens);

  const offers = setup.servers.flatMap(({ id, cost }): Offer[] => {
    const server = servers.get(id);
    if (!server || !cost) return [];
    // A filter goes by name, so tools that share one go together.
    const weights = new Map<string, number>();
    for (const tool of server.tools) weights.set(tool.name, (weights.get(tool.name) ?? 0) + weightOf(tool));
    const open = [...weights]
      .filter(([tool]) => !kept.has(keyOf({ server: id, tool })))
      .sort(([, a], [, b]) => b - a);

    let saved = 0;
    const savings = [0, ...open.map(([, weight]) => (saved += weight))];
    if (open.length > 0 && open.length === weights.size) {
      const own = request.overheads.filter(
        ({ needs, servers: ids }) => needs === 'tools' && ids.every((one) => one === id),
      );
      savings[open.length] =
        (cost.keptWhenEmpty ? saved : server.upFront) +
        sum(own, (overhead) => (defers ? overhead.deferredTokens : overhead.tokens));
    }
    return [{ cuts: open.map(([tool]) => ({ server: id, tool })), savings }];
  });
  return { figure: total.upFront, offers };
}

/**
 * The most that each number of cuts can save. Heaviest first is not enough, since a server's last tool
 * takes its instructions with it; so this is a knapsack over how many tools each server gives up.
 */
function bestCuts(offers: readonly Offer[]): { savings: Float64Array; cutsOf: (count: number) => ToolRef[] } {
  let savings: Float64Array = Float64Array.of(0);
  const choices = offers.map((offer) => {
    const { next, taken } = withOffer(savings, offer.savings);
    savings = next;
    return { offer, taken };
  });

  const cutsOf = (count: number): ToolRef[] => {
    let left = count;
    const lastFirst = [...choices].reverse().map(({ offer, taken }) => {
      const own = taken[left] ?? 0;
      left -= own;
      return offer.cuts.slice(0, own);
    });
    return lastFirst.reverse().flat();
  };
  return { savings, cutsOf };
}

/** The best savings with one more server, and how many of each number of cuts are that server's. */
function withOffer(
  savings: Float64Array,
  offered: readonly number[],
): { next: Float64Array; taken: Uint32Array } {
  const next = new Float64Array(savings.length + offered.length - 1).fill(-Infinity);
  const taken = new Uint32Array(next.length);
  for (const [own, saving] of offered.entries()) {
    for (let others = 0; others < savings.length; others++) {
      const together = saving + (savings[others] ?? 0);
      if (together <= (next[others + own] ?? 0)) continue;
      next[others + own] = together;
      taken[others + own] = own;
    }
  }
  return { next, taken };
}

function keyOf({ server, tool }: ToolRef): string {
  return JSON.stringify([server, tool]);
}
