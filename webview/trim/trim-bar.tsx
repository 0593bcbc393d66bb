import type { VNode } from 'preact';
import { plainLine, plural } from '../../src/model/format';
import type { ClientInfo } from '../../src/model/report';
import { isEmpty, NO_CHANGE, type ToolRef } from '../../src/model/selection';
import { figureOf } from '../../src/model/totals';
import { FIGURE_LABELS } from '../../src/model/wording';
import { Button } from '../parts/controls';
import { Icon } from '../parts/icon';
import { useCapped } from '../parts/use-capped';
import { useHost, usePanel } from '../state/panel';
import { FitButton } from './fit-dialog';
import './trim.css';

/** It is there before the first tick too, as tiles would otherwise move under the pointer to make room. */
export function TrimBar(): VNode | null {
  const { report, rows, selection, select } = usePanel();
  const host = useHost();
  const client = report.clientInfo;
  if (!host || !client || rows.length === 0) return null;
  const isIdle = isEmpty(selection);
  return (
    <section class="trim-bar" aria-label="Trim" data-idle={isIdle || undefined}>
      <div class="trim-words">
        {isIdle ? (
          <p class="muted">Untick tools in the table or the treemap to see the total without them.</p>
        ) : (
          <Outcome client={client} />
        )}
      </div>
      <div class="actions">
        <FitButton />
        {!isIdle && (
          <>
            <Button onClick={() => select(NO_CHANGE)}>Reset</Button>
            <Button primary onClick={() => host.applyTrim(client.id, selection)}>
              Apply…
            </Button>
          </>
        )}
      </div>
    </section>
  );
}

/** What the ticks would change. */
function Outcome({ client }: { client: ClientInfo }): VNode {
  const {
    report,
    selection: { drop, restore },
    current,
    format,
  } = usePanel();
  const { figure } = report;
  const [before, after] = [figureOf(report.total, figure), figureOf(current.total, figure)];
  const summary = [
    drop.length > 0 && `${plural(drop.length, 'tool')} unticked`,
    restore.length > 0 && `${plural(restore.length, 'tool')} restored`,
  ];
  return (
    <>
      <p class="trim-outcome">
        <span class="trim-figures">
          {format.marked(before)} <Icon name="arrow" />
          <span class="unseen">to</span> <strong>{format.marked(after)}</strong>
        </span>{' '}
        <span class="muted">
          {format.delta(after - before)} tokens{figure === 'up-front' && ` ${FIGURE_LABELS[figure]}`}
        </span>{' '}
        <button class="text-button" popovertarget="trim-list">
          {summary.filter(Boolean).join(', ')}
        </button>
      </p>
      <p class="trim-advice muted small" title={describeApply(client)}>
        {describeApply(client)}
      </p>
      <div id="trim-list" class="popover" popover="auto" role="note" tabIndex={0}>
        <ToolList title="To untick" tools={drop} />
        <ToolList title="To tick again" tools={restore} />
      </div>
    </>
  );
}

function describeApply({ name, trim, agent }: ClientInfo): string {
  if (agent?.isChosen) return `Apply shows the edit to the agent “${agent.name}” before it writes anything.`;
  switch (trim) {
    case 'filter':
      return `Apply shows the edit to ${name}’s filter before it writes anything.`;
    case 'agent':
      return `${name} has no filter in mcp.json: Apply offers a custom agent or its tool picker.`;
    case 'manual':
      return `${name} keeps no filter in a file. Apply gives you the list to switch off there.`;
  }
}

function ToolList({ title, tools }: { title: string; tools: ToolRef[] }): VNode | null {
  const { labelOf } = usePanel();
  const [shown, more] = useCapped(tools, 100);
  if (tools.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <ul class="code">
        {shown.map(({ server, tool }) => (
          <li>{plainLine(`${labelOf(server)}/${tool}`)}</li>
        ))}
      </ul>
      {more}
    </>
  );
}
