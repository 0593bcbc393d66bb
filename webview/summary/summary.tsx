import type { VNode } from 'preact';
import { describeClient } from '../../src/model/describe-basis';
import { formatCompact, formatShare, plainLine, plural, tokenFormat } from '../../src/model/format';
import { describePrice, priceOf } from '../../src/model/money';
import type { Report } from '../../src/model/report';
import { activeRows, figureOf, mayMissServers } from '../../src/model/totals';
import {
  explainBudget,
  judgeReport,
  leadsWithClients,
  type Verdict,
  worstFirst,
} from '../../src/model/verdict';
import { FIGURE_LABELS } from '../../src/model/wording';
import { TextButton } from '../parts/controls';
import { Icon, type IconName } from '../parts/icon';
import { useHost, usePanel } from '../state/panel';
import { Basis } from './basis';
import { Gauge } from './gauge';
import { Toolbar } from './toolbar';
import './summary.css';

export function Summary({ remote }: { remote: string | null }): VNode {
  const { report, current, isTicked } = usePanel();
  // Only an exported report can be for no one client.
  const [worst] = leadsWithClients(report) ? worstFirst(report) : [];
  const total = worst ?? current.total;
  const { model, figure, window } = worst ?? report;
  const tokens = figureOf(total, figure);
  const verdict = judgeReport(report, current.total, isTicked);
  const price = priceOf({ model }, tokens);

  return (
    <header class="summary">
      <Toolbar />
      <div class="headline" role="status">
        <span class="figure">
          {(total.approximate || model) && <span title="An estimate">≈</span>}
          <span data-total>{tokenFormat({ model }).count(tokens)}</span>
        </span>{' '}
        <span class="headline-words">
          tokens{total.tokens === total.upFront ? '' : ` ${FIGURE_LABELS[figure]}`}
          {worst && ` in ${plainLine(describeClient(worst))}`}, <strong>{formatShare(total.share)}</strong> of
          the {formatCompact(window)} window
        </span>{' '}
        <span class="pills">
          <VerdictPill verdict={verdict} />{' '}
          {!current.total.complete && (
            <span class="pill">
              <Icon name="history" /> Partial: {describeGap(report)}
            </span>
          )}
        </span>
      </div>
      {!worst && <Gauge />}
      <div class="summary-notes">
        <p>
          {verdict.fault !== null && <strong>{plainLine(verdict.fault)}. </strong>}
          {price && <span class="muted">{describePrice(price)} </span>}
          {worst ? plainLine(describeClients(report, verdict)) : <OtherFigure />}
        </p>
        <Basis remote={remote} />
      </div>
    </header>
  );
}

function describeClients({ budget, encoding, ownTotals, model }: Report, { fault }: Verdict): string {
  const isFullest = ownTotals.length > 1 && fault === null;
  return [
    ...(isFullest ? [`Of ${plural(ownTotals.length, 'client')}, it has the fullest window.`] : []),
    ...(budget ? [explainBudget(budget, encoding)] : []),
    `The servers below are counted ${model ? `for ${model.name}` : `in ${encoding}`}.`,
  ].join(' ');
}

function describeGap(report: Report): string {
  const missing = activeRows(report).length - report.total.measuredServers;
  if (missing > 0) return `${plural(missing, 'server')} missing`;
  return mayMissServers(report) ? 'a config is unreadable' : 'a tool is uncounted';
}

function OtherFigure(): VNode | null {
  const { report, current, format } = usePanel();
  const host = useHost();
  const { total } = current;
  if (total.withToolSearch !== null && total.withToolSearch !== total.tokens) {
    return <>A model with tool search would get {format.marked(total.withToolSearch)} up front.</>;
  }
  if (total.tokens === total.upFront) return null;
  const figure = report.figure === 'loaded' ? 'up-front' : 'loaded';
  const words = `${format.marked(figureOf(total, figure))} ${FIGURE_LABELS[figure]}`;
  return (
    <>
      Tools load on demand:{' '}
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

const ICONS: Record<Verdict['tone'], IconName> = { good: 'check', caution: 'info', bad: 'warning' };

function VerdictPill({ verdict: { label, tone, reason } }: { verdict: Verdict }): VNode {
  return (
    <span class="pill" data-tone={tone} title={plainLine(reason)}>
      <Icon name={ICONS[tone]} /> {label}
    </span>
  );
}
