import './review.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatShare, plainLine } from '../../src/model/format';
import type { ShownPlan } from '../../src/model/review';
import { FIGURE_LABELS } from '../../src/model/wording';
import { Awaited } from '../parts/awaited';
import { Button } from '../parts/controls';
import { Icon } from '../parts/icon';
import { hasModifier } from '../parts/keys';
import { useHost, usePanel } from '../state/panel';
import type { OpenReview } from '../state/view';
import { Blank } from '../states/blank';
import { ChangeList } from './change-list';
import { Edits } from './edits';
import { Method } from './method';
import { Remarks } from './remarks';
import { type ReviewState, useReview } from './use-review';

/** The one step before any file changes: what goes, what that saves and risks, and which files are edited. */
export function ReviewPage({ review }: { review: OpenReview }): VNode {
  const { report, update, labelOf } = usePanel();
  const host = useHost();
  const state = useReview(review);
  const { goal, plan, reply } = state;
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const focus = (): void =>
      (ref.current?.querySelector<HTMLElement>('.target > *') ?? ref.current)?.focus();
    // The editor gives the focus back to the page, but to nothing in it.
    const refocus = (): void => (document.activeElement === document.body ? focus() : undefined);
    focus();
    window.addEventListener('focus', refocus);
    return () => window.removeEventListener('focus', refocus);
  }, []);

  const needsConsent = goal.kind === 'cut' && goal.unused && report.clientInfo?.offersUsage === true;
  const isReady = plan !== null && state.isCurrent && !needsConsent && canApply(plan, state);
  const apply = (): void => (isReady ? host?.applyTrim(plan.id) : undefined);
  const close = (): void => {
    update({ review: null });
    host?.endReview();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (hasModifier(event) || event.defaultPrevented || event.repeat) return;
    const isOnControl = (event.target as Element).closest('button, vscode-button, summary') !== null;
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter' && !isOnControl) apply();
  };
  const title = { cut: 'Review', undo: 'Restore all', options: 'Review' }[goal.kind];
  const subject = goal.kind === 'options' ? `${labelOf(goal.server)} in ` : '';

  return (
    <section ref={ref} class="review" aria-labelledby="review-title" tabIndex={-1} onKeyDown={onKeyDown}>
      <header class="review-head">
        <h1 id="review-title">
          {title} <span class="muted">{plainLine(`${subject}${report.clientInfo?.name ?? ''}`)}</span>
        </h1>
        <p class="review-figures" role="status">
          {plan && !needsConsent && <Figures plan={plan} />}
        </p>
        <div class="actions">
          <Button onClick={close}>{plan?.isByHand ? 'Close' : 'Cancel'}</Button>
          {!plan?.isByHand && (
            <Button primary disabled={!isReady} onClick={apply}>
              Apply
            </Button>
          )}
        </div>
      </header>
      {goal.kind === 'cut' && <Method state={state} goal={goal} />}
      {needsConsent ? (
        <Blank
          level={2}
          icon="history"
          title="Find the tools that you never use"
          text={`${report.clientInfo?.name ?? ''} saves its conversations on this machine. MCP Tare can count the calls of each tool in them, and keeps nothing but the counts.`}
        >
          <Button primary onClick={() => host?.showUsage()}>
            Count the Calls…
          </Button>
        </Blank>
      ) : (
        <Awaited reply={reply}>
          {({ plan: shown }) => (
            <div class="review-body" aria-busy={!state.isCurrent}>
              <div class="review-side">
                <Remarks state={state} plan={shown} />
                <Edits state={state} plan={shown} />
              </div>
              <ChangeList state={state} plan={shown} />
            </div>
          )}
        </Awaited>
      )}
    </section>
  );
}

/** A custom agent may have just these tools already, and then only has to be chosen. */
function canApply({ files, servers, isByHand, after }: ShownPlan, { fits, target }: ReviewState): boolean {
  const isReached = !fits || (target !== null && after <= target);
  return !isByHand && isReached && files.length + servers.length > 0;
}

function Figures({ plan: { before, after, figure, loaded } }: { plan: ShownPlan }): VNode {
  const { report, format } = usePanel();
  const isDeferred = report.total.tokens !== report.total.upFront || after !== loaded.after;
  const change = before > 0 && after < before ? `${formatShare(1 - after / before)} less` : null;
  return (
    <>
      <span class="review-totals">
        {before !== after && (
          <>
            <span class="muted">{format.marked(before)}</span> <Icon name="arrow" />
            <span class="unseen">to</span>{' '}
          </>
        )}
        <strong data-after>{format.marked(after)}</strong>
      </span>{' '}
      <span>
        tokens{isDeferred && ` ${FIGURE_LABELS[figure]}`}
        {change && `, ${change}`}
      </span>{' '}
      {isDeferred && figure === 'up-front' && loaded.before !== loaded.after && (
        <span class="muted">
          {FIGURE_LABELS.loaded}: {format.marked(loaded.before)} to {format.marked(loaded.after)}
        </span>
      )}
    </>
  );
}
