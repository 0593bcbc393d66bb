import type { VNode } from 'preact';
import { describeBasis, explainBasis } from '../../src/model/describe-basis';
import { plainLine, plural } from '../../src/model/format';
import { TextButton } from '../parts/controls';
import { Icon } from '../parts/icon';
import { useHost, usePanel } from '../state/panel';

/** The client and model that the figures are for, and on request how they were counted. */
export function Basis({ remote }: { remote: string | null }): VNode {
  const { report, current } = usePanel();
  const host = useHost();
  const { clientInfo, model } = report;
  const { tools, measuredServers, approximate } = current.total;
  const basis = plainLine(describeBasis(report));
  return (
    <div class="basis">
      {host ? (
        <TextButton title="Choose the model" onClick={() => host.chooseModel()}>
          {model || !clientInfo ? basis : `${clientInfo.name} · Choose your model…`}
        </TextButton>
      ) : (
        basis
      )}
      {remote !== null && <span class="muted"> on {plainLine(remote)}</span>}{' '}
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
          {plural(tools, 'tool')} of {plural(measuredServers, 'server')}
          {model ? '.' : `, in the ${report.encoding} encoding.`}{' '}
          {!clientInfo && 'Each distinct server counts once.'}
        </p>
        {explainBasis(report).map((paragraph) => (
          <p>{plainLine(paragraph)}</p>
        ))}
        {approximate && !model && (
          <p>≈ marks a total with an approximate part. Open a server to see whether it is one.</p>
        )}
      </div>
    </div>
  );
}
