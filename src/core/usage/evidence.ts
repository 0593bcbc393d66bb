// What it takes to call a tool unused.
import { isOn, type ToolCost } from '../../model/cost';
import type { Scope } from '../../model/report';
import { DAY_MS, LEAST_DAYS, type UseEvidence, type UseState } from '../../model/usage';
import { groupBy } from '../base/group-by';
import { serverKey } from './keys';
import type { KnownUsage } from './known-usage';
import { type Days, requestsIn, totalsOf } from './totals';
import { dayOf } from './usage-log';

export interface ServerInUse {
  id: string;
  /** Its key in the client's config. */
  name: string;
  scope: Scope | undefined;
  tools: readonly ToolCost[];
  /** Whether its client holds definitions back. */
  defers: boolean;
}

export interface Evidence extends UseEvidence {
  /** The days on show in which the server was sent, or has to be assumed to have been. */
  sentIn: Days;
  /** For a tool that has no call in the history on show. */
  stateOf(tool: ToolCost): UseState;
  callsAnywhere(tool: ToolCost): number | null;
}

export function evidenceOn({ id, name, scope, tools, defers }: ServerInUse, known: KnownUsage): Evidence {
  const { transcripts, now } = known;
  const { all, here, maybeHere, shown } = totalsOf(known);
  // A server that the project does not define is there in every project.
  const allProjects = scope !== 'workspace' && scope !== 'local';
  const [history, calls] = allProjects ? [all, all] : [here, maybeHere];
  const presence = known.presence.get(id);
  const prefixKey = serverKey(transcripts.prefixOf?.(name) ?? name);

  // Where the client records what it offered, that is better evidence than the age of a file.
  const isOffered =
    defers && history.hasOffers && tools.some(({ deferredTokens }) => deferredTokens !== null);
  const keys = [...(isOffered ? [prefixKey] : []), ...tools.flatMap((tool) => history.keysOf(name, tool))];
  const isNamedIn = ({ byKey }: Days[number]): boolean => keys.some((key) => key in byKey);
  const offered = isOffered ? offeredIn(all.activity, isNamedIn) : null;
  const since = Math.min(
    history.activity.find(isNamedIn)?.first ?? Infinity,
    offered ? Infinity : (presence?.since ?? Infinity),
  );
  const daysSince = (start: number): number => daysThere(history.activity, start, offered);
  const days = daysSince(since);

  // If all its calls are of tools that it does not list today, then its list is not what it was.
  const isRenamed =
    [prefixKey, serverKey(name)].some((key) => calls.of(key).calls > 0) &&
    tools.every((tool) => calls.ofTool(name, tool).calls === 0);
  const missesNoCall = known.troubles.size === 0 && !known.isCutShort && !isRenamed;
  const canJudge = days >= LEAST_DAYS && missesNoCall;

  const stateOf = (tool: ToolCost): UseState => {
    if (calls.ofTool(name, tool).calls > 0) return 'elsewhere';
    if (!isOn(tool)) return 'unsure';
    const listedAt = presence?.tools ? (presence.tools.get(tool.name) ?? now) : 0;
    const { firstSeen } = history.ofTool(name, tool);
    if (!canJudge) return Math.min(listedAt, firstSeen) > now - LEAST_DAYS * DAY_MS ? 'new' : 'unsure';
    const isNamedInOffers = isOffered && transcripts.offers === 'tools' && tool.deferredTokens !== null;
    const arrivedAt = isNamedInOffers ? firstSeen : Math.min(listedAt, firstSeen);
    return arrivedAt > since && daysSince(arrivedAt) < LEAST_DAYS ? 'new' : 'unused';
  };
  const historyDays =
    requestsIn(history.activity).requests > 0 ? daysThere(history.activity, -Infinity, null) : null;
  // A short history is still all there is to go by. In a long one, what is known to be new has had no chance yet.
  const wasThere =
    historyDays !== null && (offered === null || (offered.size > 0 && historyDays < LEAST_DAYS));
  const hadChance = (tool: ToolCost): boolean => (canJudge ? stateOf(tool) === 'unused' : wasThere);
  const callsAnywhere = (tool: ToolCost): number | null =>
    calls.ofTool(name, tool).calls || (missesNoCall && hadChance(tool) ? 0 : null);
  const sentIn = shown.activity.filter(
    (own) => offered?.has(own) ?? (allProjects || own.isHere === true || isNamedIn(own)),
  );
  return { days, historyDays, allProjects, sentIn, stateOf, callsAnywhere };
}

/** A conversation makes its offer once, so a day without any is like the folder's day before. */
function offeredIn(activity: Days, isNamedIn: (day: Days[number]) => boolean): Set<Days[number]> {
  const latest = new Map<string, boolean>();
  const offered = activity.filter((day) => {
    const isThere = isNamedIn(day) || (!day.hasOffers && latest.get(day.folder) === true);
    latest.set(day.folder, isThere);
    return isThere;
  });
  return new Set(offered);
}

/** The days of history from `start` on, without the stretches in which the server was not offered. */
function daysThere(activity: Days, start: number, offered: ReadonlySet<Days[number]> | null): number {
  const dates = groupBy(
    activity.filter(({ last, requests }) => requests > 0 && last >= start),
    ({ first }) => dayOf(first),
  );
  let [length, end] = [0, null as number | null];
  for (const date of dates.values()) {
    const { from, to } = requestsIn(date);
    const isThere = !offered || date.some((own) => offered.has(own));
    if (isThere) length += to - (end ?? Math.max(from, start));
    end = isThere ? to : null;
  }
  return Math.floor(length / DAY_MS);
}
