// How far the history goes that a plan's cuts were chosen by.
import { isOn } from '../../model/cost';
import { formatList, plainLine, plural } from '../../model/format';
import type { Report } from '../../model/report';
import { activeRows } from '../../model/totals';
import type { CutGoal, TrimOutcome, TrimWarning } from '../../model/trim';
import { LEAST_DAYS, type ServerUse } from '../../model/usage';
import { knowsUse } from './propose';
import { warning } from './warnings';

type Remarks = Pick<TrimOutcome, 'warnings' | 'notes'>;
type Outcome = Pick<TrimOutcome, 'servers' | 'ranking'>;

export function historyRemarks(report: Report, goal: CutGoal, { servers, ranking }: Outcome): Remarks {
  const [trouble] = report.clientInfo?.usage?.troubles ?? [];
  const hasHistory = activeRows(report).some(({ use }) => use && use.evidence.historyDays !== null);
  if (goal.unused && (trouble !== undefined || !hasHistory || !knowsUse({ report }))) {
    const message = `No tool can be called unused. ${trouble ?? whyUseIsUnknown(report)}`;
    return { warnings: [warning('no_history', null, message)], notes: [] };
  }
  if (trouble !== undefined && ranking !== null) {
    const message = `${trouble} So a tool that you use may go, although it shows no call.`;
    return { warnings: [warning('little_history', null, message)], notes: [] };
  }
  if (!goal.unused && ranking !== 'use') return { warnings: [], notes: [] };

  const losing = new Set(servers.flatMap(({ server, cut }) => (cut.length > 0 ? server : [])));
  const judged = activeRows(report).flatMap(({ id, label, use }) =>
    use && losing.has(id) ? { label, ...use } : [],
  );
  const long = judged.filter(({ evidence }) => evidence.days >= LEAST_DAYS);
  return {
    warnings: [...shortHistory(judged), ...unknownAge(judged)],
    notes: [
      ...(long.length > 0 ? [`This goes by ${describeLength(long)}.`] : []),
      ...(goal.unused ? unjudgedNote(report, servers) : []),
    ],
  };
}

type Judged = ServerUse & { label: string };

function shortHistory(servers: readonly Judged[]): TrimWarning[] {
  const short = servers.filter(({ evidence }) => (evidence.historyDays ?? 0) < LEAST_DAYS);
  if (short.length === 0) return [];
  const message = `For ${labelsOf(short)} there is only ${describeLength(short)}. A tool that you need now and then may go.`;
  return [warning('little_history', null, message)];
}

/** Most clients do not record which servers they had, so only the age of the config file tells that. */
function unknownAge(servers: readonly Judged[]): TrimWarning[] {
  const recent = servers.filter(
    ({ evidence }) => evidence.days < LEAST_DAYS && (evidence.historyDays ?? 0) >= LEAST_DAYS,
  );
  if (recent.length === 0) return [];
  const message = `This goes by ${describeLength(recent)}, which does not show that ${labelsOf(recent)} ${recent.length === 1 ? 'was' : 'were'} there all that time. Keep a server that you have added or renamed lately.`;
  return [warning('little_history', null, message)];
}

function unjudgedNote(report: Report, changes: Outcome['servers']): string[] {
  const gone = new Map(changes.map(({ server, cut }) => [server, new Set(cut.map(({ tool }) => tool))]));
  const counts = activeRows(report).flatMap(({ id, label, cost }) => {
    const tools = (cost?.tools ?? []).filter(
      (tool) => isOn(tool) && (tool.use?.callsAnywhere ?? null) === null && !gone.get(id)?.has(tool.name),
    );
    return tools.length > 0 ? `${plural(tools.length, 'tool')} of ${label}` : [];
  });
  return counts.length > 0
    ? [plainLine(`Tools that are too new to show in the history stay: ${formatList(counts)}.`)]
    : [];
}

function describeLength(servers: readonly Judged[]): string {
  const days = Math.max(...servers.map(({ evidence }) => evidence.historyDays ?? 0));
  const requests = Math.max(...servers.map((use) => use.requests));
  return `${days === 0 ? 'part of a day' : plural(days, 'day')} of history, with ${plural(requests, 'request')}`;
}

function labelsOf(servers: readonly Judged[]): string {
  return formatList(servers.map(({ label }) => label));
}

function whyUseIsUnknown({ clientInfo }: Report): string {
  const { name = 'this client', usage } = clientInfo ?? {};
  if (!usage) return `MCP Tare has not read any transcripts of ${name}.`;
  return usage.history
    ? `The transcripts of ${name} are from other projects, or from before these servers came.`
    : `No request of ${name} is on record in the last ${usage.days} days.`;
}
