import type { VNode } from 'preact';
import { describeClient } from '../../src/model/describe-basis';
import { formatCompact, formatShare, plainLine, plural, tokenFormat } from '../../src/model/format';
import type { Report } from '../../src/model/report';
import { isEmpty } from '../../src/model/selection';
import { activeRows, figureOf, mayMissServers } from '../../src/model/totals';
import {
  explainBudget,
  judgeReport,
  leadsWithClients,
  type Verdict,
  worstFirst,
} from '../../src/model/verdict';
import { FIGURE_LABELS } from '../../src/model/wording';
import { Icon, type IconName } from '../parts/icon';
import { usePanel } from '../state/panel';
import { Basis } from './basis';
import { Gauge } from './gauge';
import { NextAction, Preview } from './next-action';
import './summary.css';

/** The figure, the gauge, the basis and one next action. */
export function Summary({ remote }: { remote: string | null }): VNode {
  const { report, current, isTicked, selection } = usePanel();
  // Only an exported report can be for no one client.
  const [worst] = leadsWithClients(report) ? worstFirst(report) : [];
  const total = worst ?? current.total;
  const { model, figure, window } = worst ?? report;
  const verdict = judgeReport(report, current.total, isTicked);

  return (
    <header class="summary">
      <h1 class="unseen">MCP context budget</h1>
      <div class="headline" role="status">
        <span class="figure">
          {(total.approximate || model) && <span title="An estimate">≈</span>}
          <span data-total>{tokenFormat({ model }).count(figureOf(total, figure))}</span>
        </span>{' '}
        <span class="headline-words">
          <span>
            tokens{total.tokens === total.upFront ? '' : ` ${FIGURE_LABELS[figure]}`}
            {worst && ` in ${plainLine(describeClient(worst))}`}, <strong>{formatShare(total.share)}</strong>{' '}
            of <span class="wide-only">the </span>
            {formatCompact(window)}
            <span class="wide-only"> window</span>
          </span>{' '}
          <VerdictPill verdict={verdict} />{' '}
          {!current.total.complete && (
            <span class="pill">
              <Icon name="history" /> Partial: {describeGap(report)}
            </span>
          )}
        </span>
      </div>
      <NextAction />
      {!worst && <Gauge />}
      {worst && <p class="summary-line">{plainLine(describeClients(report, verdict))}</p>}
      {isEmpty(selection) ? <Basis remote={remote} /> : <Preview />}
    </header>
  );
}

function describeClients({ budget, encoding, ownTotals, model }: Report, { fault }: Verdict): string {
  const isFullest = ownTotals.length > 1 && fault === null;
  return [
    ...(fault === null ? [] : [`${fault}.`]),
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

const ICONS: Record<Verdict['tone'], IconName> = { good: 'check', caution: 'info', bad: 'warning' };

function VerdictPill({ verdict: { label, tone, reason } }: { verdict: Verdict }): VNode {
  return (
    <span class="pill" data-tone={tone} title={plainLine(reason)}>
      <Icon name={ICONS[tone]} /> {label}
    </span>
  );
}
