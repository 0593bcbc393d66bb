// The words that every view uses for the same thing.
import type { Figure } from './basis';
import { tokenFormat } from './format';
import type { Growth } from './history';
import type { Problem, Status } from './report';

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

/** The problem code of a `disabled` server that nobody switched off: it loads only for an agent, say. */
export const ON_DEMAND = 'on_demand';

interface HasProblem {
  problem: { code: string } | null;
}

export function loadsOnDemand({ problem }: HasProblem): boolean {
  return problem?.code === ON_DEMAND;
}

export function statusLabel(row: HasProblem & { status: Status }): string {
  return loadsOnDemand(row) ? 'Not counted' : STATUS_LABELS[row.status];
}

export const FIGURE_LABELS: Record<Figure, string> = { loaded: 'fully loaded', 'up-front': 'up front' };

/** `+2,094 since 3.24.0`, `changed at equal size` */
export function describeGrowth(growth: Growth): string {
  const { delta } = tokenFormat(growth);
  if (growth.unacknowledged !== null && growth.unacknowledged !== growth.delta)
    return `${growth.grownTool === null ? '' : 'a tool '}${delta(growth.unacknowledged)}, not acknowledged`;
  const hasNewVersion = growth.fromVersion !== null && growth.fromVersion !== growth.toVersion;
  const change = growth.delta === 0 ? 'changed at equal size' : delta(growth.delta);
  const since = hasNewVersion ? ` since ${growth.fromVersion ?? ''}` : '';
  return `${change}${since}${growth.comparable === false ? ' (not comparable)' : ''}`;
}

/** `grew by 2,005 tokens`, `has a tool, search, that grew by 900 tokens` */
export function describeNotableGrowth(growth: Growth): string {
  const { unacknowledged, grownTool } = growth;
  const amount = `grew by ${tokenFormat(growth).words(unacknowledged ?? 0)}`;
  return grownTool === null ? amount : `has a tool, ${grownTool}, that ${amount}`;
}

/** The editor's setting that a problem is about, if any. */
export function settingOf({ code, message }: Problem): string | null {
  if (code === 'timeout') return 'mcpTare.timeoutSeconds';
  return /\b(?:mcpTare|chat\.mcp)(?:\.\w+)+/.exec(message)?.[0] ?? null;
}
