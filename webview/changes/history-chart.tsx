import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { formatCompact, plainLine, type TokenFormat } from '../../src/model/format';
import type { HistoryPoint } from '../../src/model/history';
import { usePanel } from '../state/panel';

const days = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });
/** In percent of the width, so that two snapshots of one day can both be picked. */
const LEAST_STEP = 3;

interface ChartProps {
  points: HistoryPoint[];
  chosen: HistoryPoint;
  onChoose: (key: string) => void;
}

/** Tokens over time, from zero. It is drawn in steps, as a size holds until the next snapshot. */
export function HistoryChart({ points, chosen, onChoose }: ChartProps): VNode {
  const { format } = usePanel();
  const group = useId();
  const start = points[0]?.at ?? 0;
  const span = Math.max(Date.now(), ...points.map(({ at }) => at)) - start || 1;
  const most = Math.max(1, ...points.map(({ tokens }) => tokens));
  const step = Math.min(LEAST_STEP, 50 / points.length);
  const placed = points.map((point, index) => ({
    point,
    x: ((point.at - start) / span) * (100 - step * points.length) + step * index,
    y: 100 - (point.tokens / most) * 100,
  }));
  const line = `${placed.map(({ x, y }, index) => (index === 0 ? `M0 ${y}` : `H${x}V${y}`)).join('')}H100`;

  return (
    <div class="chart small">
      <div class="chart-axis muted" aria-hidden="true">
        <span>{formatCompact(most)}</span>
        <span>0</span>
      </div>
      <div class="chart-plot" role="radiogroup" aria-label="Snapshots">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="chart-area" d={`${line}V100H0z`} />
          <path class="chart-line" d={line} />
        </svg>
        {placed.map(({ point, x, y }) => (
          <input
            key={point.key}
            type="radio"
            name={group}
            title={describePoint(point, format)}
            aria-label={describePoint(point, format)}
            checked={point === chosen}
            style={{ left: `${x}%`, top: `${y}%` }}
            onChange={() => onChoose(point.key)}
          />
        ))}
      </div>
      <div class="chart-dates muted" aria-hidden="true">
        <span>{days.format(start)}</span>
        <span>Now</span>
      </div>
    </div>
  );
}

/** `Sep 22, 2026, version 3.25.2: 11,088 tokens` */
export function describePoint({ at, serverVersion, tokens }: HistoryPoint, format: TokenFormat): string {
  const version = serverVersion === null ? '' : `, version ${plainLine(serverVersion)}`;
  return `${days.format(at)}${version}: ${format.words(tokens)}`;
}
