import type { LaunchSummary } from '../../model/report';
import { digest } from '../base/digest';
import type { Launch } from '../base/launch';
import type { Entry } from '../config/entry';
import { describeLaunch } from '../secrets/describe-launch';
import { type Secrets, secretsOf } from '../secrets/secrets';
import type { Inventory } from './inventory';
import type { Server } from './servers';

/** How a server may be started. */
export interface Permit {
  launch: Launch;
  entry: Entry | null;
  /** `apart` keeps the project out of its reach. It is `hampered` where that could make it fail. */
  access: 'full' | 'apart' | 'hampered';
}

/** How a server would be started now, or null if it may not be. Every probe starts from this answer. */
export function permitOf(inventory: Inventory, server: Server, lead: Entry | undefined): Permit | null {
  if (server.direct) return { launch: server.direct, entry: null, access: 'full' };
  if (server.committed) return null;
  const permits = [...(lead ? [lead] : []), ...server.entries].flatMap((entry): Permit | [] => {
    const { launch, state, trust } = entry;
    if (!launch || state.status !== 'enabled' || !isTrusted(inventory, entry)) return [];
    if (inventory.setup.trusted && isAllowedInProject(inventory, entry))
      return { launch, entry, access: 'full' };
    if (!trust.apart || !isAllowed(inventory, entry)) return [];
    return { launch: trust.apart.launch, entry, access: trust.apart.differs ? 'hampered' : 'apart' };
  });
  return permits.find(({ access }) => access === 'full') ?? permits[0] ?? null;
}

/** Whether the user has agreed to a server, whatever the workspace's trust. Only then are its results shown. */
export function hasConsent(inventory: Inventory, server: Server): boolean {
  return server.direct !== undefined || startable(server).some((entry) => isAllowed(inventory, entry));
}

/** The entries that approving a row approves. */
export function approvable(inventory: Inventory, server: Server): Entry[] {
  return startable(server).filter((entry) => isTrusted(inventory, entry));
}

/** The project that an approval given now is for. In a workspace that is not trusted, it is for none. */
export function projectToApprove({ setup }: Inventory, entry: Entry): string | null {
  return setup.trusted ? entry.trust.project : null;
}

export function approvalKeyOf(inventory: Inventory, server: Server): string {
  const terms = approvable(inventory, server).map((entry) => [
    entry.fingerprint,
    projectToApprove(inventory, entry),
  ]);
  return digest([server.id, ...terms]);
}

export function summarizeLaunch(
  inventory: Inventory,
  server: Server,
  lead: Entry | undefined,
  hasFailed: boolean,
): LaunchSummary | null {
  const permit = permitOf(inventory, server, lead);
  const launch = permit?.launch ?? lead?.launch;
  if (!launch || server.committed) return null;
  const { trusted } = inventory.setup;
  const entries = approvable(inventory, server);
  const isApart = permit?.access === 'hampered';
  const isGiven = server.direct !== undefined || entries.some((entry) => isAllowed(inventory, entry));
  const isBarred = isApart ? !trusted : entries.length === 0 && startable(server).length > 0;
  // An untrusted workspace stays out of reach whatever is approved, and the question must say so.
  const wouldRun = permit?.launch ?? (trusted ? launch : (lead?.trust.apart?.launch ?? launch));
  return {
    ...describeLaunch(launch, secretsOfServer(server)),
    inEmptyFolder:
      (wouldRun.transport === 'stdio' ? wouldRun : wouldRun.headersHelper)?.inEmptyFolder ?? false,
    isApart,
    cautions: [...new Set(startable(server).flatMap(({ cautions }) => cautions))],
    consent: isGiven && !(isApart && hasFailed) ? 'given' : isBarred ? 'untrusted_workspace' : 'needed',
    approvalKey: approvalKeyOf(inventory, server),
  };
}

export function secretsOfServer({ direct, entries }: Server): Secrets {
  return secretsOf(
    direct ?? entries[0]?.launch ?? null,
    entries.flatMap(({ secrets }) => secrets),
  );
}

function startable({ entries, committed }: Server): Entry[] {
  if (committed) return [];
  return entries.filter(({ state }) => state.status === 'enabled' || state.status === 'needs_input');
}

function isTrusted({ setup }: Inventory, entry: Entry): boolean {
  return setup.trusted || !entry.trust.needsWorkspaceTrust;
}

function isAllowedInProject({ setup, approved }: Inventory, entry: Entry): boolean {
  const { project, namesProject } = entry.trust;
  const covers = (given: string | null): boolean =>
    given === project ||
    project === null ||
    namesProject ||
    // An entry of one project alone cannot have been approved anywhere else.
    (given === null && entry.scope === 'local');
  return setup.consent === 'everything' || (approved.get(entry.fingerprint) ?? []).some(covers);
}

/** In the project, or at least apart from it. */
function isAllowed(inventory: Inventory, entry: Entry): boolean {
  const { userLevel, apart } = entry.trust;
  const isOwn = inventory.setup.consent === 'user-level' && userLevel;
  const isApproved = Boolean(inventory.approved.get(entry.fingerprint)?.length);
  return isAllowedInProject(inventory, entry) || (apart !== null && (isOwn || isApproved));
}
