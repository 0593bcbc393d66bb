import type { ServerCost, ToolCost } from '../../model/cost';
import { isObject, valueAt } from '../../model/json';
import type { Snapshot, ToolDefinition } from '../../model/snapshot';
import { WeakCache } from '../base/weak-cache';
import { type Counter, Meter } from './counter';
import type { Fault, RequestRules } from './request-model';

/** A server's counts before the user's filter and other servers' names are taken into account. */
export interface CountedServer extends Omit<ServerCost, 'tools'> {
  tools: CountedTool[];
  faults: readonly Fault[];
}

export interface CountedTool extends Omit<ToolCost, 'offBy'> {
  /** Tools collide when this is equal. */
  identity: string;
  withheld: boolean;
  approximate: boolean;
  faults: readonly Fault[];
}

export function countServer(
  snapshot: Snapshot,
  rules: RequestRules,
  options: unknown,
  counter: Counter,
): CountedServer {
  const cache = caches.get(rules) ?? { servers: new WeakCache(), tools: new WeakCache() };
  caches.set(rules, cache);
  const variant = JSON.stringify([counter.encoding, counter.family, options]);

  return cache.servers.get(snapshot, variant, () => {
    // Tools are cached singly too, as a snapshot with one tool edited shares the others.
    const tools = snapshot.tools.map((tool) =>
      cache.tools.get(tool, variant, () => countTool(tool, rules, options, counter)),
    );
    const sent = rules.sendServer(snapshot, options);
    const meter = new Meter(counter);
    const instructionsTokens = meter.passage(sent.instructions);
    return {
      tools,
      instructionsTokens,
      overheadTokens: sent.wrapped ? meter.passage(sent.wrapped) - instructionsTokens : 0,
      deferredTokens: sent.listing ? meter.passage(sent.listing) : null,
      keptWhenEmpty: sent.keptWhenEmpty,
      approximate: meter.approximate || sent.approximate === true || tools.some((tool) => tool.approximate),
      faults: sent.faults ?? NO_FAULTS,
    };
  });
}

const caches = new WeakMap<
  RequestRules,
  { servers: WeakCache<CountedServer>; tools: WeakCache<CountedTool> }
>();
const NO_FAULTS: readonly Fault[] = [];

function countTool(
  tool: ToolDefinition,
  rules: RequestRules,
  options: unknown,
  counter: Counter,
): CountedTool {
  const sent = rules.sendTool(tool, options);
  const text = counter.rendering(sent);
  const meter = new Meter(counter);
  const addedToDescription = meter.text(sent.added?.description);
  const addedToSchema = meter.text(sent.added?.parameter?.text);
  const properties = valueAt(tool.inputSchema, ['properties']);
  return {
    name: tool.name,
    sentName: sent.name,
    identity: sent.identity ?? sent.name,
    tokens: meter.text(text.whole) + addedToDescription + addedToSchema,
    descriptionTokens: meter.text(text.description) + addedToDescription,
    schemaTokens: meter.text(text.schema) + addedToSchema,
    params: isObject(properties) ? Object.keys(properties).length : 0,
    deferredTokens: sent.listing ? meter.passage(sent.listing) : null,
    withheld: sent.withheld === true,
    approximate: meter.approximate || text.isCut,
    faults: sent.faults?.length ? sent.faults : NO_FAULTS,
  };
}
