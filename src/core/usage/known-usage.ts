import type { UsageSettings } from '../../model/usage';
import type { Transcripts } from './transcripts';
import type { Activity } from './usage-log';

/** All that a report needs to tell one client's use in a period. */
export interface KnownUsage extends UsageSettings {
  now: number;
  /** Oldest first. `isHere` is whether it was in this project, or null when the client did not record where. */
  activity: (Activity & { folder: string; isHere: boolean | null })[];
  /** Each cause for which transcripts could not be read, with their number. */
  troubles: ReadonlyMap<string, number>;
  isCutShort: boolean;
  /** By the id of a server. */
  presence: ReadonlyMap<string, Presence>;
  transcripts: Transcripts;
}

/** What the config file and the history of weighings tell of how long a server has been there. */
export interface Presence {
  since: number;
  /** When each tool came, or null for a server that has no history. */
  tools: ReadonlyMap<string, number> | null;
}
