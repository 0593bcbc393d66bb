import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { writeWhole } from '../../core/files/write-whole';
import type { ReportParts } from '../../model/report-parts';

/**
 * The last report, kept so that a window shows its figure before the worker has started. The first
 * line is a checksum that covers the extension's build too: a file that is cut short, edited or
 * written by another build is simply not used.
 */
export class ReportCache {
  private writing: Promise<unknown> = Promise.resolve();
  private stored: string | null = null;

  constructor(
    private readonly file: string,
    private readonly build: string,
  ) {}

  /** Synchronous, since at start-up every wait lets another extension's activation in first. */
  read(): ReportParts | null {
    const [checksum, json = ''] = this.readText().split('\n', 2);
    if (checksum !== this.checksumOf(json)) return null;
    this.stored = checksum;
    return new Map(JSON.parse(json) as [string, string][]);
  }

  async write(parts: ReportParts): Promise<void> {
    // In a task of its own, so that a large report does not add to the time that the views take.
    await setImmediate();
    const json = JSON.stringify([...parts]);
    const checksum = this.checksumOf(json);
    if (checksum === this.stored) return;
    this.stored = checksum;
    const written = this.writing.then(() => writeWhole(this.file, `${checksum}\n${json}`));
    this.writing = written.catch(() => (this.stored = null));
    await written;
  }

  private readText(): string {
    try {
      return readFileSync(this.file, 'utf8');
    } catch {
      return '';
    }
  }

  private checksumOf(json: string): string {
    return createHash('sha256').update(this.build).update(json).digest('hex');
  }
}
