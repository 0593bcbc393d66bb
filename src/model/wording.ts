// The words that every view uses for the same thing.
import type { Figure, Provenance } from './basis';
import { formatCompact, formatDelta, plural } from './format';
import type { Growth } from './history';
import type { Problem, Report, Status, Verdict } from './report';

export const VERDICT_LABELS: Record<Verdict, string> = {
  healthy: 'Healthy',
  watch: 'Watch',
  over_budget: 'Over budget',
  critical: 'Critical',
};

export const VERDICT_ADVICE: Record<Verdict, string> = {
  healthy: 'Under 5% of the window. Tool definitions are unlikely to be what ails the agent.',
  watch: 'Between 5% and 10% of the window. Weigh new servers before you add them.',
  over_budget: 'Between 10% and 20% of the window is gone before the first message.',
  critical: 'Over 20% of the window is gone before the first message.',
};

export const STATUS_LABELS: Record<Status, string> = {
  ok: 'Weighed',
  failed: 'Failed',
  needs_auth: 'Needs sign-in',
  needs_input: 'Needs input',
  needs_approval: 'Needs approval',
  disabled: 'Disabled',
  shadowed: 'Shadowed',
  not_weighed: 'Not weighed',
};

export const FIGURE_LABELS: Record<Figure, string> = { loaded: 'fully loaded', 'up-front': 'up front' };

export const TOKENIZER_CAVEAT =
  'Counts are the size of what is sent, not a bill. Claude and Gemini have other tokenizers.';

/** `Codex · 200k window · o200k_base` */
export function describeBasis(report: Report): string {
  const method = report.method === 'client' ? null : `${report.method} method`;
  const parts = [report.clientInfo?.name, method, `${formatCompact(report.window)} window`, report.encoding];
  return parts.filter(Boolean).join(' · ');
}

export function describeProvenance(clientName: string, provenance: Provenance | null): string {
  if (!provenance) return `What ${clientName} sends is not known, so this is the generic count.`;
  const how = provenance.evidence === 'captured' ? 'captured from' : 'read in the source of';
  return `Request rules ${how} ${clientName} ${provenance.version} (${provenance.shape}).`;
}

/** `+2,094 since 3.24.0`, `changed at equal size` */
export function describeGrowth(growth: Growth): string {
  if (growth.unacknowledged !== null && growth.unacknowledged !== growth.delta)
    return `${growth.grownTool === null ? '' : 'a tool '}${formatDelta(growth.unacknowledged)}, not acknowledged`;
  const hasNewVersion = growth.fromVersion !== null && growth.fromVersion !== growth.toVersion;
  const change = growth.delta === 0 ? 'changed at equal size' : formatDelta(growth.delta);
  const since = hasNewVersion ? ` since ${growth.fromVersion ?? ''}` : '';
  return `${change}${since}${growth.comparable === false ? ' (not comparable)' : ''}`;
}

/** `grew by 2,005 tokens`, `has a tool, search, that grew by 900 tokens` */
export function describeNotableGrowth({ unacknowledged, grownTool }: Growth): string {
  const amount = `grew by ${plural(unacknowledged ?? 0, 'token')}`;
  return grownTool === null ? amount : `has a tool, ${grownTool}, that ${amount}`;
}

/** The editor's setting that a problem is about, if any. */
export function settingOf({ code, message }: Problem): string | null {
  if (code === 'timeout') return 'mcpTare.timeoutSeconds';
  return /\b(?:mcpTare|chat\.mcp)(?:\.\w+)+/.exec(message)?.[0] ?? null;
}
