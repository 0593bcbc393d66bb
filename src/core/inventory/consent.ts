import { tmpdir } from 'node:os';
import type { LaunchSummary } from '../../model/report';
import type { Entry } from '../config/entry';
import { Project } from '../config/project';
import { digest } from '../base/digest';
import type { Launch } from '../base/launch';
import { describeLaunch } from '../secrets/describe-launch';
import { secretsOf, type Secrets } from '../secrets/secrets';
import { storeFolder } from '../store/store-folder';
import type { Server } from './servers';
import type { Survey } from './inventory';

/** How a server may be started. */
export interface Permit {
  launch: Launch;
  entry: Entry | null;
  /** `apart` keeps the project out of its reach. It is `hampered` where that could make it fail. */
  access: 'full' | 'apart' | 'hampered';
}

/** How a server would be started now, or null if it may not be. Every probe starts from this answer. */
export function permitOf(survey: Survey, server: Server, lead: Entry | undefined): Permit | null {
  if (server.direct) return { launch: server.direct, entry: null, access: 'full' };
  const permits = [...(lead ? [lead] : []), ...server.entries].flatMap((entry): Permit | [] => {
    const { launch, state, trust } = entry;
    if (!launch || state.status !== 'enabled' || !isTrusted(survey, entry)) return [];
    if (survey.options.trusted && isAllowedInProject(survey, entry)) return { launch, entry, access: 'full' };
    if (!trust.apart || !isAllowed(survey, entry)) return [];
    return { launch: trust.apart.launch, entry, access: trust.apart.differs ? 'hampered' : 'apart' };
  });
  return permits.find(({ access }) => access === 'full') ?? permits[0] ?? null;
}

/** Whether the user has agreed to a server, whatever the workspace's trust. Only then are its results shown. */
export function hasConsent(survey: Survey, server: Server): boolean {
  return server.direct !== undefined || startable(server).some((entry) => isAllowed(survey, entry));
}

/** The entries that approving a row approves. */
export function approvable(survey: Survey, server: Server): Entry[] {
  return startable(server).filter((entry) => isTrusted(survey, entry));
}

/** The project that an approval given now is for. In a workspace that is not trusted, it is for none. */
export function projectToApprove({ options }: Survey, entry: Entry): string | null {
  return options.trusted ? entry.trust.project : null;
}

export function approvalKeyOf(survey: Survey, server: Server): string {
  const terms = approvable(survey, server).map((entry) => [
    entry.fingerprint,
    projectToApprove(survey, entry),
  ]);
  return digest([server.id, ...terms]);
}

export function summarizeLaunch(
  survey: Survey,
  server: Server,
  lead: Entry | undefined,
  hasFailed: boolean,
): LaunchSummary | null {
  const permit = permitOf(survey, server, lead);
  const launch = permit?.launch ?? lead?.launch;
  if (!launch) return null;
  const { trusted } = survey.options;
  const entries = approvable(survey, server);
  const isApart = permit?.access === 'hampered';
  const isGiven = server.direct !== undefined || entries.some((entry) => isAllowed(survey, entry));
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
    approvalKey: approvalKeyOf(survey, server),
  };
}

/** Where a server that is kept from the project may get its empty folder. Launchers look in the folders above. */
export function emptyFolderParents({ options: { context } }: Survey): string[] {
  const project = new Project(context);
  const parents = [storeFolder(context.machine), tmpdir()].filter((parent) => !project.isReachedBy(parent));
  return [...parents.filter((parent) => !project.holds(parent)), ...parents];
}

export function secretsOfServer({ direct, entries }: Server): Secrets {
  return secretsOf(
    direct ?? entries[0]?.launch ?? null,
    entries.flatMap(({ secrets }) => secrets),
  );
}

function startable({ entries }: Server): Entry[] {
  return entries.filter(({ state }) => state.status === 'enabled' || state.status === 'needs_input');
}

function isTrusted({ options }: Survey, entry: Entry): boolean {
  return options.trusted || !entry.trust.needsWorkspaceTrust;
}

function isAllowedInProject({ options, memory }: Survey, entry: Entry): boolean {
  return options.consent === 'everything' || memory.approvals.hasForProject(entry);
}

/** In the project, or at least apart from it. */
function isAllowed(survey: Survey, entry: Entry): boolean {
  const { userLevel, apart } = entry.trust;
  const isOwn = survey.options.consent === 'user-level' && userLevel;
  return (
    isAllowedInProject(survey, entry) || (apart !== null && (isOwn || survey.memory.approvals.has(entry)))
  );
}
