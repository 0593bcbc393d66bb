import type { VNode } from 'preact';
import { stepOf } from '../../src/model/next-step';
import type { ServerRow } from '../../src/model/report';
import { Button } from '../parts/controls';
import { useHost } from '../state/panel';

/** The button that gets a row weighed, when anything here can. */
export function NextStep({ row }: { row: ServerRow }): VNode | null {
  const host = useHost();
  const step = stepOf(row);
  return (
    host &&
    step && (
      <Button onClick={() => host[step.kind === 'reweighServer' ? 'reweigh' : step.kind](row.id)}>
        {step.title}
      </Button>
    )
  );
}

export function awaitsApproval(row: ServerRow): boolean {
  return stepOf(row)?.kind === 'approve';
}
