import type { Amount } from './amount';
import type { ClientId, Figure } from './basis';
import { formatCount, formatList, plainLine } from './format';
import type { Settings } from './settings';

export const PROJECT_FILE = 'mcp-tare.json';
export const USUAL_SNAPSHOTS = 'mcp-snapshots';
export const CHECK_COMMAND = 'mcp-tare check --yes';

/** What a team has agreed on in its `mcp-tare.json`. Paths are from the file's folder. */
export interface ProjectKeys {
  client?: ClientId;
  model?: string;
  figure?: Figure | 'auto';
  contextWindow?: number;
  config?: string[];
  budget?: Amount;
  maxGrowth?: Amount;
  snapshots?: string;
  fromSnapshot?: string[];
  failOn?: string[];
  disabledRules?: string[];
  keep?: string[];
}

/** What views say of the project file. */
export interface ProjectInfo {
  file: string;
  /** That of its budget, or 1. */
  line: number;
  /** The settings that it decides. */
  decides: (keyof Settings)[];
}

/** What saving a project's snapshots has come to. The lists hold the ids of servers. */
export interface SnapshotUpdate {
  folder: string;
  saved: string[];
  /** They could not be weighed, so any earlier snapshot stays. */
  unsaved: string[];
  /** They are gone from the configs, so their snapshots were deleted. */
  removed: string[];
}

export interface NewProject extends SnapshotUpdate {
  file: string;
  budget: number;
  /** Today's figure with its basis, in words. */
  figure: string;
  fromSnapshot: string[];
}

export function describeNewProject({ budget, figure, fromSnapshot, unsaved }: NewProject): string[] {
  return [
    `Wrote ${PROJECT_FILE} with a budget of ${formatCount(budget)} tokens. Today the project’s servers take ${figure}.`,
    fromSnapshot.length > 0 &&
      `Servers that need a key or a sign-in are counted from their snapshots: ${formatList(fromSnapshot)}.`,
    unsaved.length > 0 &&
      `There is no snapshot of ${formatList(unsaved)} yet. Give the key or sign in, run "mcp-tare check --update", and raise the budget to match.`,
    `Commit the file and ${USUAL_SNAPSHOTS}, and run "${CHECK_COMMAND}" in CI.`,
  ].flatMap((line) => (line === false ? [] : plainLine(line)));
}
