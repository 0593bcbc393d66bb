import { isOn, type ServerCost, type ToolCost } from '../../../model/cost';
import type { Snapshot, ToolDefinition } from '../../../model/snapshot';
import { memoize } from '../../base/weak-cache';
import { sentDefinitions } from '../../count/count-request';
import type { CountingRules, ServerToCount } from '../../count/types';

export interface ServerToReview extends ServerToCount {
  /** Equal for entries with the same launch; null when there is none. */
  identity: string | null;
}

/** A server as the rules see it: only the tools that reach the model. */
export interface Subject {
  server: ServerToReview;
  cost: ServerCost;
  counting: CountingRules;
  /** In the order listed. */
  definitions: readonly ToolDefinition[];
  /** Heaviest first. */
  tools: readonly ToolCost[];
}

/** One snapshot can be under review for every client at once, and under several names. */
const MOST_REMEMBERED = 32;
const recentOf = memoize<Snapshot, Subject[]>(() => []);

/**
 * Gives the same object as last time while the server counts the same. A report is made anew for each
 * streamed result, and this lets the work on all the other servers be remembered by identity.
 */
export function subjectOf(server: ServerToReview, cost: ServerCost, counting: CountingRules): Subject {
  const recent = recentOf(server.snapshot);
  const known = recent.find((subject) => countsTheSame(subject, server, cost, counting));
  if (known) return known;

  const tools = cost.tools.filter(isOn).sort((a, b) => b.tokens - a.tokens);
  const definitions = sentDefinitions(server, cost.tools);
  const subject = { server, cost, counting, definitions, tools };
  if (recent.unshift(subject) > MOST_REMEMBERED) recent.pop();
  return subject;
}

function countsTheSame(
  known: Subject,
  server: ServerToReview,
  cost: ServerCost,
  counting: CountingRules,
): boolean {
  return (
    known.counting.rules === counting.rules &&
    known.counting.counter === counting.counter &&
    known.server.id === server.id &&
    known.server.name === server.name &&
    known.server.identity === server.identity &&
    known.cost.instructionsTokens === cost.instructionsTokens &&
    known.cost.overheadTokens === cost.overheadTokens &&
    cost.tools.every((tool, index) => {
      const before = known.cost.tools[index];
      return (
        tool.tokens === before?.tokens && tool.offBy === before.offBy && tool.sentName === before.sentName
      );
    })
  );
}
