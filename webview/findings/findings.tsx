import type { VNode } from 'preact';
import type { Finding } from '../../src/model/finding';
import { TextButton } from '../parts/controls';
import { useCapped } from '../parts/use-capped';
import { useHost, usePanel } from '../state/panel';
import { Blank } from '../states/blank';
import { FindingCard } from './finding-card';
import './findings.css';

export function Findings(): VNode {
  const { findings, report, format } = usePanel();
  const host = useHost();
  const [shown, more] = useCapped(findings, 40);
  const settings = host && (
    <TextButton onClick={() => host.openSettings()}>See which rules are switched off</TextButton>
  );
  if (findings.length === 0) {
    return (
      <Blank
        level={2}
        icon="check"
        title="No findings"
        text="The servers that were weighed pass every rule that is switched on."
      >
        {settings}
      </Blank>
    );
  }
  return (
    <div class="reading">
      {report.combinedSaving > 0 && (
        <p>
          Together these would save <strong>{format.marked(report.combinedSaving)} tokens</strong> fully
          loaded, counting overlaps once.
        </p>
      )}
      {/* The report has them in fix order, which keeps each stage together. */}
      {[...new Set(shown.map(stageOf))].map((stage) => (
        <section key={stage} class="stack">
          <h2 class="eyebrow">{stage}</h2>
          {shown
            .filter((finding) => stageOf(finding) === stage)
            .map((finding) => (
              <FindingCard key={[finding.rule, finding.server, finding.message].join()} finding={finding} />
            ))}
        </section>
      ))}
      {more}
      {settings}
    </div>
  );
}

function stageOf({ rule, actor }: Finding): string {
  if (rule === 'breaks_client') return 'Breaks the client';
  return actor === 'user' ? 'Yours to fix' : 'For the server’s author';
}
