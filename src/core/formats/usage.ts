// `mcp-tare usage`, from one report for each client.
import type { ToolCost } from '../../model/cost';
import { describeClient } from '../../model/describe-basis';
import {
  COST_IN_USE_BASIS,
  describeHistory,
  describeServerUse,
  describeShortHistory,
} from '../../model/describe-usage';
import { type Finding, USAGE_RULES } from '../../model/finding';
import { formatAge, formatCount, tokenFormat } from '../../model/format';
import { formatDollars } from '../../model/money';
import type { ClientInfo, Report, ServerRow } from '../../model/report';
import { activeRows } from '../../model/totals';
import type { UsageSettings } from '../../model/usage';
import { STATUS_LABELS } from '../../model/wording';
import { projectFinding, projectModel } from './json';
import { jsonText } from './json-text';
import { findingItem } from './sections/findings';
import {
  factsOf,
  gridOf,
  type GridRow,
  itemsOf,
  remarkIf,
  type RenderOptions,
  type Section,
} from './sections/outline';
import { DEFAULT_TOP, toolLabel } from './sections/tools';
import { printForTerminal } from './terminal';

type ClientReport = Report & { clientInfo: ClientInfo };

const hasClient = (report: Report): report is ClientReport => report.clientInfo !== null;

export function renderUsage(reports: readonly Report[], options: RenderOptions): string {
  const own = reports.filter(hasClient);
  const isKnown = own.some(({ clientInfo }) => clientInfo.usage?.history);
  const sections = own.flatMap((report) => clientSections(report, options));
  return printForTerminal([...sections, { blocks: remarkIf(isKnown, COST_IN_USE_BASIS) }], options);
}

function clientSections(report: ClientReport, { top = DEFAULT_TOP }: RenderOptions): Section[] {
  const { name, usage } = report.clientInfo;
  const rows = activeRows(report).sort((a, b) => (b.use?.tokens ?? -1) - (a.use?.tokens ?? -1));
  const uses = rows.flatMap(({ use }) => use ?? []);
  const shortHistory = describeShortHistory(uses);
  const facts = [
    {
      label: describeClient({ name, model: usage?.history ? report.model : null }),
      text: usage ? describeHistory(usage) : 'MCP Tare cannot read its transcripts, so use is unknown.',
    },
    ...(usage?.troubles ?? []).map((text) => ({ label: 'Not read', text, tone: 'caution' as const })),
  ];
  if (!usage?.history) return [{ blocks: factsOf(facts) }];
  const format = tokenFormat(report);
  const lines = rows.flatMap(({ label, use }) => (use ? { label, text: describeServerUse(use) } : []));
  const prices = report.model?.prices ? ['At API prices'] : [];
  return [
    { blocks: factsOf(facts) },
    { blocks: factsOf(lines) },
    {
      blocks: gridOf(
        ['Cost in use', 'Sent', 'Loaded', 'Results', 'Tokens', ...prices],
        rows.map((row) => serverRow(report, row)),
      ),
    },
    {
      blocks: gridOf(
        ['Called tools', 'Calls', 'Errors', 'Denied', 'Loads', 'Results', 'Last used'],
        toolRows(report, rows, top),
      ),
    },
    { blocks: itemsOf(findingsOnUse(report).map((finding) => findingItem(finding, format))) },
    {
      blocks: remarkIf(
        Boolean(shortHistory ?? usage.caveat),
        [shortHistory, usage.caveat].filter(Boolean).join(' '),
      ),
    },
  ];
}

function findingsOnUse({ findings, servers }: Report): Finding[] {
  const inView = new Set(servers.filter((row) => row.inView).map(({ id }) => id));
  return findings.filter(({ rule, server }) => USAGE_RULES.includes(rule) && inView.has(server));
}

function serverRow(report: Report, { label, status, use }: ServerRow): GridRow {
  if (!use) return { name: label, figures: STATUS_LABELS[status], tone: 'caution' };
  const format = tokenFormat(report);
  const parts = [use.sentTokens, use.loadedTokens, use.resultTokens, use.tokens].map(format.count);
  return { name: label, figures: [...parts, ...(use.dollars === null ? [] : [formatDollars(use.dollars)])] };
}

function toolRows(report: Report, rows: readonly ServerRow[], top: number): GridRow[] {
  const format = tokenFormat(report);
  const called = rows
    .flatMap(({ label, cost }) =>
      (cost?.tools ?? []).flatMap(({ name, use }) =>
        use?.calls ? { ...use, name: toolLabel(label, name, rows.length) } : [],
      ),
    )
    .sort((a, b) => b.resultTokens - a.resultTokens);
  const shown = called
    .slice(0, top)
    .map(({ name, calls, errors, denied, loads, resultTokens, lastUsed }): GridRow => ({
      name,
      figures: [
        ...[calls, errors, denied, loads].map(formatCount),
        format.count(resultTokens),
        formatAge(lastUsed ?? 0, Date.now()),
      ],
    }));
  const rest = called.length - shown.length;
  return rest > 0
    ? [
        ...shown,
        { name: `${formatCount(rest)} more`, figures: `--top ${called.length} shows all`, tone: 'muted' },
      ]
    : shown;
}

/** Every field is promised to users, so each is copied by name. */
export function renderUsageJson(reports: readonly Report[], { days, allProjects }: UsageSettings): string {
  const clients = reports.filter(hasClient).map((report) => {
    const { id, usage } = report.clientInfo;
    const rows = activeRows(report);
    return {
      id,
      known: Boolean(usage?.history),
      from: timeOf(usage?.history?.from),
      to: timeOf(usage?.history?.to),
      requests: usage?.history?.requests ?? null,
      encoding: report.encoding,
      model: projectModel(report),
      problems: usage?.troubles ?? [],
      servers: rows.map(projectServer),
      findings: findingsOnUse(report).map(projectFinding),
    };
  });
  return `${jsonText({ version: 1, days, allProjects, clients }, 2)}\n`;
}

function projectServer({ id, name, status, use, cost }: ServerRow): object {
  return {
    id,
    name,
    status,
    state: use?.state ?? null,
    calls: use?.calls ?? null,
    requests: use?.requests ?? null,
    sentTokens: use?.sentTokens ?? null,
    loadedTokens: use?.loadedTokens ?? null,
    resultTokens: use?.resultTokens ?? null,
    dollars: use?.dollars ?? null,
    tools: cost?.tools.map(projectTool) ?? [],
  };
}

function projectTool({ name, use }: ToolCost): object {
  return {
    name,
    state: use?.state ?? null,
    calls: use?.calls ?? null,
    errors: use?.errors ?? null,
    denied: use?.denied ?? null,
    loads: use?.loads ?? null,
    resultTokens: use?.resultTokens ?? null,
    lastUsed: timeOf(use?.lastUsed),
  };
}

function timeOf(at: number | null | undefined): string | null {
  return at ? new Date(at).toISOString() : null;
}
