import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { formatAge, plainLine } from '../../src/model/format';
import type { Growth, HistoryPoint } from '../../src/model/history';
import type { ServerRow } from '../../src/model/report';
import { describeGrowth, describeNotableGrowth } from '../../src/model/wording';
import { Awaited } from '../parts/awaited';
import { Button } from '../parts/controls';
import { Icon } from '../parts/icon';
import { ServerName } from '../parts/server-name';
import { useHost, usePanel } from '../state/panel';
import { useQuery } from '../state/use-query';
import { describePoint, HistoryChart } from './history-chart';
import { ToolChanges } from './tool-changes';

export function ServerHistory({ row, growth }: { row: ServerRow; growth: Growth }): VNode {
  const { hues, server } = usePanel();
  const host = useHost();
  const reply = useQuery((host) => host.history(row.id), [row.id, growth, row.tokens]);
  const ref = useRef<HTMLElement>(null);
  const isRevealed = server === row && reply !== null;
  useEffect(() => {
    if (isRevealed) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [isRevealed]);

  return (
    <article ref={ref} class="card hued" style={{ '--hue': hues.get(row.id) }}>
      <div class="card-head">
        <h2>
          <ServerName id={row.id} />
        </h2>
        <span class="muted">
          {growth.unacknowledged === null ? plainLine(describeGrowth(growth)) + ', ' : 'last changed '}
          {formatAge(growth.at, Date.now())}
        </span>
        {growth.unacknowledged !== null && (
          <span class="card-figure actions">
            <span class="inline">
              <Icon name="warning" /> It {plainLine(describeNotableGrowth(growth))}
            </span>
            <Button onClick={() => host?.acknowledgeGrowth(row.id)}>Acknowledge</Button>
          </span>
        )}
      </div>
      <Awaited reply={reply}>{(points) => <Steps server={row.id} points={points} />}</Awaited>
    </article>
  );
}

function Steps({ server, points }: { server: string; points: HistoryPoint[] }): VNode {
  const { format } = usePanel();
  const host = useHost();
  const [chosenKey, choose] = useState<string | null>(null);
  const chosen =
    points.find(({ key }) => key === chosenKey) ??
    points.findLast(({ diff }) => diff?.change !== 'unchanged') ??
    points.at(-1);
  if (!chosen) return <p class="muted">Its snapshots are no longer stored.</p>;
  const { diff, key } = chosen;
  const chart = <HistoryChart points={points} chosen={chosen} onChoose={choose} />;
  const last = points.at(-1);
  if (chosenKey === null && last?.unacknowledged) {
    const { from, diff: all } = last.unacknowledged;
    return (
      <>
        {chart}
        <h3>
          All changes that are not acknowledged <span class="muted">{format.delta(all.delta)}</span>
        </h3>
        <ToolChanges diff={all} onOpen={(tool) => host?.openToolDiff(server, last.key, tool, from)} />
      </>
    );
  }
  return (
    <>
      {chart}
      <h3>
        {describePoint(chosen, format)}{' '}
        <span class="muted">{diff ? format.delta(diff.delta) : 'first snapshot'}</span>
      </h3>
      {diff && <ToolChanges key={key} diff={diff} onOpen={(tool) => host?.openToolDiff(server, key, tool)} />}
    </>
  );
}
