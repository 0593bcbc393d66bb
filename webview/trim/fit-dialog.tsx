import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { amountInTokens, parseAmount } from '../../src/model/amount';
import { formatCount, plainLine, plural } from '../../src/model/format';
import { figureAfter, type ToolRef } from '../../src/model/selection';
import { FIGURE_LABELS } from '../../src/model/wording';
import { Button, TextField } from '../parts/controls';
import { Icon } from '../parts/icon';
import { usePanel } from '../state/panel';
import { useQuery } from '../state/use-query';
import { KeepList } from './keep-list';

const USUAL_TARGET = '10%';

export function FitButton(): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Fit to Budget…</Button>
      {isOpen && <FitDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function FitDialog({ onClose }: { onClose: () => void }): VNode {
  const { report, selection, select, format } = usePanel();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => ref.current?.showModal(), []);
  const [targetText, setTargetText] = useState(
    report.budget ? formatCount(report.budget.limit) : USUAL_TARGET,
  );
  const [keep, setKeep] = useState<ToolRef[]>([]);
  const amount = parseAmount(targetText);
  const target = amount && amountInTokens(amount, report.window);
  const request = target === null ? null : { target, keep, from: selection };
  const reply = useQuery(
    async (host) => request && host.fit(report.client ?? '', request),
    [request, report.total],
  );
  const fit = reply && 'value' in reply ? reply.value : null;
  const isCurrent = reply !== null && 'value' in reply && !reply.isOutdated;
  const proposal = fit?.reached ? fit.selection : selection;
  const cuts =
    proposal.drop.length - selection.drop.length + selection.restore.length - proposal.restore.length;
  const after = fit && figureAfter(report, fit.selection);
  const left = `${format.words(after ?? 0)} ${FIGURE_LABELS[report.figure]}`;
  const outcome = (): string => {
    if (!request) return 'Give the target as tokens or a share of the window, such as 15k or 10%.';
    if (!fit) return reply && 'failure' in reply ? plainLine(reply.failure) : 'Working out the cuts…';
    if (!fit.reached) return `Out of reach: the least is ${left}. Keep fewer tools, or raise the target.`;
    return cuts === 0 ? `It fits already, at ${left}.` : `Cutting ${plural(cuts, 'tool')} leaves ${left}.`;
  };

  return (
    <dialog ref={ref} class="fit" aria-labelledby="fit-title" onClose={onClose}>
      <h2 id="fit-title">Which tools must stay?</h2>
      <p class="muted">
        The heaviest tools are often the ones a server was installed for, so tick those first. The fewest cuts
        are then picked among the rest, by size alone: MCP Tare cannot tell which tools you use.
      </p>
      <KeepList keep={keep} onKeep={setKeep} proposal={proposal}>
        <TextField label="Target" value={targetText} onChange={setTargetText} />
      </KeepList>
      <div class="fit-foot">
        <p class="inline" role="status">
          <Icon name={fit?.reached ? 'check' : 'warning'} /> {outcome()}
          {fit?.reached && !report.total.complete && ' What is not weighed comes on top.'}
        </p>
        <div class="actions">
          <Button onClick={() => ref.current?.close()}>Cancel</Button>
          <Button
            primary
            disabled={cuts === 0 || !isCurrent}
            onClick={() => {
              select(proposal);
              ref.current?.close();
            }}
          >
            {cuts === 0 ? 'Untick' : `Untick ${plural(cuts, 'Tool')}`}
          </Button>
        </div>
      </div>
    </dialog>
  );
}
