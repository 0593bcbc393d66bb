import type { Entry } from '../config/entry';
import type { Journal } from './journal';

/** The entries that the user has allowed to run, by fingerprint, and the projects that each may start in. */
export class Approvals {
  /** Null stands for an approval that names no project. */
  private readonly stored = new Map<string, (string | null)[]>();
  /** Approvals that could not be stored still hold until the program ends. */
  private readonly unsaved = new Map<string, (string | null)[]>();

  constructor(private readonly journal: Journal) {}

  /** Whether it was approved in any project, or in none. */
  has(entry: Entry): boolean {
    return this.projectsOf(entry).length > 0;
  }

  hasForProject(entry: Entry): boolean {
    const { project, namesProject } = entry.trust;
    if (project === null || namesProject) return this.has(entry);
    // An entry of one project alone cannot have been approved anywhere else.
    return this.projectsOf(entry).some((own) => own === project || (own === null && entry.scope === 'local'));
  }

  /** Reads the store again, where another window may have added or removed some. */
  async load(entries: readonly Entry[]): Promise<void> {
    for (const fingerprint of new Set(entries.map((entry) => entry.fingerprint))) {
      const projects = [];
      for (const stamp of await this.journal.list(topicOf(fingerprint))) {
        const record = await this.journal.read(stamp, (fields) => fields);
        if (record?.fingerprint === fingerprint)
          projects.push(typeof record.project === 'string' ? record.project : null);
      }
      this.stored.set(fingerprint, projects);
    }
  }

  async add(entry: Entry, project: string | null): Promise<void> {
    if (this.projectsOf(entry).includes(project)) return;
    const { fingerprint, name, place } = entry;
    const record = { fingerprint, name, file: place.file, project };
    const known = (await this.journal.append(topicOf(fingerprint), '', record)) ? this.stored : this.unsaved;
    known.set(fingerprint, [...(known.get(fingerprint) ?? []), project]);
  }

  private projectsOf({ fingerprint }: Entry): (string | null)[] {
    return [...(this.stored.get(fingerprint) ?? []), ...(this.unsaved.get(fingerprint) ?? [])];
  }
}

function topicOf(fingerprint: string): string {
  return `approvals/${fingerprint}`;
}
