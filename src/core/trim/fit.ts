import type { ToolCost } from '../../model/cost';
import { nameOf, onAfter, type Selection, type ToolRef } from '../../model/selection';
import { figureOf, tally, type Tally, type TallyInput } from '../../model/totals';

export interface FitRequest {
  /** The most that the figure may be. */
  target: number;
  /** What has been chosen already. It stands. */
  from: Selection;
  mayCut: (tool: ToolRef) => boolean;
  /** The names of the tools that one needs, on its own server. */
  needs: (tool: ToolRef) => Iterable<string>;
}

/** Tools that share a name are switched together, so they are one here. */
interface Candidate extends ToolRef {
  /** In the figure that is fitted. */
  weight: number;
  loaded: number;
  /** Null when unknown. */
  calls: number | null;
}

/**
 * Proposes cuts, in the order in which they are least missed, until the figure is down to the target. When that is
 * out of reach, it proposes every cut that there is.
 */
export function fitToBudget(setup: TallyInput, request: FitRequest): ToolRef[] {
  const { target, from } = request;
  const tallyWith = (cuts: readonly ToolRef[]): Tally =>
    tally(setup, onAfter({ ...from, drop: [...from.drop, ...cuts] }));
  const slackOf = ({ total }: Tally): number => target - figureOf(total, setup.figure);
  const start = tallyWith([]);
  const steps = stepsOf(candidatesOf(setup, start), request);
  const after = (count: number): Tally => tallyWith(steps.slice(0, count).flat());

  // The figure falls with each step, but it can jump up once, when so few tools are left that they are no longer deferred.
  const jump = firstCount(0, steps.length, (count) => after(count).defers !== start.defers);
  const fits = (count: number): boolean => slackOf(after(count)) >= 0;
  const beforeJump = firstCount(0, jump - 1, fits);
  const count = beforeJump < jump ? beforeJump : firstCount(jump, steps.length, fits);
  const cuts = steps.slice(0, count).flat();
  if (count > steps.length) return cuts;
  const fewer = withoutNeedless(cuts, after(count), slackOf(after(count)), request);
  return slackOf(tallyWith(fewer)) >= 0 ? fewer : cuts;
}

/** The first count from `low` to `high` that passes a test which all higher ones pass too, or else `high + 1`. */
function firstCount(low: number, high: number, passes: (count: number) => boolean): number {
  if (low > high) return low;
  const middle = (low + high) >> 1;
  return passes(middle) ? firstCount(low, middle - 1, passes) : firstCount(middle + 1, high, passes);
}

/** The tools that are on: the unused by size, then those whose use is unknown by size, then the used by tokens per call. */
function candidatesOf({ figure }: TallyInput, { servers, defers }: Tally): Candidate[] {
  const weightOf = ({ tokens, deferredTokens }: ToolCost): number =>
    defers && figure === 'up-front' ? (deferredTokens ?? tokens) : tokens;
  const candidates = [...servers].flatMap(([server, { tools }]) => {
    const byName = new Map<string, Candidate>();
    for (const tool of tools) {
      const { weight = 0, loaded = 0 } = byName.get(tool.name) ?? {};
      const sizes = { weight: weight + weightOf(tool), loaded: loaded + tool.tokens };
      byName.set(tool.name, { server, tool: tool.name, ...sizes, calls: tool.use?.callsAnywhere ?? null });
    }
    return [...byName.values()];
  });
  const stageOf = ({ calls }: Candidate): number => (calls === 0 ? 0 : calls === null ? 1 : 2);
  const perCall = ({ weight, calls }: Candidate): number => weight / Math.max(1, calls ?? 1);
  return candidates.sort((a, b) => stageOf(a) - stageOf(b) || perCall(b) - perCall(a) || b.loaded - a.loaded);
}

/** The cuts in order. A tool goes no sooner than the last tool that needs it, and so never if one of those stays. */
function stepsOf(ranked: readonly Candidate[], { mayCut, needs }: FitRequest): Candidate[][] {
  const open = new Map(ranked.map((tool) => [nameOf(tool), tool]));
  const takeWithNeeds = (first: Candidate): Candidate[] => {
    const step = open.delete(nameOf(first)) ? [first] : [];
    for (const member of step) {
      for (const tool of needs(member)) {
        const needed = open.get(nameOf({ server: member.server, tool }));
        if (needed && open.delete(nameOf(needed))) step.push(needed);
      }
    }
    return step;
  };
  for (const tool of ranked) if (!mayCut(tool)) takeWithNeeds(tool);
  return ranked
    .toReversed()
    .map(takeWithNeeds)
    .filter((step) => step.length > 0)
    .reverse();
}

/** The last cut may overshoot, and some save nothing. So tools in use come back while there is room, as do those. */
function withoutNeedless(
  cuts: readonly Candidate[],
  { servers }: Tally,
  slack: number,
  { needs }: FitRequest,
): Candidate[] {
  const gone = new Set(cuts.map(nameOf));
  let room = slack;
  for (const cut of cuts.toReversed()) {
    const { server, weight, calls } = cut;
    const isWorthIt = (weight === 0 || calls !== 0) && weight <= room && servers.get(server)?.tools.length;
    if (!isWorthIt || [...needs(cut)].some((tool) => gone.has(nameOf({ server, tool })))) continue;
    gone.delete(nameOf(cut));
    room -= weight;
  }
  return cuts.filter((cut) => gone.has(nameOf(cut)));
}
