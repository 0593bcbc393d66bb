// The words for use, which every view shares.
import { formatAge, formatCount, plural, type TokenFormat } from './format';
import { formatDollars } from './money';
import {
  type ClientUsage,
  DAY_MS,
  LEAST_DAYS,
  type ServerUse,
  type ToolUse,
  type UsageSettings,
} from './usage';

export const COST_IN_USE_BASIS =
  'Calls, loads and results are measured. What was sent with each request, and the size of what was loaded, are worked out from today’s definitions. Unless the client records otherwise, a server counts as sent with every request. A result counts once, although it stays in its conversation.';

/** `sent with 1,240 requests, 2 of 24 tools called` */
export function describeServerUse({ requests, tools }: ServerUse): string {
  return `sent with ${plural(requests, 'request')}, ${formatCount(tools.called)} of ${plural(tools.all, 'tool')} called`;
}

/** `Sent with 1,240 requests, 2 of 24 tools called. That cost ≈1,200,000 tokens, or $0.42 at API prices.` */
export function describeUse(use: ServerUse, format: TokenFormat): string {
  const price = use.dollars === null ? '' : `, or ${formatDollars(use.dollars)} at API prices`;
  return `${describeServerUse(use).replace(/^s/, 'S')}. That cost ${format.words(use.tokens, true)}${price}.`;
}

/** For a narrow column beside the number of calls. */
export function describeLastUse({ state, lastUsed }: ToolUse | ServerUse, now: number): string {
  if (lastUsed === null) return state === 'unsure' || state === 'used' ? '' : state;
  return formatDay(lastUsed) === formatDay(now) ? 'today' : formatAge(Math.min(lastUsed, now - DAY_MS), now);
}

/** `12 calls, last 2 days ago`, or why there are none. */
export function describeCalls({ state, calls, lastUsed }: ToolUse | ServerUse, now: number): string {
  return state === 'used'
    ? `${plural(calls, 'call')}, last ${formatAge(lastUsed ?? now, now)}`
    : NO_CALLS[state];
}

const NO_CALLS = {
  unused: 'unused',
  elsewhere: 'used only in other projects',
  new: 'new, not called yet',
  unsure: 'no calls yet',
};

/** `21 days in all projects` */
export function describeEvidence({ days, allProjects }: UsageSettings): string {
  return `${plural(days, 'day')} in ${allProjects ? 'all projects' : 'this project'}`;
}

/** `1,240 requests in this project, from 2026-12-01 to 2026-12-25.` */
export function describeHistory({ history, days, allProjects }: ClientUsage): string {
  const where = allProjects ? 'in any project' : 'in this project';
  if (!history)
    return `No request is on record ${where} in the last ${plural(days, 'day')}, so use is unknown.`;
  const [from, to] = [formatDay(history.from), formatDay(history.to)];
  const when = from === to ? `on ${to}` : `from ${from} to ${to}`;
  return `${plural(history.requests, 'request')} ${allProjects ? 'in all projects' : where}, ${when}.`;
}

/** Null when every one of some servers can be judged. */
export function describeShortHistory(uses: readonly ServerUse[]): string | null {
  const short = uses.filter(({ evidence }) => evidence.days < LEAST_DAYS).length;
  if (short === 0) return null;
  const which = short === uses.length ? 'a tool' : `the tools of ${plural(short, 'server')}`;
  return `There is too little history to call ${which} unused. That takes ${LEAST_DAYS} days of it while the server was configured.`;
}

/** `2026-12-25`, in the user's time zone. */
export function formatDay(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
