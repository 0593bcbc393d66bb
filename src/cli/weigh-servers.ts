import { InputError } from '../core/input-error';
import type { Session } from '../core/session/session';
import { hasFailedApart } from '../model/next-step';
import type { ServerRow } from '../model/report';
import { interruptible } from './interrupt';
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
