import type { Basis } from './basis';
import { isBreaking, type Finding } from './finding';
import { formatCount, tokenFormat } from './format';
import type { Band, Budget, ClientTotal, Report, Total } from './report';
import { activeRows, figureOf, type ToolTest } from './totals';
import { FIGURE_LABELS } from './wording';

/** What a total comes to. Every view shows this, and decides nothing itself. */
export interface Verdict {
  label: string;
  tone: 'good' | 'caution' | 'bad';
  /** Why, in full sentences. */
  reason: string;
  /** The title of a finding that breaks the client. */
  fault: string | null;
}

type SizeVerdict = Omit<Verdict, 'fault'>;

interface Standing extends Pick<Basis, 'figure' | 'model'> {
  total: Total;
  /** The user's budget, in tokens. */
  limit: number | null;
  fault: Verdict['fault'];
}

const BANDS: Record<Band, SizeVerdict> = {
  light: { label: 'Light', tone: 'good', reason: 'Light means under 5%.' },
  moderate: { label: 'Moderate', tone: 'caution', reason: 'Moderate means 5% to 10%.' },
  heavy: { label: 'Heavy', tone: 'bad', reason: 'Heavy means 10% to 20%.' },
  'very-heavy': { label: 'Very heavy', tone: 'bad', reason: 'Very heavy means over 20%.' },
};

/** The user's budget decides where there is one, and else the share of the window. A broken client is never well. */
function judge(standing: Standing): Verdict {
  const { total, limit, fault } = standing;
  const size = limit === null ? BANDS[total.band] : againstBudget(standing, limit);
  if (fault !== null) {
    const label = limit !== null && size.tone === 'bad' ? size.label : 'Needs a fix';
    return { label, tone: 'bad', reason: `${size.reason} ${fault}: see the findings.`, fault };
  }
  // What is missing can only make it worse, so a bad verdict stands and a good one does not.
  if (total.complete || size.tone === 'bad') return { ...size, fault };
  return {
    label: 'So far',
    tone: 'caution',
    reason: `${size.reason} What is missing may change that.`,
    fault,
  };
}

/** On the selected client, or on a choice of its tools with their total. With none selected, on the worst. */
export function judgeReport(report: Report, total = report.total, isTicked?: ToolTest): Verdict {
  const { figure, model, budget } = report;
  const [worst] = leadsWithClients(report) ? worstFirst(report) : [];
  if (worst) return budget ? judgeBudget(budget, total, worst.fault) : judgeClient(worst);
  const rows = new Map(activeRows(report).map((row) => [row.id, row]));
  const stands = ({ server, drop }: Finding): boolean =>
    drop.length === 0 ||
    !isTicked ||
    (rows.get(server)?.cost?.tools ?? []).some((tool) => drop.includes(tool.name) && isTicked(server, tool));
  const fault = report.findings.find(
    (finding) => isBreaking(finding) && rows.has(finding.server) && stands(finding),
  );
  return judge({ total, figure, model, limit: budget?.limit ?? null, fault: fault?.title ?? null });
}

/** On one of several clients, by its share alone. */
export function judgeClient(client: ClientTotal): Verdict {
  return judge({ ...client, total: client, limit: null });
}

/** On the figure that is held to the budget, which among several clients is not the `total`. */
export function judgeBudget(budget: Budget, total: Total, fault: Verdict['fault'] = null): Verdict {
  return judge({ ...budget, total: { ...total, tokens: budget.tokens, upFront: budget.tokens }, fault });
}

/** True for a report on no one client. Each has a context of its own, so it is they that are shown and judged. */
export function leadsWithClients({ clientInfo, ownTotals }: Report): boolean {
  return !clientInfo && ownTotals.length > 0;
}

/** The clients that are broken, then those whose window is fullest. */
export function worstFirst({ ownTotals }: Report): ClientTotal[] {
  const rankOf = ({ fault, measuredServers }: ClientTotal): number =>
    fault !== null ? 2 : Math.min(measuredServers, 1);
  return ownTotals.toSorted((a, b) => rankOf(b) - rankOf(a) || b.share - a.share);
}

/** `Codex CLI, which has the least room, is 564 tokens over the budget of 10,000.` */
export function describeBudget(budget: Budget): string {
  const { limit, tokens, client } = budget;
  return `${client === null ? 'The total' : `${client}, which has the least room,`} is ${describeMargin(budget, tokens, limit)}.`;
}

/** Beside the clients' own figures, a budget has to say what it is held against. */
export function explainBudget(budget: Budget, encoding: Basis['encoding']): string {
  const unit = budget.model ? `for ${budget.model.name}` : `in ${encoding}`;
  return `${describeBudget(budget)} It is held against the count ${unit}, ${FIGURE_LABELS[budget.figure]}.`;
}

function againstBudget(standing: Standing, limit: number): SizeVerdict {
  const tokens = figureOf(standing.total, standing.figure);
  const reason = `That is ${describeMargin(standing, tokens, limit)}.`;
  return tokens > limit
    ? { label: 'Over budget', tone: 'bad', reason }
    : { label: 'Within budget', tone: 'good', reason };
}

/** `564 tokens over the budget of 10,000` */
function describeMargin(basis: Pick<Basis, 'model'>, tokens: number, limit: number): string {
  const distance = `${tokenFormat(basis).words(Math.abs(tokens - limit))} ${tokens > limit ? 'over' : 'under'}`;
  return `${tokens === limit ? 'exactly at' : distance} the budget of ${formatCount(limit)}`;
}
