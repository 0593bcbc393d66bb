import type { Basis } from './basis';
import { isBreaking, type Finding } from './finding';
import { formatCount, tokenFormat } from './format';
import type { Band, ClientTotal, Report, Total } from './report';
import { activeRows, figureOf, type ToolTest } from './totals';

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

export interface Standing extends Pick<Basis, 'figure' | 'model'> {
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
export function judge(standing: Standing): Verdict {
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

/** On the selected client, or on a choice of its tools with their total. */
export function judgeReport(report: Report, total = report.total, isTicked?: ToolTest): Verdict {
  const { figure, model, budget } = report;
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

function againstBudget(standing: Standing, limit: number): SizeVerdict {
  const tokens = figureOf(standing.total, standing.figure);
  const reason = `That is ${describeMargin(standing, tokens, limit)}.`;
  return tokens > limit
    ? { label: 'Over budget', tone: 'bad', reason }
    : { label: 'Within budget', tone: 'good', reason };
}

/** `564 tokens over the budget of 10,000` */
export function describeMargin(basis: Pick<Basis, 'model'>, tokens: number, limit: number): string {
  const distance = `${tokenFormat(basis).words(Math.abs(tokens - limit))} ${tokens > limit ? 'over' : 'under'}`;
  return `${tokens === limit ? 'exactly at' : distance} the budget of ${formatCount(limit)}`;
}
