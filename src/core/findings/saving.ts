import { isOn, type RequestOverhead, type ServerCost } from '../../model/cost';
import type { ToolDefinition } from '../../model/snapshot';
import { sum, tally } from '../../model/totals';
import { memoize } from '../base/weak-cache';
import { countRequest } from '../count/count-request';
import type { Edit } from './kit/rule';
import type { Subject } from './kit/subject';

export interface NamedEdit extends Edit {
  rule: string;
}

/** The servers of one request, by id, and what the client adds to it once. */
export interface Request {
  subjects: ReadonlyMap<string, Subject>;
  overheads: readonly RequestOverhead[];
}

/** The loaded tokens that a request loses when all the edits are made, on copies of its servers. */
export function measureSaving(request: Request, edits: ReadonlyMap<Subject, readonly NamedEdit[]>): number {
  const outcomes = new Map([...edits].map(([subject, own]) => [subject, outcomeOf(subject, own)]));
  const isNeeded = ({ servers, needs }: RequestOverhead, edited: boolean): boolean =>
    servers.some((id) => {
      const subject = request.subjects.get(id);
      const left = subject && edited ? outcomes.get(subject)?.left : undefined;
      if (!subject || left === 'nothing') return false;
      return needs === 'server' || (subject.tools.length > 0 && left !== 'server');
    });
  const freed = request.overheads.filter(
    (overhead) => !isNeeded(overhead, true) && isNeeded(overhead, false),
  );
  return sum([...outcomes.values()], ({ saving }) => saving) + sum(freed, ({ tokens }) => tokens);
}

interface Outcome {
  saving: number;
  left: 'tools' | 'server' | 'nothing';
}

const outcomesOf = memoize<Subject, Map<string, Outcome>>(() => new Map());

function outcomeOf(subject: Subject, edits: readonly NamedEdit[]): Outcome {
  if (edits.some((edit) => edit.removesServer))
    return { saving: loadedTokens(subject.cost), left: 'nothing' };
  const known = outcomesOf(subject);
  const key = JSON.stringify(edits.map(({ rule, drop }) => [rule, drop]));
  const outcome = known.get(key) ?? makeEdits(subject, edits);
  known.set(key, outcome);
  return outcome;
}

function makeEdits(subject: Subject, edits: readonly Edit[]): Outcome {
  const dropped = new Set(edits.flatMap((edit) => edit.drop ?? []));
  const kept = subject.definitions.filter((tool) => !dropped.has(tool.name));
  const rewritten = edits.reduce((tools, edit) => edit.rewrite?.(tools) ?? tools, kept);
  const byRewriting = rewritten === kept ? 0 : countAlone(subject, kept) - countAlone(subject, rewritten);
  // A client's names can depend on the other servers, so its counts of the whole setup are the ones to total.
  // A method's do not, but it may count one array, which is not the sum of its tools.
  const afterDropping =
    typeof subject.counting.rules === 'string'
      ? countAlone(subject, kept)
      : loadedTokens(subject.cost, dropped);
  return {
    saving: loadedTokens(subject.cost) - afterDropping + byRewriting,
    left: kept.length > 0 ? 'tools' : 'server',
  };
}

/** Counting the whole setup for each finding would take time quadratic in the number of servers. */
function countAlone({ server, counting }: Subject, tools: readonly ToolDefinition[]): number {
  const copy = { ...server, snapshot: { ...server.snapshot, tools: [...tools] }, offBy: () => null };
  return loadedTokens(countRequest([copy], counting).costs.get(server.id) ?? null);
}

function loadedTokens(cost: ServerCost | null, dropped?: ReadonlySet<string>): number {
  return tally(
    {
      servers: [{ id: '', status: 'ok', inView: true, cost }],
      request: { overheads: [], deferral: { when: 'never' } },
      window: 1,
      figure: 'loaded',
    },
    (_, tool) => isOn(tool) && !dropped?.has(tool.name),
  ).total.tokens;
}
