import { formatList } from '../model/format';
import { hasFailedApart } from '../model/next-step';
import type { Report } from '../model/report';
import { tell } from './output';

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
