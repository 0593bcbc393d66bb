// What happened, from the model's and the server's logs alone.
import type { Json } from '../../../src/model/json';
import { sum } from '../../../src/model/totals';
import { count, textsOf } from '../request-size';
import { CALLS, SEARCHED, type Outcome } from './plan';
import type { Logs } from './play';
import type { Scene } from './scenes';

export const FIELDS = ['calls', 'errors', 'denied', 'loads', 'resultTokens'] as const;

export type ToolCounts = { name: string } & Record<(typeof FIELDS)[number], number>;

/** Throws when the run strayed from the plan, as an agreement on it would then prove less than it seems to. */
export function truthOf({ search, countsServerText }: Scene, { received, served }: Logs) {
  const results = received.slice(search ? 2 : 1);
  if (results.length !== CALLS.length)
    throw new Error(`The model got ${results.length} results for ${CALLS.length} calls.`);

  const found = search ? received[1] : null;
  const missed = search && SEARCHED.find((tool) => !names(found, tool));
  if (missed) throw new Error(`The search did not find ${missed}: ${excerpt(found)}`);

  const calls = CALLS.map(({ tool, shelf, outcome: planned }, at) => {
    const answer = served.find((call) => call.shelf === shelf);
    const outcome: Outcome = !answer ? 'denied' : answer.isError ? 'error' : 'ok';
    if (outcome !== planned)
      throw new Error(`The call of ${tool} ended as ${outcome}, not ${planned}: ${excerpt(results[at])}`);
    const texts = countsServerText ? (answer?.texts ?? []) : textsOf(results[at]);
    return { tool, outcome, tokens: count(texts.join('\n')) };
  });

  return {
    requests: received.length,
    ofTool(name: string): ToolCounts {
      const own = calls.filter(({ tool }) => tool === name);
      return {
        name,
        calls: own.length,
        errors: own.filter(({ outcome }) => outcome === 'error').length,
        denied: own.filter(({ outcome }) => outcome === 'denied').length,
        loads: names(found, name) ? 1 : 0,
        resultTokens: sum(own, ({ tokens }) => tokens),
      };
    },
  };
}

function names(result: Json | undefined, tool: string) {
  return new RegExp(`${tool}\\b`).test(JSON.stringify(result ?? null));
}

function excerpt(result: Json | undefined) {
  return JSON.stringify(result ?? null).slice(0, 300);
}
