import type { VNode } from 'preact';
import { isBreaking } from '../../src/model/finding';
import { plural } from '../../src/model/format';
import { cutReview } from '../../src/model/review';
import { isEmpty, NO_CHANGE } from '../../src/model/selection';
import { figureOf } from '../../src/model/totals';
import { Button, TextButton } from '../parts/controls';
import { type Panel, usePanel } from '../state/panel';
import { startReview } from '../state/review';
import type { ViewChange } from '../state/view';

/** The one thing that is most worth doing next. */
export function NextAction(): VNode | null {
  const panel = usePanel();
  if (!panel.canTrim || panel.rows.length === 0) return null;
  const [label, change, isUrgent] = nextOf(panel);
  return (
    <div class="next-action" data-home>
      <Button primary={isUrgent} onClick={() => panel.update(change)}>
        {label}
      </Button>
    </div>
  );
}

function nextOf({
  report,
  selection,
  findings,
  view,
}: Panel): [label: string, change: ViewChange, isUrgent: boolean] {
  const client = report.client ?? '';
  if (!isEmpty(selection)) return ['Review…', startReview(cutReview(client, {})), true];
  const breaking = findings.filter(isBreaking);
  const needsMending = breaking.some(({ anyCutHelps }) => !anyCutHelps);
  if (needsMending && view.tab !== 'findings') return ['See What Breaks', { tab: 'findings' }, true];
  const hasUnused = findings.some(({ rule, drop }) => rule.startsWith('unused_') && drop.length > 0);
  return hasUnused || report.clientInfo?.offersUsage
    ? ['Cut Unused Tools…', startReview(cutReview(client, { unused: true })), !needsMending]
    : [
        'Fit to Budget…',
        startReview(cutReview(client, {}, true)),
        !needsMending && (report.budget?.exceeded !== false || breaking.length > 0),
      ];
}

/** It takes the place of the basis, so that no tile moves under the pointer to make room. */
export function Preview(): VNode {
  const { report, current, selection, select, format } = usePanel();
  const { drop, restore } = selection;
  const changes = [
    drop.length > 0 && `${plural(drop.length, 'tool')} off`,
    restore.length > 0 && `${plural(restore.length, 'tool')} on`,
  ];
  const delta = figureOf(current.total, report.figure) - figureOf(report.total, report.figure);
  return (
    <div class="summary-line preview">
      <p class="clipped">
        <strong class="preview-mark">Preview</strong> {changes.filter(Boolean).join(', ')}
        <span class="wide-only">
          , {format.delta(delta)} tokens. <span class="muted">Nothing is written yet.</span>
        </span>
      </p>
      <TextButton onClick={() => select(NO_CHANGE)}>Reset</TextButton>
    </div>
  );
}
