import type { VNode } from 'preact';
import { type Step, stepOf } from '../../src/model/next-step';
import type { FromPanel } from '../../src/model/panel-protocol';
import type { ServerRow } from '../../src/model/report';
import { Button } from '../parts/controls';
import { useHost } from '../state/panel';

const MESSAGES: Record<Step['kind'], (server: string) => FromPanel> = {
  manageTrust: () => ({ type: 'action', action: 'manageTrust' }),
  approve: (server) => ({ type: 'review', server }),
  answerInputs: (server) => ({ type: 'answerInputs', server }),
  reweighServer: (server) => ({ type: 'reweigh', server }),
};

/** The button that gets a row weighed, when anything here can. */
export function NextStep({ row }: { row: ServerRow }): VNode | null {
  const host = useHost();
  const step = stepOf(row);
  return host && step && <Button onClick={() => host.send(MESSAGES[step.kind](row.id))}>{step.title}</Button>;
}

export function awaitsApproval(row: ServerRow): boolean {
  return stepOf(row)?.kind === 'approve';
}
