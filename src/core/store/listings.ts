import type { Snapshot } from '../../model/snapshot';
import { digest } from '../base/digest';
import type { Entry } from '../config/entry';
import { placeKey } from './history';
import type { RecordFolder } from './record-folder';

/**
 * Whether an entry has changed since the editor listed its tools. The editor keeps a list after its entry has
 * changed, and does not say so. So the entry that each list was first seen with is stored.
 */
export async function hasChangedSinceListed(
  files: RecordFolder,
  entry: Entry,
  listed: Snapshot,
  isRunning: boolean,
): Promise<boolean> {
  const topic = `listed/${placeKey(entry)}`;
  const stamps = await files.list(topic);
  const list = digest(listed.tools);
  const label = `${list}.${entry.fingerprint}`;
  const last = stamps.at(-1)?.label;
  if (last === label) return false;
  if (last?.startsWith(list) && !isRunning) return true;
  if (await files.append(topic, label, {})) await files.discard(stamps);
  return false;
}
