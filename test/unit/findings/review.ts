import { clientById } from '../../../src/core/clients/registry';
import { countRequest } from '../../../src/core/count/count-request';
import { loadCounter } from '../../../src/core/count/counter';
import type { CountingRules } from '../../../src/core/count/types';
import { findFindings } from '../../../src/core/findings/find';
import type { ServerToReview } from '../../../src/core/findings/kit/subject';
import type { Method } from '../../../src/model/basis';
import type { JsonObject } from '../../../src/model/json';
import type { Snapshot, ToolDefinition } from '../../../src/model/snapshot';
import { tally } from '../../../src/model/totals';
import { filterOf } from '../count/weigh';

export const BASES = [
  'generic',
  'canonical',
  'raw',
  'claude-code',
  'codex',
  'copilot-cli',
  'gemini-cli',
  'opencode',
  'vscode',
];

export interface Options {
  window?: number;
  /** A method, or a client's id. */
  basis?: string;
  settings?: CountingRules['settings'];
  toolLimit?: number;
  otherTools?: number;
  disabledRules?: string[];
}

/** The findings of some servers, and their loaded total. */
export async function review(servers: ServerToReview[], options: Options = {}) {
  const { basis = 'generic', window = 200_000, settings = [] } = options;
  const client = clientById(basis) ?? null;
  const counter = await loadCounter('o200k_base');
  const counting: CountingRules = {
    rules: client ? (client.request ?? 'generic') : (basis as Method),
    counter,
    model: null,
    window,
    settings,
    env: {},
  };
  const measured = countRequest(servers, counting);
  const defaults = { toolLimit: 1_000, otherTools: 0, disabledRules: [], uses: new Map() };
  const rows = [...measured.costs].map(([id, cost]) => ({ id, cost, status: 'ok' as const, inView: true }));
  return {
    ...findFindings({ ...defaults, ...options, servers, measured, counting, client }),
    tokens: tally({ servers: rows, request: measured.request, window, figure: 'loaded' }).total.tokens,
  };
}

/** What one rule says of one server. */
export async function findingsOf(rule: string, tools: ToolDefinition[], options: Options = {}) {
  const { findings } = await review([server('shop', tools)], options);
  return findings.filter((finding) => finding.rule === rule);
}

/** What changing one server's tools from `before` to `after` takes off the total. */
export async function difference(before: ToolDefinition[], after: ToolDefinition[], options: Options = {}) {
  const tokensOf = async (tools: ToolDefinition[]) => (await review([server('shop', tools)], options)).tokens;
  return (await tokensOf(before)) - (await tokensOf(after));
}

export function server(
  name: string,
  tools: ToolDefinition[],
  {
    identity = null,
    allows = () => true,
    fields = {},
    ...rest
  }: Partial<ServerToReview & Snapshot> & { allows?: (name: string) => boolean } = {},
): ServerToReview {
  return {
    id: name,
    name,
    identity,
    offBy: filterOf(allows),
    fields,
    snapshot: { version: 1, tools, ...rest },
  };
}

export function tool(
  name: string,
  properties: JsonObject = {},
  description = `Runs the job that is called ${name}.`,
): ToolDefinition {
  return { name, description, inputSchema: { type: 'object', properties } };
}

/** A text of about `count` tokens, in which no sentence repeats. */
export function prose(count: number, word = 'stock'): string {
  return `${word} `.repeat(count).trim();
}

export function numbered<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export const TEXT = { type: 'string' };
