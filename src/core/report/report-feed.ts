import type { Report } from '../../model/report';
import { buildReport } from './build-report';
import type { ReportInput } from './server-state';

// Results that arrive together are shown together.
const LEAST_DELAY_MS = 40;
const MOST_DELAY_MS = 500;
/** After a report that took long to make, the next one waits this many times as long. */
const REST_FACTOR = 4;

/** Gives a listener new reports, and no more of them than there is time to make. */
export class ReportFeed {
  listener: ((report: Report) => void) | null = null;
  private timer: NodeJS.Timeout | undefined;
  private restMs = LEAST_DELAY_MS;

  constructor(
    private readonly input: () => Promise<ReportInput>,
    private readonly onError: (error: unknown) => void,
  ) {}

  publishSoon(when: 'now' | 'shortly' | 'rested'): void {
    if (!this.listener || (this.timer && when !== 'now')) return;
    clearTimeout(this.timer);
    const delayMs = { now: 0, shortly: LEAST_DELAY_MS, rested: this.restMs }[when];
    this.timer = setTimeout(() => void this.publish().catch(this.onError), delayMs);
  }

  /** Publishes at once a report that is waiting. */
  async flush(): Promise<void> {
    if (this.timer) await this.publish();
  }

  async publish(): Promise<void> {
    const input = this.listener && (await this.input());
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!input) return;
    const start = performance.now();
    this.listener?.(buildReport(input));
    const rest = REST_FACTOR * (performance.now() - start);
    this.restMs = Math.min(Math.max(LEAST_DELAY_MS, rest), MOST_DELAY_MS);
  }
}
