import { getEncoding } from 'js-tiktoken';
import { modelNamed } from '../../../src/core/models/models';
import { counterFor, loadCounter } from '../../../src/core/count/counter';
import { countRequest } from '../../../src/core/count/count-request';
import type { CountingRules, ServerToCount } from '../../../src/core/count/types';
import { describeTool } from '../../../src/core/count/tool-detail';
import type { Encoding } from '../../../src/model/basis';
import type { JsonObject } from '../../../src/model/json';
import type { Snapshot, ToolDefinition } from '../../../src/model/snapshot';
import { tally } from '../../../src/model/totals';

export const TEXT = { type: 'string' };

export function tool(name: string, schema: JsonObject = {}, rest: JsonObject = {}): ToolDefinition {
  return { name, description: 'Ships a parcel.', inputSchema: { type: 'object', ...schema }, ...rest };
}

/** The switches of a server whose filter lets through what `allows` does. */
export const filterOf = (allows: (name: string) => boolean) => (name: string) =>
  allows(name) ? null : 'filter';

type ServerOptions = Partial<Snapshot> & { fields?: JsonObject; allows?: (name: string) => boolean };

export function server(name: string, tools: ToolDefinition[], options: ServerOptions = {}): ServerToCount {
  const { fields = {}, allows = () => true, ...rest } = options;
  return { id: name, name, snapshot: { version: 1, tools, ...rest }, fields, offBy: filterOf(allows) };
}

export interface Conditions {
  encoding?: Encoding;
  model?: string;
  /** The contents of the client's settings files, lowest priority first. */
  settings?: JsonObject[];
  env?: Record<string, string>;
}

export async function weigh(
  rules: CountingRules['rules'],
  servers: ServerToCount[],
  conditions: Conditions = {},
) {
  const { encoding = 'o200k_base', settings = [], env = {} } = conditions;
  const files = settings.map((value) => ({ path: 'settings.json', scope: 'user' as const, value }));
  const model = conditions.model === undefined ? null : modelNamed(conditions.model, 'flag');
  const counter = counterFor(await loadCounter(encoding), model?.family ?? null);
  const counting = { rules, counter, model, window: 200_000, settings: files, env };
  const measured = countRequest(servers, counting);
  const rows = servers.map(({ id }) => ({
    id,
    status: 'ok' as const,
    inView: true,
    cost: measured.costs.get(id)!,
  }));
  const totals = tally({
    request: measured.request,
    servers: rows,
    window: counting.window,
    figure: 'loaded',
  });
  return {
    ...measured,
    ...totals,
    /** The first server's. */
    cost: rows[0].cost,
    /** As `kind tool`. */
    faultList: measured.faults.map(({ kind, tool }) => `${kind} ${tool ?? ''}`.trim()),
    detail: (name: string, owner = servers[0]) => describeTool(owner, name, counting),
  };
}

/** What a client makes of one tool of a server called `depot`. */
export async function send(
  rules: CountingRules['rules'],
  definition: ToolDefinition,
  conditions?: Conditions,
) {
  const { cost, faults, detail } = await weigh(rules, [server('depot', [definition])], conditions);
  const entry = JSON.parse(detail(definition.name)!.sentText);
  const schema = entry.input_schema ?? entry.parameters ?? entry.parametersJsonSchema;
  return { ...cost.tools[0], entry, schema, faults: faults.map(({ kind }) => kind) };
}

const encoders = new Map<Encoding, ReturnType<typeof getEncoding>>();

/** Plain js-tiktoken's count of a text, or of another value's compact JSON. */
export function plainCount(value: unknown, encoding: Encoding = 'o200k_base') {
  if (!encoders.has(encoding)) encoders.set(encoding, getEncoding(encoding));
  return encoders.get(encoding)!.encode(typeof value === 'string' ? value : JSON.stringify(value), [], [])
    .length;
}
