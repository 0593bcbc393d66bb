import { InputError } from '../core/base/input-error';
import type { Session } from '../core/session/session';
import { formatList } from '../model/format';
import { hasFailedApart } from '../model/next-step';
import type { Report, ServerRow } from '../model/report';
import { interruptible } from './interrupt';
import { tell } from './output';
import { showProgress } from './progress';

/** Asks for consent where it can, then weighs everything that may run. */
export async function weighServers(session: Session): Promise<void> {
  // A config that lists this command would otherwise have it start itself without end.
  if (process.env.MCP_TARE_WEIGHING)
    throw new InputError('This was started as an MCP server. The command for that is: mcp-tare serve');

  await offerApproval(session, ({ status }) => status === 'needs_approval');
  await weigh(session, null);
  const freed = await offerApproval(session, hasFailedApart);
  if (freed.length > 0) await weigh(session, freed);
}

/** Returns the ids of the rows that were approved. */
async function offerApproval(session: Session, isWaiting: (row: ServerRow) => boolean): Promise<string[]> {
  const waiting = process.stdin.isTTY && process.stderr.isTTY ? session.rows().filter(isWaiting) : [];
  if (waiting.length === 0) return [];
  const { askApproval } = await import('./ask-approval');
  return session.approve((await askApproval(waiting)).flatMap((row) => row.launch?.approvalKey ?? []));
}

async function weigh(session: Session, servers: string[] | null): Promise<void> {
  const progress = showProgress();
  // A whole report, so that each server's findings are worked out while the others are still starting.
  const onChange = (finished: string | null): void => progress.update(session.report().servers, finished);
  await interruptible((signal) => session.weigh({ servers, signal, onChange }).finally(progress.clear));
}

/** The next steps that only the command line has. They follow the result, so that they stay on screen. */
export function tellNextSteps({ servers, problems }: Report): void {
  if (servers.length === 0 && problems.length === 0) {
    tell('To look elsewhere, pass --workspace DIR, -c FILE, --url URL or -- COMMAND.');
  }
  const unapproved = servers.filter((row) => row.status === 'needs_approval').map(({ id }) => id);
  if (unapproved.length > 0) {
    tell(
      `Not started without approval: ${formatList(unapproved)}.\nSee what would run with --list. Approve it on a terminal, or pass --yes.`,
    );
  }
  const apart = servers.filter(hasFailedApart).map(({ id }) => id);
  if (apart.length > 0) {
    tell(
      `Failed away from this project's files: ${formatList(apart)}.\nIf you trust the project, approve it on a terminal, or pass --yes.`,
    );
  }
  const inputs = new Set(servers.flatMap((row) => row.inputs.map(({ id }) => `--input ${id}=VALUE`)));
  if (inputs.size > 0) tell(`To answer what the configs ask for, pass ${[...inputs].join(' ')}`);
}
