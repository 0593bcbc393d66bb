// Joins what the transcripts count to the sizes of today's definitions.
import type { Model } from '../../model/basis';
import { isOn } from '../../model/cost';
import { plural } from '../../model/format';
import { type ServerTally, sum } from '../../model/totals';
import type { ClientUsage, ToolUse, UseOfServer, UseState } from '../../model/usage';
import { evidenceOn, type ServerInUse } from '../usage/evidence';
import type { KnownUsage } from '../usage/known-usage';
import { requestsIn, totalsOf } from '../usage/totals';

export function clientUsageOf(known: KnownUsage): ClientUsage {
  const { days, allProjects, troubles, isCutShort, transcripts } = known;
  const { from, to, requests } = requestsIn(totalsOf(known).shown.activity);
  return {
    days,
    allProjects,
    history: requests > 0 ? { from, to, requests } : null,
    troubles: [
      ...[...troubles].map(
        ([cause, files]) => `${plural(files, 'transcript file')} could not be read. ${cause}`,
      ),
      ...(isCutShort ? ['Reading the transcripts was cancelled, so calls may be missing.'] : []),
    ],
    caveat: transcripts.caveat ?? null,
  };
}

/** Null while the client has no history. */
export function useOf(
  server: ServerInUse,
  { upFront }: ServerTally,
  model: Model | null,
  known: KnownUsage,
): UseOfServer | null {
  const { shown } = totalsOf(known);
  if (requestsIn(shown.activity).requests === 0) return null;
  const evidence = evidenceOn(server, known);
  const totals = server.tools.map((tool) => ({ tool, ...shown.ofTool(server.name, tool) }));
  const { requests, conversations } = requestsIn(evidence.sentIn);

  const tools = new Map(
    totals.map(({ tool, calls, errors, denied, loads, lastUsed, results }): [string, ToolUse] => {
      const resultTokens = results[model?.family ?? 'plain'] ?? 0;
      const sent = isOn(tool) ? ((server.defers ? tool.deferredTokens : null) ?? tool.tokens) : 0;
      const tokens = requests * sent + loads * tool.tokens + resultTokens;
      const state = calls > 0 ? 'used' : evidence.stateOf(tool);
      const callsAnywhere =
        calls > 0 ? Math.max(calls, evidence.callsAnywhere(tool) ?? 0) : evidence.callsAnywhere(tool);
      return [
        tool.name,
        {
          state,
          calls,
          callsAnywhere,
          errors,
          denied,
          loads,
          lastUsed: lastUsed || null,
          resultTokens,
          tokens,
        },
      ];
    }),
  );
  const uses = [...tools.values()];
  const sentTokens = requests * upFront;
  const loadedTokens = sum(totals, ({ tool, loads }) => loads * tool.tokens);
  const resultTokens = sum(uses, (use) => use.resultTokens);
  const tokens = sentTokens + loadedTokens + resultTokens;
  return {
    tools,
    server: {
      state: serverState(uses),
      calls: sum(uses, (use) => use.calls),
      lastUsed: totals.reduce((last, { lastUsed }) => Math.max(last, lastUsed), 0) || null,
      requests,
      sentTokens,
      loadedTokens,
      resultTokens,
      tokens,
      // A conversation writes the definitions to the cache once, and its other requests read them from there.
      dollars: dollarsOf(model, tokens, Math.max(0, requests - conversations) * upFront),
      tools: { all: uses.length, called: uses.filter(({ calls }) => calls > 0).length },
      evidence: { days: evidence.days, historyDays: evidence.historyDays, allProjects: evidence.allProjects },
    },
  };
}

function serverState(tools: readonly ToolUse[]): UseState {
  const states = ['used', 'elsewhere', 'unused'] as const;
  return states.find((state) => tools.some((tool) => tool.state === state)) ?? 'unsure';
}

function dollarsOf(model: Model | null, tokens: number, cached: number): number | null {
  const [prices] = model?.prices ?? [];
  if (!prices) return null;
  return Number(
    (((tokens - cached) * prices.cacheWrite + cached * prices.cacheRead) / 1_000_000).toPrecision(6),
  );
}
