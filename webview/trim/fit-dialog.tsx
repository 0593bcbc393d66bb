import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { amountInTokens, parseAmount } from '../../src/model/amount';
import { fitToBudget } from '../../src/core/trim/fit';
import { formatCount, plural } from '../../src/model/format';
import { figureOf, tally } from '../../src/model/totals';
import type { ToolRef } from '../../src/model/trim';
import { FIGURE_LABELS } from '../../src/model/wording';
import { Button, TextField } from '../parts/controls';
import { Icon } from '../parts/icon';
import { usePanel } from '../state/panel';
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
  const { report, selection, select } = usePanel();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => ref.current?.showModal(), []);
  const [targetText, setTargetText] = useState(
    report.budget ? formatCount(report.budget.limit) : USUAL_TARGET,
  );
  const [keep, setKeep] = useState<ToolRef[]>([]);
  const amount = parseAmount(targetText);
  const target = amount && amountInTokens(amount, report.window);
  const fit = useMemo(
    () => (target === null ? null : fitToBudget(report, { target, keep, from: selection })),
    [report, target, keep, selection],
  );
  const proposal = fit?.reached ? fit.selection : selection;
  const cuts =
    proposal.drop.length - selection.drop.length + selection.restore.length - proposal.restore.length;
  const after = fit && figureOf(tally(report, fit.selection).total, report.figure);
  const left = `${plural(after ?? 0, 'token')} ${FIGURE_LABELS[report.figure]}`;
  const outcome = (): string => {
    if (!fit) return 'Give the target as tokens or a share of the window, such as 15k or 10%.';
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
            disabled={cuts === 0}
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
