import type { JsonObject } from '../../model/json';
import type { Approval } from '../../model/trim';
import type { Entry } from '../config/entry';
import type { RecordFolder } from './record-folder';

/** The entries that the user has allowed to run, by fingerprint, and the projects that each may start in. */
export class Approvals {
  /** Approvals that could not be stored still hold until the program ends. */
  private readonly unsaved: { fingerprint: string; project: string | null }[] = [];

  constructor(private readonly files: RecordFolder) {}

  /** By fingerprint. It reads the store each time, as another window may have added or removed some. */
  async read(entries: readonly Entry[]): Promise<Map<string, (string | null)[]>> {
    const approved = new Map<string, (string | null)[]>();
    for (const entry of entries) {
      if (approved.has(entry.fingerprint)) continue;
      // Moved over, it outlasts a later change to the env file's comments.
      if (entry.textFingerprint !== entry.fingerprint)
        for (const project of await this.projectsOf(entry.textFingerprint))
          await this.add(approvalOf(entry, project));
      approved.set(entry.fingerprint, await this.projectsOf(entry.fingerprint));
    }
    return approved;
  }

  async add({ fingerprint, name, file, project }: Approval): Promise<void> {
    if ((await this.projectsOf(fingerprint)).includes(project)) return;
    const record = { fingerprint, name, file, project };
    if (!(await this.files.append(topicOf(fingerprint), '', record))) this.unsaved.push(record);
  }

  private async projectsOf(fingerprint: string): Promise<(string | null)[]> {
    const records: (JsonObject | null)[] = [...this.unsaved];
    for (const stamp of await this.files.list(topicOf(fingerprint)))
      records.push(await this.files.read(stamp, (fields) => fields));
    return records
      .filter((record) => record?.fingerprint === fingerprint)
      .map((record) => (typeof record?.project === 'string' ? record.project : null));
  }
}

export function approvalOf({ fingerprint, name, place }: Entry, project: string | null): Approval {
  return { fingerprint, name, file: place.file, project };
}

function topicOf(fingerprint: string): string {
  return `approvals/${fingerprint}`;
}
