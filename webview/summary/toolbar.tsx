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
  const { view, clients } = report;
  const options = clients
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map((client) => ({ value: client.id, label: labelOf(client) }));
  if (view && !clients.some(({ id }) => id === view.id)) options.push({ value: view.id, label: view.name });

  return (
    <div class="toolbar">
      <h1>MCP context budget</h1>
      {host && (
        <>
          <Progress onCancel={() => host.send({ type: 'cancel' })} />
          <div class="toolbar-controls">
            {view && options.length > 1 && (
              <Dropdown
                label="Client"
                value={view.id}
                text={view.name}
                options={options}
                onChange={(client) => host.send({ type: 'setClient', client })}
              />
            )}
            {!isUnknown(report.total) && (
              <>
                <IconButton
                  icon="refresh"
                  label="Re-weigh all servers"
                  onClick={() => host.send({ type: 'reweigh', server: null })}
                />
                <IconButton
                  icon="export"
                  label="Export the report"
                  onClick={() => host.send({ type: 'action', action: 'export' })}
                />
              </>
            )}
            <IconButton
              icon="settings"
              label="Open settings"
              onClick={() => host.send({ type: 'action', action: 'openSettings' })}
            />
          </div>
        </>
      )}
    </div>
  );
}

function labelOf(client: ClientTotal): string {
  if (isUnknown(client)) return `${client.name} · not weighed`;
  const figure = `${formatCompact(figureOf(client, client.figure))}${client.complete ? '' : '+'}`;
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
