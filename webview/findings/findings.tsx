import type { VNode } from 'preact';
import type { Finding } from '../../src/model/finding';
import { plainLine } from '../../src/model/format';
import { ruleName } from '../../src/model/rule-names';
import { describeSmall } from '../../src/model/small-findings';
import { TextButton } from '../parts/controls';
import { useCapped } from '../parts/use-capped';
import { useHost, usePanel } from '../state/panel';
import { Blank } from '../states/blank';
import { FindingCard } from './finding-card';
import './findings.css';

export function Findings(): VNode {
  const { findings, smallFindings, report, format } = usePanel();
  const [shown, more] = useCapped(findings, 40);
  if (findings.length + smallFindings.length === 0) {
    return (
      <Blank
        level={2}
        icon="check"
        title="No findings"
        text={`There is nothing ${report.disabledRules.length > 0 ? 'else ' : ''}to fix in the servers that were weighed.`}
      >
        <Hidden />
      </Blank>
    );
  }
  return (
    <div class="reading">
      {findings.length === 0 && <p>Nothing in the servers that were weighed is worth fixing.</p>}
      {findings.length > 0 && report.combinedSaving > 0 && (
        <p>
          Together these would save <strong>{format.marked(report.combinedSaving)} tokens</strong> fully
          loaded, counting overlaps once.
        </p>
      )}
      {/* The report has them in fix order, which keeps each stage together. */}
      {[...new Set(shown.map(stageOf))].map((stage) => (
        <section key={stage} class="stack">
          <h2 class="eyebrow">{stage}</h2>
          {shown.filter((finding) => stageOf(finding) === stage).map(cardOf)}
        </section>
      ))}
      {more}
      {smallFindings.length > 0 && <Small findings={smallFindings} />}
      <Hidden />
    </div>
  );
}

function Small({ findings }: { findings: Finding[] }): VNode {
  const [shown, more] = useCapped(findings, 40);
  return (
    <details class="small-findings">
      <summary class="muted">{describeSmall(findings)}</summary>
      <div class="stack">
        {shown.map(cardOf)}
        {more}
      </div>
    </details>
  );
}

function cardOf(finding: Finding): VNode {
  return <FindingCard key={[finding.rule, finding.server, finding.message].join()} finding={finding} />;
}

/** What the user has hidden, and the way back. */
function Hidden(): VNode | null {
  const { report, labelOf } = usePanel();
  const host = useHost();
  if (!host || report.disabledRules.length === 0) return null;
  return (
    <section class="stack">
      <h2 class="eyebrow">Hidden</h2>
      {report.disabledRules.map((key) => {
        const [rule = '', server] = key.split(/:(.*)/s);
        return (
          <p key={key}>
            {plainLine(
              `${ruleName(rule)}, ${server === undefined ? 'everywhere' : `for ${labelOf(server)}`}.`,
            )}{' '}
            <TextButton
              onClick={() => (server === undefined ? host.enableRule(rule) : host.enableRule(rule, server))}
            >
              Show again
            </TextButton>
          </p>
        );
      })}
    </section>
  );
}

function stageOf({ rule, actor }: Finding): string {
  if (rule === 'breaks_client') return 'Breaks the client';
  return actor === 'user' ? 'Yours to fix' : 'For the server’s author';
}
