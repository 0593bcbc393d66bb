// What it takes to call a tool unused.
import { isOn, type ToolCost } from '../../model/cost';
import type { Scope } from '../../model/report';
import { DAY_MS, LEAST_DAYS, type UsageSettings, type UseState } from '../../model/usage';
import { serverKey } from './keys';
import type { KnownUsage } from './known-usage';
import { type Totals, totalsOf } from './totals';

export interface ServerInUse {
  id: string;
  /** Its key in the client's config. */
  name: string;
  scope: Scope | undefined;
  tools: readonly ToolCost[];
  /** Whether its client holds definitions back. */
  defers: boolean;
}

export interface Evidence extends UsageSettings {
  /** When the server is first known to have been there. Infinity when nothing tells. */
  since: number;
  /** Whether it was called at all, be it by a tool that it does not list today. */
  hasCalls: boolean;
  /** For a tool that has no call in the history on show. */
  stateOf(tool: ToolCost): UseState;
}

export function evidenceOn({ id, name, scope, tools, defers }: ServerInUse, known: KnownUsage): Evidence {
  const { transcripts, now } = known;
  const { all, here, maybeHere } = totalsOf(known);
  // A server that the project does not define is there in every project.
  const allProjects = scope !== 'workspace' && scope !== 'local';
  const [history, calls] = allProjects ? [all, all] : [here, maybeHere];
  const presence = known.presence.get(id);
  const prefixKey = serverKey(transcripts.prefixOf?.(name) ?? name);

  // Where the client records what it offered, that is better evidence than the age of a file.
  const isOffered =
    defers && history.hasOffers && tools.some(({ deferredTokens }) => deferredTokens !== null);
  const since = tools.reduce(
    (first, tool) => Math.min(first, history.ofTool(name, tool).firstSeen),
    isOffered ? history.of(prefixKey).firstSeen : (presence?.since ?? Infinity),
  );
  const days = daysSince(history, since);
  const canJudge = days >= LEAST_DAYS && known.troubles.size === 0 && !known.isCutShort;

  const stateOf = (tool: ToolCost): UseState => {
    if (calls.ofTool(name, tool).calls > 0) return 'elsewhere';
    if (!isOn(tool)) return 'unsure';
    const listedAt = presence?.tools ? (presence.tools.get(tool.name) ?? now) : 0;
    const { firstSeen } = history.ofTool(name, tool);
    const isNamedInOffers = isOffered && transcripts.offers === 'tools' && tool.deferredTokens !== null;
    const arrivedAt = isNamedInOffers ? firstSeen : Math.min(listedAt, firstSeen);
    if (!canJudge)
      return Math.min(listedAt, firstSeen) > now - LEAST_DAYS * DAY_MS && listedAt > 0 ? 'new' : 'unsure';
    return arrivedAt > since && daysSince(history, arrivedAt) < LEAST_DAYS ? 'new' : 'unused';
  };
  const hasCalls = [prefixKey, serverKey(name)].some((key) => calls.of(key).calls > 0);
  return { days, allProjects, since, hasCalls, stateOf };
}

function daysSince(history: Totals, start: number): number {
  const { from, to } = history.since(start);
  return Math.max(0, Math.floor((to - from) / DAY_MS));
}
