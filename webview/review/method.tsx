import type { VNode } from 'preact';
import { isEmpty } from '../../src/model/selection';
import type { CutGoal } from '../../src/model/trim';
import { FIGURE_LABELS } from '../../src/model/wording';
import { TextField } from '../parts/controls';
import { Segments } from '../parts/segments';
import { usePanel } from '../state/panel';
import type { ReviewState } from './use-review';

/** Chooses what is proposed on top of the user's own choices. */
export function Method({ state, goal }: { state: ReviewState; goal: CutGoal }): VNode {
  const { report, hasUse } = usePanel();
  const { fits, ask, setTarget, targetText } = state;
  const hasOwn = !isEmpty(goal.ticks) || goal.switchOn.length + goal.readOnly.length > 0;
  const knowsUse = hasUse || report.clientInfo?.offersUsage === true || goal.unused;
  const methods = [
    ...(hasOwn ? [{ id: 'own', label: 'Your choice' } as const] : []),
    ...(knowsUse ? [{ id: 'unused', label: 'Unused tools' } as const] : []),
    { id: 'fit', label: 'Fit to budget' } as const,
  ];
  const isDeferred = report.total.tokens !== report.total.upFront;
  return (
    <div class="method">
      {methods.length > 1 && (
        <Segments
          label="What to cut"
          options={methods}
          chosen={fits ? 'fit' : goal.unused ? 'unused' : 'own'}
          onChoose={(id) => ask({ unused: id === 'unused', figure: undefined }, id === 'fit')}
        />
      )}
      {fits && (
        <span class="target">
          <TextField label="At most" value={targetText} onChange={setTarget} />
          <span>
            {targetText.includes('%') ? 'of the window' : 'tokens'}
            {isDeferred && `, ${FIGURE_LABELS[goal.figure ?? report.figure]}`}
          </span>
        </span>
      )}
    </div>
  );
}
