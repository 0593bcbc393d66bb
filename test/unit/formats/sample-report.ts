import type { ToolCost } from '../../../src/model/cost';
import type { Diff, ServerDiff } from '../../../src/model/diff';
import type { ConfigProblem, Report, ServerRow, Status } from '../../../src/model/report';
import { tally } from '../../../src/model/totals';

export function tool(name: string, tokens: number, fields: Partial<ToolCost> = {}): ToolCost {
  const sizes = { tokens, descriptionTokens: 10, schemaTokens: tokens - 20, params: 1 };
  return { name, ...sizes, offBy: null, deferredTokens: null, ...fields };
}

export function unweighed(id: string, status: Status, message = 'It exited with code 1.'): ServerRow {
  return {
    id,
    name: id,
    label: id,
    transport: 'stdio',
    status,
    problem: { code: 'exited', message },
    sources: [],
    inView: true,
    weighing: false,
    model: null,
    cost: null,
    tokens: null,
    upFront: null,
    origin: null,
    weighedAt: null,
    serverVersion: null,
    notes: [],
    launch: null,
    inputs: [],
    answered: [],
    growth: null,
  };
}

export function weighed(id: string, tools: ToolCost[], instructionsTokens = 0): ServerRow {
  const fixed = { overheadTokens: 0, deferredTokens: null, keptWhenEmpty: true, approximate: false };
  return { ...unweighed(id, 'ok'), problem: null, cost: { tools, instructionsTokens, ...fixed } };
}

export function reportOf(servers: ServerRow[], fields: Partial<Report> = {}): Report {
  const report: Omit<Report, 'total'> = {
    client: null,
    method: 'generic',
    encoding: 'o200k_base',
    model: null,
    window: 200_000,
    figure: 'loaded',
    clientInfo: null,
    editor: null,
    entries: [],
    budget: null,
    project: null,
    leftOut: [],
    toolLimit: 1_000,
    disabledRules: [],
    failOn: [],
    request: { overheads: [], deferral: { when: 'never' } },
    servers,
    clients: [],
    ownTotals: [],
    findings: [],
    combinedSaving: 0,
    problems: [],
    ...fields,
  };
  return { total: tally(report).total, ...report };
}

export function brokenFile(message = 'A comma is missing.'): ConfigProblem {
  return {
    file: '/project/mcp.json',
    line: 7,
    keyPath: null,
    clients: ['vscode'],
    severity: 'error',
    message,
    fix: null,
  };
}

/** One server that went from 1,000 tokens to 1,000 + `delta`, in one tool. */
export function diffOf(delta: number, fields: Partial<ServerDiff> = {}, toolName = 'search'): Diff {
  const sizes = { before: 1_000, after: 1_000 + delta, delta };
  const server: ServerDiff = {
    id: 'docs',
    name: 'docs',
    change: 'changed',
    ...sizes,
    instructionsDelta: 0,
    comparable: true,
    reason: null,
    tools: [{ name: toolName, change: 'changed', delta, descriptionDelta: delta, schemaDelta: 0 }],
    ...fields,
  };
  return {
    version: 1,
    client: null,
    method: 'generic',
    encoding: 'o200k_base',
    model: null,
    figure: 'loaded',
    ...sizes,
    servers: [server],
  };
}

/** A report and a diff with `text` in every place that a server or a config file can fill. */
export function filledWith(text: string) {
  const withheld = tool(`off${text}`, 50, { offBy: 'filter' });
  const server = { ...weighed(`a${text}`, [tool(`t${text}`, 1_200), withheld], 30), notes: [text] };
  const finding = { rule: 'bloated_tool', server: server.id, tools: [], title: `x${text}`, message: text };
  return {
    report: reportOf([server, unweighed(`b${text}`, 'failed', text)], {
      findings: [{ ...finding, actor: 'user', severity: 'warning', saving: 200, drop: [] }],
      problems: [{ ...brokenFile(text), file: `/project/${text}` }],
    }),
    diff: diffOf(200, { id: server.id, comparable: false, reason: text }, `t${text}`),
  };
}
