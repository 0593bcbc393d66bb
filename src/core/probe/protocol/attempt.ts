import type { Secrets } from '../../secrets/secrets';
import type { ProbeOptions } from '../../base/launch';

/** What the parts of one probe share. */
export interface Attempt {
  readonly options: ProbeOptions;
  /** Aborted once the outcome is known, whatever it is. Nothing may be started after that. */
  readonly over: AbortSignal;
  /** Run together once it is over. */
  readonly cleanUps: (() => Promise<void>)[];
  /** Headers that are not in the launch: a helper's, and the one for credentials in the URL. */
  readonly madeHeaders: [name: string, value: string][];
  readonly secrets: () => Secrets;
  /** What would be blamed if time ran out now. */
  awaiting: string;
  /** The end of what the running process wrote to stderr. */
  lastWords: () => string;
}
