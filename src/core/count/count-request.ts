import { isOn, type RequestOverhead, type ServerCost, type ToolCost } from '../../model/cost';
import type { ToolDefinition } from '../../model/snapshot';
import { sum } from '../../model/totals';
import { WeakCache } from '../base/weak-cache';
import { type CountedTool, countServer } from './count-server';
import { type Counter, Meter } from './counter';
import { type MethodRules, rulesOf } from './methods';
import { findNameClashes, type NameClashes } from './name-clashes';
import type { Addition, Fault } from './request-model';
import type { ClientFault, CountingRules, RequestCount, ServerToCount } from './types';

/** Counts the servers that share one request. Calling it again with the same snapshots counts nothing twice. */
export function countRequest(servers: readonly ServerToCount[], counting: CountingRules): RequestCount {
  const { rules, context } = rulesOf(counting, servers);
  const rows = servers.map((server) => ({
    server,
    counted: countServer(server.snapshot, rules, rules.optionsOf(server, context), counting.counter),
  }));
  const clashes = findNameClashes(
    rows.map(({ counted }) => counted.tools),
    rules.onEqualNames,
  );

  const costs = new Map<string, ServerCost>();
  const faults = rows.flatMap(({ server, counted }, index) => {
    const own = clashes(index);
    const tools = counted.tools.map((tool, at) => costOf(tool, server, own.get(at)?.withheld === true));
    const { instructionsTokens, deferredTokens, keptWhenEmpty, approximate } = counted;
    const overheadTokens = counted.overheadTokens + arrayRemainder(server, tools, rules, counting.counter);
    costs.set(server.id, {
      tools,
      instructionsTokens,
      overheadTokens,
      deferredTokens,
      keptWhenEmpty,
      approximate,
    });
    return faultsOf(server, counted, own);
  });

  const overheads = rules
    .additions(context)
    .filter((addition) => addition.servers.length > 0)
    .map((addition) => overheadOf(addition, counting.counter));
  return { costs, request: { overheads, deferral: rules.deferral(context) }, faults };
}

/** The faults of a request with this server alone. It counts no token, which is most of a count's time. */
export function findFaults(server: ServerToCount, counting: CountingRules): ClientFault[] {
  const { rules, context } = rulesOf(counting, [server]);
  const options = rules.optionsOf(server, context);
  const tools = server.snapshot.tools.map((tool) => {
    const { name, identity = name, withheld = false, faults = [] } = rules.sendTool(tool, options);
    return { name: tool.name, identity, withheld, faults };
  });
  const { faults = [] } = rules.sendServer(server.snapshot, options);
  return faultsOf(server, { tools, faults }, findNameClashes([tools], rules.onEqualNames)(0));
}

/** The definitions that reach the model, in the order listed. */
export function sentDefinitions({ snapshot }: ServerToCount, costs: readonly ToolCost[]): ToolDefinition[] {
  return snapshot.tools.filter((_, index) => costs[index] && isOn(costs[index]));
}

function costOf(tool: CountedTool, server: ServerToCount, lostItsName: boolean): ToolCost {
  const { name, sentName, tokens, descriptionTokens, schemaTokens, params, deferredTokens } = tool;
  const offBy = tool.withheld || lostItsName ? 'client' : server.offBy(name);
  return { name, sentName, tokens, descriptionTokens, schemaTokens, params, offBy, deferredTokens };
}

const arrayCounts = new WeakCache<number>();

/** What one array of the sent tools costs beyond their sum. */
function arrayRemainder(
  server: ServerToCount,
  tools: ToolCost[],
  rules: MethodRules,
  counter: Counter,
): number {
  const { array } = rules;
  const sent = tools.filter(isOn);
  if (!array || sent.length === 0) return 0;
  const leftOut = tools.flatMap((tool, index) => (isOn(tool) ? [] : index));
  const whole = arrayCounts.get(
    server.snapshot,
    JSON.stringify([array.method, counter.encoding, leftOut]),
    () => counter.count(JSON.stringify(array.of(sentDefinitions(server, tools)))).tokens,
  );
  return whole - sum(sent, (tool) => tool.tokens);
}

/** A tool that the user has switched off can do no harm, unless the client fails on it before it filters. */
function faultsOf(
  server: ServerToCount,
  counted: { tools: Pick<CountedTool, 'name' | 'faults'>[]; faults: readonly Fault[] },
  clashes: NameClashes,
): ClientFault[] {
  const ofTools = counted.tools.flatMap((tool, index) => {
    const clash = clashes.get(index);
    const faults = clash ? [...tool.faults, clash.fault] : tool.faults;
    return faults
      .filter(({ kind }) => kind === 'rejects_list' || server.offBy(tool.name) === null)
      .map((fault) => ({ server: server.id, tool: tool.name, ...fault }));
  });
  return [...counted.faults.map((fault) => ({ server: server.id, tool: null, ...fault })), ...ofTools];
}

function overheadOf(
  { label, servers, needs, loaded, deferred = loaded }: Addition,
  counter: Counter,
): RequestOverhead {
  const meter = new Meter(counter);
  const ids = servers.map((server) => server.id);
  return {
    label,
    servers: ids,
    needs,
    tokens: meter.passage(loaded),
    deferredTokens: meter.passage(deferred),
  };
}
