import type { VNode } from 'preact';
import { formatCount } from '../../src/model/format';
import type { ServerRow } from '../../src/model/report';
import { activeRows, isActive } from '../../src/model/totals';
import { loadsOnDemand } from '../../src/model/wording';
import { useCapped } from '../parts/use-capped';
import { usePanel } from '../state/panel';
import { StatusRow } from './status-row';

/** The servers that are missing from the total, and those that do not belong in it. */
export function OutsideTotal(): VNode {
  const { report, rows } = usePanel();
  const active = activeRows(report);
  const wanting = active.filter((row) => !row.cost);
  const inactive = report.servers.filter((row) => row.inView && !isActive(row.status));
  const off = inactive.filter((row) => !loadsOnDemand(row));
  const elsewhere = report.servers.filter((row) => !row.inView);
  return (
    <div class="outside">
      {active.length === 0 && report.total.complete && (
        <p class="muted">{report.clientInfo?.name ?? 'This setup'} has no server switched on.</p>
      )}
      <Group
        title={
          rows.length > 0
            ? 'Not in the total'
            : report.clientInfo
              ? `In ${report.clientInfo.name}`
              : 'Servers'
        }
        rows={wanting}
        open
      />
      <Group
        title="Switched off"
        rows={off}
        open={active.length === 0 || off.some(({ serverSwitch }) => serverSwitch === 'trimmed')}
      />
      <Group title="Loaded only on demand" rows={inactive.filter(loadsOnDemand)} open={active.length === 0} />
      <Group title="Only in other clients" rows={elsewhere} open={active.length === 0} />
    </div>
  );
}

function Group({ title, rows, open }: { title: string; rows: ServerRow[]; open: boolean }): VNode | null {
  const [shown, more] = useCapped(rows, 30);
  if (rows.length === 0) return null;
  return (
    <details open={open}>
      <summary>
        {title} <span class="muted">{formatCount(rows.length)}</span>
      </summary>
      <ul>
        {shown.map((row) => (
          <StatusRow key={row.id} row={row} />
        ))}
      </ul>
      {more}
    </details>
  );
}
