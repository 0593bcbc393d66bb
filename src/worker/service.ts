import { Memory } from '../core/session/memory';
import { openSession } from '../core/engine';
import type { Session, SessionOptions } from '../core/session/session';
import type { CallName, FromWorker, ToWorker, WorkerCalls, WorkerSetup } from './protocol';

// Results that arrive together are shown together.
const REPORT_DELAY_MS = 40;

/** Answers the host's calls from the latest session. Runs outlive the session that began them. */
export class WorkerService {
  private memory: Memory | undefined;
  private session: Session | undefined;
  /** Calls wait for the loads that came before them. */
  private loading: Promise<unknown> = Promise.resolve();
  private readonly runs = new Map<Promise<void>, AbortController>();
  private reportTimer: NodeJS.Timeout | undefined;
  private isClosing = false;

  constructor(
    private readonly send: (message: FromWorker) => void,
    private readonly logFault: (error: unknown) => void,
  ) {}

  async answer(call: ToWorker): Promise<WorkerCalls[CallName]['result']> {
    if (call.name === 'load') {
      const loaded = this.loading.then(() => this.load(call.params));
      this.loading = loaded.catch(() => undefined);
      return loaded;
    }
    await this.loading;
    if (call.name === 'cancel') return this.cancel();
    const { session } = this;
    if (!session) throw new Error(`"${call.name}" came before any configs were loaded.`);

    switch (call.name) {
      case 'weigh':
        return this.weigh(session, call.params.servers);
      case 'refresh':
        return this.refresh(session, call.params.maxAgeHours);
      case 'approve':
        return this.reported(await session.approve(call.params.approvalKeys));
      case 'acknowledgeGrowth':
        await session.acknowledgeGrowth(call.params.server);
        return this.reported(null);
      case 'toolDetail':
        return session.toolDetail(call.params.server, call.params.tool);
      case 'instructions':
        return session.instructions(call.params.server);
      case 'compareClients':
        return session.compareClients();
      case 'history':
        return session.history(call.params.server);
      case 'toolVersions':
        return session.toolVersions(call.params.server, call.params.key, call.params.tool);
      case 'planTrim':
        return session.planTrim(call.params.selection, call.params.confirmedGuards);
      case 'recordClaims':
        await session.recordClaims(call.params);
        return null;
      case 'render':
        return (await import('../core/formats/render')).renderReport(call.params.format, session.report());
    }
  }

  /** Resolves when every server is gone. */
  async close(): Promise<void> {
    this.isClosing = true;
    await this.cancel();
  }

  private async load(setup: WorkerSetup): Promise<WorkerCalls['load']['result']> {
    const log: SessionOptions['log'] = (level, message) => {
      this.send({ type: 'log', level, message });
    };
    this.memory ??= new Memory(setup.context.machine, log);
    const session = await openSession(
      { ...setup, named: null, only: [], consent: 'nothing', log },
      this.memory,
    );
    await session.recall();
    this.session = session;
    return this.reported(session.sources());
  }

  /** A row stays due while it is being weighed, and every load is followed by this. */
  private refresh(session: Session, maxAgeHours: number): Promise<null> {
    const due = session.due(maxAgeHours);
    const idle = due.length > 0 ? session.rows().filter((row) => due.includes(row.id) && !row.weighing) : [];
    return this.weigh(
      session,
      idle.map(({ id }) => id),
    );
  }

  private async weigh(session: Session, servers: string[] | null): Promise<null> {
    if (this.isClosing || servers?.length === 0) return null;
    const controller = new AbortController();
    const run = session.weigh({
      servers,
      signal: controller.signal,
      onChange: () => {
        this.reportSoon();
      },
    });
    this.runs.set(run, controller);
    await run.finally(() => this.runs.delete(run));
    return this.reportTimer ? this.reported(null) : null;
  }

  private async cancel(): Promise<null> {
    for (const controller of this.runs.values()) controller.abort();
    await Promise.allSettled(this.runs.keys());
    return null;
  }

  private reportSoon(): void {
    this.reportTimer ??= setTimeout(() => {
      try {
        this.reported(null);
      } catch (error) {
        this.logFault(error);
      }
    }, REPORT_DELAY_MS);
  }

  /** Sends the report ahead of `result`. */
  private reported<T>(result: T): T {
    clearTimeout(this.reportTimer);
    this.reportTimer = undefined;
    if (this.session && !this.isClosing) this.send({ type: 'report', report: this.session.report() });
    return result;
  }
}
