import type { VNode } from 'preact';
import { plainLine, plural } from '../../src/model/format';
import { describeBasis, describeProvenance, TOKENIZER_CAVEAT } from '../../src/model/wording';
import { TextButton } from '../parts/controls';
import { Icon } from '../parts/icon';
import { useHost, usePanel } from '../state/panel';

/** What the share is a share of, and on request how it was counted. */
export function Basis({ remote }: { remote: string | null }): VNode {
  const { report, current } = usePanel();
  const host = useHost();
  const { clientInfo } = report;
  const { tools, measuredServers, approximate } = current.total;
  return (
    <div class="basis">
      <button class="text-button" popovertarget="basis" title="How this is counted">
        {describeBasis(report)} <Icon name="info" />
      </button>
      {remote !== null && <span class="muted"> on {plainLine(remote)}</span>}
      <div id="basis" class="popover" popover="auto" role="note">
        <h2>How this is counted</h2>
        <p>
          {plural(tools, 'tool')} of {plural(measuredServers, 'server')}, in the {report.encoding} encoding.{' '}
          {clientInfo
            ? describeProvenance(clientInfo.name, clientInfo.provenance)
            : 'Each distinct server counts once.'}
        </p>
        {clientInfo?.unseen && <p>{clientInfo.unseen}</p>}
        {approximate && (
          <p>≈ marks a total with an approximate part. Open a server to see whether it is one.</p>
        )}
        <p>{TOKENIZER_CAVEAT}</p>
        {host && <TextButton onClick={() => host.chooseWindow()}>Choose another window…</TextButton>}
      </div>
    </div>
  );
}
