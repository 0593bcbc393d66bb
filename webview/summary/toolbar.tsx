import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { formatCompact } from '../../src/model/format';
import type { ClientTotal } from '../../src/model/report';
import { figureOf, isUnknown } from '../../src/model/totals';
import { FIGURE_LABELS } from '../../src/model/wording';
import { Dropdown, IconButton, Spinner, TextButton } from '../parts/controls';
import { useHost, usePanel } from '../state/panel';

export function Toolbar(): VNode {
  const { report } = usePanel();
  const host = useHost();
  const { clientInfo, clients } = report;
  const options = clients
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map((client) => ({ value: client.id, label: labelOf(client) }));
  if (clientInfo && !clients.some(({ id }) => id === clientInfo.id))
    options.push({ value: clientInfo.id, label: clientInfo.name });

  return (
    <div class="toolbar">
      <h1>MCP context budget</h1>
      {host && (
        <>
          <Progress onCancel={() => host.cancel()} />
          <div class="toolbar-controls">
            {clientInfo && options.length > 1 && (
              <Dropdown
                label="Client"
                value={clientInfo.id}
                text={clientInfo.name}
                options={options}
                onChange={(client) => host.chooseClient(client)}
              />
            )}
            {!isUnknown(report.total) && (
              <>
                <IconButton icon="refresh" label="Re-weigh all servers" onClick={() => host.reweigh()} />
                <IconButton icon="export" label="Export the report" onClick={() => host.exportReport()} />
              </>
            )}
            <IconButton icon="settings" label="Open settings" onClick={() => host.openSettings()} />
          </div>
        </>
      )}
    </div>
  );
}

function labelOf(client: ClientTotal): string {
  if (isUnknown(client)) return `${client.name} · not weighed`;
  const figure = `${client.model ? '≈' : ''}${formatCompact(figureOf(client, client.figure))}${client.complete ? '' : '+'}`;
  return `${client.name} · ${figure}${client.figure === 'up-front' ? ` ${FIGURE_LABELS['up-front']}` : ''}`;
}

function Progress({ onCancel }: { onCancel: () => void }): VNode | null {
  const waiting = usePanel().report.servers.filter((row) => row.weighing);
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
      <TextButton onClick={onCancel}>Cancel</TextButton>
    </div>
  );
}
