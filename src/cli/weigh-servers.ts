import { InputError } from '../core/base/input-error';
import type { Engine } from '../core/engine';
import { formatList } from '../model/format';
import { hasFailedApart } from '../model/next-step';
import type { Report, ServerRow } from '../model/report';
import { loginCommand, wantsSignIn } from '../model/sign-in';
import { interruptible } from './interrupt';
import { tell } from './output';
import { showProgress } from './progress';

/** Asks for consent where it can, then weighs everything that may run. */
export async function weighServers(engine: Engine): Promise<void> {
  // A config that lists this command would otherwise have it start itself without end.
  if (process.env.MCP_TARE_WEIGHING)
    throw new InputError('This was started as an MCP server. The command for that is: mcp-tare serve');

  await offerApproval(engine, ({ status }) => status === 'needs_approval');
  await weigh(engine, null);
  const freed = await offerApproval(engine, hasFailedApart);
  if (freed.length > 0) await weigh(engine, freed);
}

/** Returns the ids of the rows that were approved. */
export async function offerApproval(
  engine: Engine,
  isWaiting: (row: ServerRow) => boolean,
): Promise<string[]> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return [];
  const waiting = (await engine.report()).servers.filter(isWaiting);
  if (waiting.length === 0) return [];
  const { askApproval } = await import('./ask-approval');
  return engine.approve((await askApproval(waiting)).flatMap((row) => row.launch?.approvalKey ?? []));
}

async function weigh(engine: Engine, servers: string[] | null): Promise<void> {
  const progress = showProgress();
  engine.watch((report) => progress.update(report.servers));
  await interruptible((signal) => engine.weigh(servers, signal).finally(progress.clear));
  engine.watch(null);
}

export function tellLeftOut({ leftOut }: Report): void {
  if (leftOut.length > 0) tell(`Left out: ${formatList(leftOut, leftOut.length)}.`);
}

/** The next steps that only the command line has. They follow the result, so that they stay on screen. */
export function tellNextSteps({ servers, problems, leftOut }: Report): void {
  if (servers.length + problems.length + leftOut.length === 0) {
    tell('To look elsewhere, pass --workspace DIR, -c FILE, --url URL or -- COMMAND.');
  }
  const unapproved = servers.filter((row) => row.status === 'needs_approval').map(({ id }) => id);
  if (unapproved.length > 0) {
    tell(
      `Not started without approval: ${formatList(unapproved)}.\nSee what would run with mcp-tare --list. Approve it on a terminal, or pass --yes.`,
    );
  }
  const apart = servers.filter(hasFailedApart).map(({ id }) => id);
  if (apart.length > 0) {
    tell(
      `Failed away from this project's files: ${formatList(apart)}.\nIf you trust the project, approve it on a terminal, or pass --yes.`,
    );
  }
  const locked = servers.filter((row) => row.status === 'needs_auth' && wantsSignIn(row));
  if (locked.length > 0)
    tell(['To sign in and weigh, run:', ...new Set(locked.map(loginCommand))].join('\n'));
  const inputs = new Set(servers.flatMap((row) => row.inputs.map(({ id }) => `--input ${id}=VALUE`)));
  if (inputs.size > 0) tell(`To answer what the configs ask for, pass ${[...inputs].join(' ')}`);
}
