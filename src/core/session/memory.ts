import type { Entry } from '../config/entry';
import type { Machine } from '../base/machine';
import { Approvals } from '../store/approvals';
import { History } from '../store/history';
import { Journal } from '../store/journal';
import { expireResults, readResults, writeResult, type Result } from '../store/results';
import { storeFolder } from '../store/store-folder';
import { ProbePool } from '../probe/probe-pool';
import { isActiveEntry, type Server } from '../inventory/servers';
import type { SessionOptions } from './session';
import type { Permit } from '../inventory/consent';
import { digest } from '../base/digest';

/** What outlasts a session: when a config changes, the next session takes over the results and the running probes. */
export class Memory {
  readonly journal: Journal;
  readonly approvals: Approvals;
  readonly history: History;
  readonly probes = new ProbePool();
  /** By identity, oldest first, one per profile. */
  private readonly results = new Map<string, Result[]>();
  private expiry: Promise<void> | undefined;

  constructor(machine: Machine, log: SessionOptions['log']) {
    this.journal = new Journal(storeFolder(machine), (message) => {
      log('warning', message);
    });
    this.approvals = new Approvals(this.journal);
    this.history = new History(this.journal);
  }

  /** The result for these capabilities, or else the latest for any. */
  resultOf(server: Server, profile?: string): Result | undefined {
    const results = this.resultsOf(server);
    return results.find((result) => result.profile === profile) ?? results.at(-1);
  }

  /** Reads what earlier runs and other windows have stored about a server. */
  async recall(server: Server, isHampered: boolean): Promise<void> {
    const entries = server.entries.filter(isActiveEntry);
    const keys = entries.flatMap((entry) => [entry.fingerprint, ...(isHampered ? [hamperedKey(entry)] : [])]);
    for (const key of keys) {
      for (const result of await readResults(this.journal, key, this.resultsOf(server)))
        this.keep(server, result);
    }
    for (const { profile } of this.resultsOf(server)) {
      await Promise.all(entries.map((entry) => this.history.load(entry, profile)));
    }
  }

  /** Keeps a probe's result, and stores it under `storeAs` if there is one. */
  async remember(server: Server, result: Result, storeAs: Permit | null): Promise<void> {
    if (storeAs?.entry) {
      const isHampered = storeAs.access === 'hampered' && result.status !== 'ok';
      await writeResult(
        this.journal,
        isHampered ? hamperedKey(storeAs.entry) : storeAs.entry.fingerprint,
        result,
      );
    }
    if (result.status === 'ok') {
      for (const entry of server.entries.filter(isActiveEntry)) {
        await this.history.record(entry, result.profile, result.masked);
      }
    }
    // Stamped after the write, so that `recall` does not take the stored copy for a newer one.
    this.keep(server, { ...result, at: Date.now() });
    if (storeAs?.entry) await (this.expiry ??= expireResults(this.journal));
  }

  private resultsOf({ identity }: Server): Result[] {
    return (identity === null ? undefined : this.results.get(identity)) ?? [];
  }

  private keep(server: Server, result: Result): void {
    if (server.identity === null) return;
    const others = this.resultsOf(server).filter(({ profile }) => profile !== result.profile);
    this.results.set(
      server.identity,
      [...others, result].sort((a, b) => a.at - b.at),
    );
  }
}

/** A failure away from the project must not replace the figure in a project where the server is approved. */
function hamperedKey({ fingerprint }: Entry): string {
  return digest([fingerprint, 'apart']);
}
