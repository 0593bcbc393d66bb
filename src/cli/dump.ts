import { readdir } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Engine } from '../core/engine';
import { dumpSnapshots } from '../core/snapshots/dump-snapshots';
import { isSnapshotName } from '../core/snapshots/file-names';
import { formatList, plural } from '../model/format';
import type { Report } from '../model/report';
import { activeRows } from '../model/totals';
import { tell } from './output';

/** Writes the snapshots, and says where the folder now differs from the setup. It never deletes a file. */
export async function dump(
  folder: string,
  engine: Engine,
  report: Report,
  isSelection: boolean,
): Promise<void> {
  const whole = (await engine.snapshots()).filter(({ snapshot }) => !snapshot.uncountedTools?.length);
  const written = (await dumpSnapshots(folder, whole)).map((file) => basename(file));
  tell(`Wrote ${plural(written.length, 'snapshot')} to ${folder}.`);

  const missing = activeRows(report)
    .filter((row) => row.cost === null || row.cost.partial)
    .map(({ id }) => id);
  if (missing.length > 0)
    tell(`None was written for ${formatList(missing)}. An earlier snapshot stays as it was.`);
  if (isSelection || !report.total.complete || written.length === 0) return;

  const others = (await readdir(folder)).filter((name) => isSnapshotName(name) && !written.includes(name));
  if (others.length > 0) {
    tell(
      `The folder also holds ${formatList(others)}. Delete the snapshot of a server that is gone, or --baseline counts it as a saving.`,
    );
  }
}
