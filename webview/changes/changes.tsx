import type { VNode } from 'preact';
import type { Diff } from '../../src/model/diff';
import { formatList, plainLine } from '../../src/model/format';
import { describeRewrite, priceOf } from '../../src/model/money';
import { figureOf } from '../../src/model/totals';
import { FIGURE_LABELS } from '../../src/model/wording';
import { ServerName } from '../parts/server-name';
import { useCapped } from '../parts/use-capped';
import { usePanel } from '../state/panel';
import { Blank } from '../states/blank';
import { ServerHistory } from './server-history';
import { ToolChanges } from './tool-changes';
import './changes.css';

/** Each server's own history: what is not acknowledged first, then the newest. */
export function Changes(): VNode {
  const { rows, report } = usePanel();
  const price = priceOf(report, figureOf(report.total, report.figure));
  const changed = rows
    .flatMap((row) => (row.growth ? [{ row, growth: row.growth }] : []))
    .sort(
      (a, b) => (b.growth.unacknowledged ?? 0) - (a.growth.unacknowledged ?? 0) || b.growth.at - a.growth.at,
    );
  const unchanged = rows.filter((row) => !row.growth).map((row) => row.label);
  const [shown, more] = useCapped(changed, 20);
  if (changed.length === 0) {
    const text =
      'A snapshot is kept whenever a server’s tools change. Its next update will show here, tool by tool.';
    return <Blank level={2} icon="history" title="No changes so far" text={text} />;
  }
  return (
    <div class="reading">
      {shown.map((props) => (
        <ServerHistory key={props.row.id} {...props} />
      ))}
      {more}
      {unchanged.length > 0 && <p class="muted">No change seen in {plainLine(formatList(unchanged, 8))}.</p>}
      {price && <p class="muted">{describeRewrite(price)}</p>}
    </div>
  );
}

/** The comparison with a baseline that an exported page carries. */
export function BaselineChanges({ diff }: { diff: Diff }): VNode {
  const { format } = usePanel();
  const changed = diff.servers.filter(
    ({ change, comparable }) => change !== 'unchanged' || comparable === false,
  );
  return (
    <div class="reading">
      <p>
        Against the baseline: <strong>{format.delta(diff.delta)} tokens</strong> {FIGURE_LABELS[diff.figure]},
        from {format.marked(diff.before)} to {format.marked(diff.after)}.
      </p>
      {changed.map((server) => (
        <article key={server.id} class="card">
          <div class="card-head">
            <h2>
              <ServerName id={server.id} />
            </h2>
            <span class="muted">
              {server.change === 'unmeasured' ? 'not weighed this time' : server.change}
            </span>
            {server.change !== 'unmeasured' && (
              <strong class="card-figure">{format.delta(server.delta)}</strong>
            )}
          </div>
          <ToolChanges diff={server} onOpen={null} />
        </article>
      ))}
    </div>
  );
}
