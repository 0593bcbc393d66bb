import { isObject, type JsonObject, stringsOf } from '../../model/json';
import type { Problem, Transport } from '../../model/report';
import type { Snapshot } from '../../model/snapshot';
import { groupBy } from '../base/group-by';
import { parseSnapshot } from '../snapshots/parse-snapshot';
import type { RecordFolder, Stamp } from './record-folder';

const PARENT_TOPIC = 'results';
// An edited entry leaves its results behind under the old fingerprint.
const MAX_AGE_MS = 90 * 86_400_000;

/** How a probe ended. */
export type Result = Success | Failure;

interface Probed {
  at: number;
  /** Names the capabilities that were declared. */
  capabilitiesKey: string;
}

export interface Success extends Probed {
  status: 'ok';
  /** What is counted. It is the masked one once it has been through the store. */
  snapshot: Snapshot;
  /** What is shown and stored. */
  masked: Snapshot;
  /** False when masking changed the text that is counted. */
  exact: boolean;
  transport: Transport;
  notes: string[];
}

interface Failure extends Probed {
  status: 'failed' | 'needs_auth';
  problem: Problem;
  /** Whether the server pointed to a sign-in, rather than only refusing. */
  namesSignIn?: boolean;
  /** What a sign-in starts from. It is not masked, and so not stored. */
  challenge?: string;
}

/** Each server's latest result for each set of capabilities. They are held by identity, and stored by fingerprint. */
export class Results {
  /** Oldest first. */
  private readonly held = new Map<string, Result[]>();
  private expiry: Promise<void> | undefined;

  constructor(private readonly files: RecordFolder) {}

  allOf(identity: string | null): readonly Result[] {
    return (identity === null ? undefined : this.held.get(identity)) ?? [];
  }

  /** Takes in what is stored under a fingerprint, where that is newer than what is held. */
  async load(identity: string, fingerprint: string): Promise<void> {
    const stamps = (await this.files.list(`${PARENT_TOPIC}/${fingerprint}`)).filter(
      ({ at, label }) =>
        !this.allOf(identity).some((held) => held.capabilitiesKey === label && held.at >= at),
    );
    for (const own of groupBy(stamps, ({ label }) => label).values()) {
      const result = await this.files.readNewest(own, parseResult);
      if (result) this.hold(identity, result);
    }
  }

  /** Without a fingerprint, the result is only held. */
  async add(identity: string, result: Result, fingerprint: string | null): Promise<void> {
    const topic = `${PARENT_TOPIC}/${fingerprint ?? ''}`;
    if (fingerprint !== null && (await this.files.append(topic, result.capabilitiesKey, recordOf(result)))) {
      const own = (await this.files.list(topic)).filter(({ label }) => label === result.capabilitiesKey);
      await this.files.discard(own.slice(0, -1));
    }
    // Stamped after the write, so that `load` does not take the stored copy for a newer one.
    this.hold(identity, { ...result, at: Date.now() });
    if (fingerprint !== null) await (this.expiry ??= this.files.expire(PARENT_TOPIC, MAX_AGE_MS));
  }

  private hold(identity: string, result: Result): void {
    const others = this.allOf(identity).filter((held) => held.capabilitiesKey !== result.capabilitiesKey);
    this.held.set(
      identity,
      [...others, result].sort((a, b) => a.at - b.at),
    );
  }
}

export function recordOf(result: Result): object {
  if (result.status !== 'ok')
    return { status: result.status, problem: result.problem, namesSignIn: result.namesSignIn };
  const { status, masked, transport, notes } = result;
  return { status, snapshot: masked, exact: masked === result.snapshot, transport, notes };
}

export function parseResult(record: JsonObject, { at, label: capabilitiesKey }: Stamp): Result {
  const { status, problem, transport } = record;
  if (status === 'ok' && (transport === 'stdio' || transport === 'http' || transport === 'sse')) {
    const { snapshot } = parseSnapshot(record.snapshot);
    const notes = stringsOf(record.notes);
    return {
      at,
      capabilitiesKey,
      status,
      snapshot,
      masked: snapshot,
      exact: record.exact === true,
      transport,
      notes,
    };
  }
  if ((status === 'failed' || status === 'needs_auth') && isObject(problem)) {
    const { code, message } = problem;
    if (typeof code === 'string' && typeof message === 'string') {
      return {
        at,
        capabilitiesKey,
        status,
        problem: { code, message },
        ...(record.namesSignIn === true && { namesSignIn: true }),
      };
    }
  }
  throw new Error('it is not the result of a probe');
}
