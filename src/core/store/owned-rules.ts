import { isObject, type Json, type JsonObject } from '../../model/json';
import type { Claim, ClaimChanges } from '../../model/trim';
import { OwnedRules } from '../filters/owned-rules';
import type { RecordFolder } from './record-folder';

const TOPIC = 'claims';
const MAX_RECORDS = 100;

export async function readClaims(files: RecordFolder): Promise<OwnedRules> {
  const records: ClaimChanges[] = [];
  for (const stamp of await files.list(TOPIC)) {
    const record = await files.read(stamp, parseRecord);
    if (record) records.push(record);
  }
  return new OwnedRules(records);
}

export async function recordClaims(files: RecordFolder, { claimed, released }: ClaimChanges): Promise<void> {
  if (claimed.length + released.length === 0) return;
  await files.append(TOPIC, '', { claimed, released });
  const stamps = await files.list(TOPIC);
  if (stamps.length <= MAX_RECORDS) return;
  // An edit can be taken back at any later time, so old records are summed up, and never just dropped.
  const held = (await readClaims(files)).held();
  if (await files.append(TOPIC, '', { claimed: held, released: [] })) await files.discard(stamps);
}

function parseRecord({ claimed, released }: JsonObject): ClaimChanges {
  if (!Array.isArray(claimed) || !Array.isArray(released)) throw new Error('it lists no claims');
  return { claimed: claimed.flatMap(parseClaim), released: released.flatMap(parseClaim) };
}

/** A kind that a later release adds is passed over. */
function parseClaim(claim: Json): Claim[] {
  if (!isObject(claim)) return [];
  const { file, path, kind, name, value, wrote, index, project } = claim;
  if (typeof file !== 'string' || !Array.isArray(path) || !path.every(isKey)) return [];
  if ((kind === 'rule' || kind === 'omission') && typeof name === 'string') {
    const details = {
      ...(typeof index === 'number' && { index }),
      ...(typeof project === 'string' && { project }),
    };
    return [{ file, path, kind, name, ...details }];
  }
  if (typeof value === 'string' || value === null) {
    if (kind === 'replaced') return [{ file, path, kind, value }];
    if (kind === 'option' && typeof name === 'string')
      return [{ file, path, kind, name, value, wrote: typeof wrote === 'string' ? wrote : null }];
  }
  return kind === 'created' ? [{ file, path, kind }] : [];
}

function isKey(value: Json): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}
