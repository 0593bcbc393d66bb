import { request as claudeCode } from '../../../src/core/clients/claude-code/request';
import { request as codex } from '../../../src/core/clients/codex/request';
import { request as copilotCli } from '../../../src/core/clients/copilot-cli/request';
import { request as geminiCli } from '../../../src/core/clients/gemini-cli/request';
import { request as opencode } from '../../../src/core/clients/opencode/request';
import { clientById } from '../../../src/core/clients/registry';
import { request as vscode } from '../../../src/core/clients/vscode/request';
import { countRequest } from '../../../src/core/count/count-request';
import { loadCounter } from '../../../src/core/count/counter';
import type { CountingRules } from '../../../src/core/count/types';
import { findFindings } from '../../../src/core/findings/find';
import type { ServerToReview } from '../../../src/core/findings/kit/subject';
import type { JsonObject } from '../../../src/model/json';
import type { Snapshot, ToolDefinition } from '../../../src/model/snapshot';
import { tally } from '../../../src/model/totals';
import { filterOf } from '../count/weigh';

const RULES = {
  generic: 'generic',
  canonical: 'canonical',
  raw: 'raw',
  'claude-code': claudeCode,
  codex,
  'copilot-cli': copilotCli,
  'gemini-cli': geminiCli,
  opencode,
  vscode,
} satisfies Record<string, CountingRules['rules']>;

export const BASES = Object.keys(RULES) as (keyof typeof RULES)[];

export interface Options {
  window?: number;
  basis?: keyof typeof RULES;
  toolLimit?: number;
  otherTools?: number;
  disabledRules?: string[];
}

/** The findings of some servers, and their loaded total. */
export async function review(servers: ServerToReview[], options: Options = {}) {
  const { basis = 'generic', window = 200_000 } = options;
  const counter = await loadCounter('o200k_base');
  const counting: CountingRules = {
    rules: RULES[basis],
    counter,
    model: null,
    window,
    settings: [],
    env: {},
  };
  const measured = countRequest(servers, counting);
  const client = typeof counting.rules === 'string' ? null : { ...clientById(basis), name: basis };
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
