import type { ServerRow } from './report';
import { wantsSignIn } from './sign-in';
import { isActive } from './totals';

export interface Step {
  kind: 'manageTrust' | 'approve' | 'answerInputs' | 'signIn' | 'reweighServer';
  title: string;
}

export const ENTER_AGAIN = 'Enter It Again…';

/** What the user can do to get a row weighed. Null while it is being weighed, or when nothing can start it. */
export function stepOf(row: ServerRow): Step | null {
  const { weighing, status, launch, inputs, answered } = row;
  if (weighing || !isActive(status)) return null;
  if (launch?.consent === 'untrusted_workspace')
    return { kind: 'manageTrust', title: 'Manage Workspace Trust' };
  if (launch?.consent === 'needed')
    return { kind: 'approve', title: launch.isApart ? 'Approve for This Project…' : 'Approve…' };
  if (inputs.length > 0) {
    const isNew = inputs.some(({ key }) => !answered.some((input) => input.key === key));
    return { kind: 'answerInputs', title: isNew ? 'Answer Inputs…' : ENTER_AGAIN };
  }
  if (!launch) return null;
  if (wantsSignIn(row))
    return { kind: 'signIn', title: status === 'ok' ? 'Sign In Again' : 'Sign In and Weigh' };
  if (status === 'failed' || status === 'needs_auth') return { kind: 'reweighServer', title: 'Try Again' };
  return { kind: 'reweighServer', title: status === 'ok' ? 'Re-weigh' : 'Weigh' };
}

/** Whether a server failed while it was kept from the project, so that approving it there may help. */
export function hasFailedApart({ launch }: ServerRow): boolean {
  return launch !== null && launch.isApart && launch.consent !== 'given';
}

/** Whether a server failed with an answer that the user gave, which may have been mistyped. */
export function hasFailedWithAnswer({ status, answered, weighing }: ServerRow): boolean {
  return status === 'failed' && answered.length > 0 && !weighing;
}
