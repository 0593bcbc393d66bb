import type { VNode } from 'preact';
import { formatCompact, formatCount, formatShare, plural } from '../../src/model/format';
import type { Report, Verdict } from '../../src/model/report';
import { activeRows, figureOf, mayMissServers } from '../../src/model/totals';
import { FIGURE_LABELS, VERDICT_ADVICE, VERDICT_LABELS } from '../../src/model/wording';
import { TextButton } from '../parts/controls';
import { Icon, type IconName } from '../parts/icon';
import { useHost, usePanel } from '../state/panel';
import { Basis } from './basis';
import { Gauge } from './gauge';
import { Toolbar } from './toolbar';
import './summary.css';

export function Summary({ remote }: { remote: string | null }): VNode {
  const { report, current } = usePanel();
  const { total } = current;

  return (
    <header class="summary">
      <Toolbar />
      <div class="headline" role="status">
        <span class="figure">
          {total.approximate && <span title="Approximate">≈</span>}
          <span data-total>{formatCount(figureOf(total, report.figure))}</span>
        </span>{' '}
        <span class="headline-words">
          tokens{total.tokens === total.upFront ? '' : ` ${FIGURE_LABELS[report.figure]}`},{' '}
          <strong>{formatShare(total.share)}</strong> of the {formatCompact(report.window)} window
        </span>{' '}
        <span class="pills">
          <VerdictPill verdict={total.verdict} />{' '}
          {!total.complete && (
            <span class="pill">
              <Icon name="history" /> Partial: {describeGap(report)}
            </span>
          )}
        </span>
      </div>
      <Gauge />
      <div class="summary-notes">
        <p>
          {/* A missing server may be the heaviest, so a partial total reassures nobody. */}
          {total.complete || total.verdict !== 'healthy'
            ? VERDICT_ADVICE[total.verdict]
            : 'Under 5% of the window so far.'}{' '}
          <OtherFigure />
        </p>
        <Basis remote={remote} />
      </div>
    </header>
  );
}

function describeGap(report: Report): string {
  const missing = activeRows(report).length - report.total.measuredServers;
  if (missing > 0) return `${plural(missing, 'server')} missing`;
  return mayMissServers(report) ? 'a config is unreadable' : 'a tool is uncounted';
}

function OtherFigure(): VNode | null {
  const { report, current } = usePanel();
  const host = useHost();
  const { total } = current;
  if (total.withToolSearch !== null && total.withToolSearch !== total.tokens) {
    return <>A model with tool search would get {formatCount(total.withToolSearch)} up front.</>;
  }
  if (total.tokens === total.upFront) return null;
  const figure = report.figure === 'loaded' ? 'up-front' : 'loaded';
  const words = `${formatCount(figureOf(total, figure))} ${FIGURE_LABELS[figure]}`;
  return (
    <>
      {report.clientInfo?.name ?? 'The client'} loads tools on demand:{' '}
      {host ? (
        <TextButton title="Lead with this figure" onClick={() => host.setFigure(figure)}>
          {words}
        </TextButton>
      ) : (
        words
      )}
      .
    </>
  );
}

const ICONS: Record<Verdict, IconName> = {
  healthy: 'check',
  watch: 'info',
  over_budget: 'warning',
  critical: 'error',
};

export function VerdictPill({ verdict }: { verdict: Verdict }): VNode {
  return (
    <span class="pill" data-verdict={verdict}>
      <Icon name={ICONS[verdict]} /> {VERDICT_LABELS[verdict]}
    </span>
  );
}
