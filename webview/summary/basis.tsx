import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { describeBasis, explainBasis } from '../../src/model/describe-basis';
import { formatCompact, plainLine, plural } from '../../src/model/format';
import { describePrice, priceOf } from '../../src/model/money';
import { PROJECT_FILE } from '../../src/model/project-file';
import { figureOf, isUnknown } from '../../src/model/totals';
import { leadsWithClients, worstFirst } from '../../src/model/verdict';
import { FIGURE_LABELS } from '../../src/model/wording';
import { Spinner, TextButton } from '../parts/controls';
import { Icon } from '../parts/icon';
import { useHost, usePanel } from '../state/panel';
import { startReview } from '../state/review';

/** The client and model that the figures are for. The other figures, and how all are counted, are a click away. */
export function Basis({ remote }: { remote: string | null }): VNode {
  const { report, update } = usePanel();
  const host = useHost();
  const { clientInfo, model, budget } = report;
  return (
    <div class="summary-line">
      <div class="basis">
        {host && clientInfo ? (
          <>
            <TextButton title="Choose the client" onClick={() => host.chooseClient()}>
              {clientInfo.name}
            </TextButton>
            <span class="muted"> · </span>
            <TextButton title="Choose the model" onClick={() => host.chooseModel()}>
              {model ? plainLine(model.name) : 'Choose your model…'}
            </TextButton>
          </>
        ) : (
          plainLine(describeBasis(report))
        )}{' '}
        {!isUnknown(report.total) && <Explanation remote={remote} />}
      </div>
      <Progress />
      {budget && !leadsWithClients(report) && (
        <span class="muted wide-only">
          Budget {formatCompact(budget.limit)}
          {host && <BudgetSource />}
          {budget.exceeded && `, exceeded by ${formatCompact(budget.tokens - budget.limit)}`}
        </span>
      )}
      {host && clientInfo?.isTrimmed && (
        <TextButton
          onClick={() => update(startReview({ client: clientInfo.id, goal: { kind: 'undo' }, fits: false }))}
        >
          Restore all…
        </TextButton>
      )}
    </div>
  );
}

function BudgetSource(): VNode {
  const isOfProject = usePanel().report.project?.decides.includes('budget');
  const host = useHost();
  return (
    <>
      {' from '}
      <TextButton
        onClick={() => (isOfProject ? host?.openProjectFile() : host?.openSettings('mcpTare.budget'))}
      >
        {isOfProject ? PROJECT_FILE : 'settings'}
      </TextButton>
    </>
  );
}

function Explanation({ remote }: { remote: string | null }): VNode {
  const { report } = usePanel();
  const host = useHost();
  const { clientInfo, model, total } = report;
  const [worst] = leadsWithClients(report) ? worstFirst(report) : [];
  const price = priceOf(worst ?? report, figureOf(worst ?? total, (worst ?? report).figure));
  return (
    <>
      <button
        class="text-button"
        popovertarget="basis"
        title="How this is counted"
        aria-label="How this is counted"
      >
        <Icon name="info" />
      </button>
      <div id="basis" class="popover" popover="auto" role="note">
        <h2>How this is counted</h2>
        <p>
          {plural(total.tools, 'tool')} of {plural(total.measuredServers, 'server')}
          {remote !== null && ` on ${plainLine(remote)}`}
          {model ? '.' : `, in the ${report.encoding} encoding.`}{' '}
          {!clientInfo && 'Each distinct server counts once.'} {!worst && <OtherFigure />}
        </p>
        {host && report.budget && (
          <p>
            The budget of {formatCompact(report.budget.limit)} is
            <BudgetSource />.
          </p>
        )}
        {price && <p>{describePrice(price)}</p>}
        {explainBasis(report).map((paragraph) => (
          <p>{plainLine(paragraph)}</p>
        ))}
        {total.approximate && !model && (
          <p>≈ marks a total with an approximate part. Open a server to see whether it is one.</p>
        )}
      </div>
    </>
  );
}

function OtherFigure(): VNode | null {
  const { report, format } = usePanel();
  const host = useHost();
  const { total } = report;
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

function Progress(): VNode | null {
  const waiting = usePanel().report.servers.filter((row) => row.weighing);
  const host = useHost();
  // A report says only who is still waiting, so the run's size is remembered here.
  const { current: run } = useRef(new Set<string>());
  if (waiting.length === 0) {
    run.clear();
    return null;
  }
  for (const { id } of waiting) run.add(id);
  return (
    <div class="progress inline">
      <Spinner />
      <span role="status">
        Weighing, {run.size - waiting.length} of {run.size} done
      </span>
      <TextButton onClick={() => host?.cancel()}>Cancel</TextButton>
    </div>
  );
}
