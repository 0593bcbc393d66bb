import type { VNode } from 'preact';
import { formatCompact, formatShare, plainLine } from '../../src/model/format';
import { figureOf } from '../../src/model/totals';
import { usePanel } from '../state/panel';
import './gauge.css';

/** The whole window as a bar, with each server's part of it and the budget. */
export function Gauge(): VNode {
  const { report, current, hues, labelOf, format } = usePanel();
  const used = figureOf(current.total, report.figure);
  const before = figureOf(report.total, report.figure);
  const { budget } = report;
  const whole = Math.max(report.window, used, before, budget?.limit ?? 0);
  const percent = (tokens: number): string => `${(tokens / whole) * 100}%`;
  const left = report.window - used;
  const room = left < 0 ? `${formatCompact(-left)} over the window` : `${formatCompact(left)} left`;

  return (
    <div class="gauge">
      <div
        class="gauge-track"
        role="meter"
        aria-label="Share of the context window"
        aria-valuemin={0}
        aria-valuemax={whole}
        aria-valuenow={used}
        aria-valuetext={`${formatShare(current.total.share)}, ${current.total.complete || left < 0 ? '' : 'at most '}${room}`}
      >
        {before > used && <span class="gauge-before" style={{ width: percent(before) }} />}
        <span class="gauge-used" style={{ width: percent(used) }}>
          {[...current.servers].map(([id, counts]) => (
            <span
              key={id}
              class="hued"
              title={`${plainLine(labelOf(id))}: ${format.marked(figureOf(counts, report.figure))}`}
              style={{ '--hue': hues.get(id), width: `${(figureOf(counts, report.figure) / used) * 100}%` }}
            />
          ))}
        </span>
        {budget && (
          <span
            class="gauge-mark"
            title={`Budget ${formatCompact(budget.limit)}`}
            style={{ left: percent(budget.limit) }}
          />
        )}
        {left < 0 && (
          <span class="gauge-mark" title="End of the window" style={{ left: percent(report.window) }} />
        )}
      </div>
    </div>
  );
}
