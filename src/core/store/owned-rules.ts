import { isObject, type Json, type JsonObject } from '../../model/json';
import type { Claim, ClaimChanges } from '../../model/trim';
import type { RecordFolder } from './record-folder';

const TOPIC = 'claims';
// A rule that is forgotten counts as someone else's, which only costs a confirmation.
const MAX_RECORDS = 500;

/** What each written trim claimed and released, oldest first. */
export async function readClaims(files: RecordFolder): Promise<ClaimChanges[]> {
  const records: ClaimChanges[] = [];
  for (const stamp of await files.list(TOPIC)) {
    const record = await files.read(stamp, parseRecord);
    if (record) records.push(record);
  }
  return records;
}

export async function recordClaims(files: RecordFolder, { claimed, released }: ClaimChanges): Promise<void> {
  if (claimed.length + released.length === 0) return;
  await files.append(TOPIC, '', { claimed, released });
  await files.discard((await files.list(TOPIC)).slice(0, -MAX_RECORDS));
}

function parseRecord({ claimed, released }: JsonObject): ClaimChanges {
  if (!Array.isArray(claimed) || !Array.isArray(released)) throw new Error('it lists no claims');
  return { claimed: claimed.flatMap(parseClaim), released: released.flatMap(parseClaim) };
}

/** A kind that a later release adds is passed over. */
function parseClaim(claim: Json): Claim[] {
  if (!isObject(claim)) return [];
  const { file, path, kind, name, value } = claim;
  if (typeof file !== 'string' || !Array.isArray(path) || !path.every(isKey)) return [];
  if ((kind === 'rule' || kind === 'omission') && typeof name === 'string')
    return [{ file, path, kind, name }];
  if (kind === 'replaced' && (typeof value === 'string' || value === null))
    return [{ file, path, kind, value }];
  return kind === 'created' ? [{ file, path, kind }] : [];
}

function isKey(value: Json): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}
