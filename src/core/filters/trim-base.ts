import type { Report } from '../../model/report';
import type { Snapshot } from '../../model/snapshot';
import type { FileEdit } from '../../model/trim';
import type { ClientConfig, ConfigContext, Entry } from '../config/entry';

/** One client as a trim finds it, or as it would leave it. */
export interface TrimBase {
  setup: ClientConfig;
  context: ConfigContext;
  report: Report;
  /** The client's entry and the masked snapshot of each row that has one, by row id. */
  entries: ReadonlyMap<string, Entry>;
  snapshots: ReadonlyMap<string, Snapshot>;
}

export interface PlannedEdits {
  edits: FileEdit[];
  notes: string[];
}
