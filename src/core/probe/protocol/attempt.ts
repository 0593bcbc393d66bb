import type { JsonObject } from '../../../model/json';
import type { Problem } from '../../../model/report';
import type { Snapshot } from '../../../model/snapshot';
import type { Launch, SuppliedValue } from '../../base/launch';
import type { Network } from '../../base/network';
import type { Secrets } from '../../secrets/secrets';
import type { Allowance } from '../../snapshots/limits';

export interface ProbeOptions {
  /** What to declare to the server, since it can change the list. */
  capabilities: JsonObject;
  /** Folders to answer `roots/list` with. */
  roots: string[];
  network: Network;
  timeoutMs: number;
  /** Says whose limit that is, and where to raise it. */
  timeoutAdvice: string;
  signal: AbortSignal;
  /** Values to mask beyond those in the launch itself. */
  secrets: SuppliedValue[];
  /** That of a sign-in. It takes the place of the launch's own `Authorization` header. */
  token?: string;
  /** Where an empty folder may be made, the best place first. */
  emptyFolderParents: string[];
  /** What the servers of one run may send together. */
  allowance?: Allowance;
  /** Told when a process could not be ended. */
  onWarning?: (message: string) => void;
  /** Called as soon as the result is known, while the server may still be stopping. */
  onResult?: (result: ProbeResult) => void;
}

/** Problems and notes are already masked. The snapshot is not, as it has yet to be counted. */
export type ProbeResult =
  | { status: 'ok'; snapshot: Snapshot; transport: Launch['transport']; notes: string[] }
  | { status: 'failed'; problem: Problem }
  | { status: 'needs_auth'; problem: Problem; challenge: string }
  | { status: 'cancelled' };

/** What the parts of one probe share. */
export interface Attempt {
  readonly options: ProbeOptions;
  /** Aborted once the outcome is known, whatever it is. Nothing may be started after that. */
  readonly over: AbortSignal;
  /** Run together once it is over. */
  readonly cleanUps: (() => Promise<void>)[];
  /** Headers that are not in the launch: a helper's, and those for a sign-in and for credentials in the URL. */
  readonly madeHeaders: [name: string, value: string][];
  readonly secrets: () => Secrets;
  /** What would be blamed if time ran out now. */
  awaiting: string;
  /** The end of what the running process wrote to stderr. */
  lastWords: () => string;
}
