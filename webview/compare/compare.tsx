import type { VNode } from 'preact';
import { isRequestKnown } from '../../src/model/basis';
import { describeProvenance } from '../../src/model/describe-basis';
import { formatCompact, formatShare, plainLine, plural, tokenFormat } from '../../src/model/format';
import type { ClientTotal } from '../../src/model/report';
import { isUnknown } from '../../src/model/totals';
import { leadsWithClients, worstFirst } from '../../src/model/verdict';
import { FIGURE_LABELS } from '../../src/model/wording';
import { Awaited } from '../parts/awaited';
import { Bar } from '../parts/bar';
import { TextButton } from '../parts/controls';
import { useHost, usePanel } from '../state/panel';
import { useQuery } from '../state/use-query';
import './compare.css';

export function Compare(): VNode {
  const { report } = usePanel();
  const host = useHost();
  const reply = useQuery((host) => host.compareClients(), report.total);
  return (
    <div class="reading">
      {host && (
        <section class="stack">
          <h2 class="eyebrow">This setup in each client</h2>
          <p class="muted">
            The same servers and filters, as each client would name, rewrite and defer them, in the tokens of
            its model. The solid part of a bar is sent up front, and a share is of the figure in bold.
          </p>
          <Awaited reply={reply}>{(clients) => <ClientTable clients={clients} isOwnSetup={false} />}</Awaited>
        </section>
      )}
      {report.clients.length > 1 && (
        <section class="stack">
          <h2 class="eyebrow">Each client’s own setup</h2>
          <p class="muted">Every client has a context of its own, so these do not add up.</p>
          <ClientTable clients={leadsWithClients(report) ? worstFirst(report) : report.clients} isOwnSetup />
        </section>
      )}
    </div>
  );
}

function ClientTable({ clients, isOwnSetup }: { clients: ClientTotal[]; isOwnSetup: boolean }): VNode {
  const { clientInfo } = usePanel().report;
  const host = useHost();
  const most = Math.max(1, ...clients.map(({ tokens }) => tokens));
  return (
    <table class="figures stacking clients">
      <thead>
        <tr>
          <th>Client</th>
          <th>Up front</th>
          <th>Loaded</th>
          <th>Share</th>
        </tr>
      </thead>
      <tbody>
        {clients.map((client) => (
          <tr key={client.id} aria-current={client.id === clientInfo?.id || undefined}>
            <td>
              {host && isOwnSetup && client.id !== clientInfo?.id ? (
                <TextButton title="View this client" onClick={() => host.chooseClient(client.id)}>
                  {client.name}
                </TextButton>
              ) : (
                <strong>{client.name}</strong>
              )}{' '}
              <span class="muted small">{remarksOn(client, isOwnSetup, client.id === clientInfo?.id)}</span>
              {!isUnknown(client) && (
                <div class="client-bars hued">
                  <Bar share={client.tokens / most} />
                  <Bar share={client.upFront / most} />
                </div>
              )}
              {(!isOwnSetup || !isRequestKnown(client.provenance)) && (
                <div class="muted small">{describeProvenance(client.name, client.provenance)}</div>
              )}
            </td>
            {isUnknown(client) ? (
              <td colSpan={3} class="muted">
                Not weighed
              </td>
            ) : (
              <>
                <td class={client.figure === 'up-front' ? 'leading' : 'muted'}>
                  {tokenFormat(client).marked(client.upFront)}
                </td>
                <td class={client.figure === 'loaded' ? 'leading' : 'muted'}>
                  {tokenFormat(client).marked(client.tokens)}
                </td>
                <td title={FIGURE_LABELS[client.figure]}>
                  {formatShare(client.share)} <span class="muted">of {formatCompact(client.window)}</span>
                </td>
              </>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function remarksOn(client: ClientTotal, isOwnSetup: boolean, isOnView: boolean): string {
  return [
    client.model && plainLine(client.model.name),
    isOwnSetup && plural(client.servers, 'server'),
    isOnView && 'selected',
    !client.complete && !isUnknown(client) && 'partial',
    client.approximate && 'approximate',
    client.withToolSearch !== null &&
      `${tokenFormat(client).marked(client.withToolSearch)} up front with tool search`,
  ]
    .filter(Boolean)
    .join(' · ');
}
