import { sum } from '../../model/totals';
import type { ScanProgress } from '../../model/usage';
import { digest } from '../base/digest';
import type { ConfigContext } from '../config/entry';
import { explainFileError, isMissing } from '../files/file-error';
import { statsOf } from '../files/paths';
import { Conversation, type SizesOf } from './conversation';
import type { TranscriptFile, Transcripts } from './transcripts';
import type { Bookmark, UsageLog } from './usage-log';

export interface Scan {
  context: ConfigContext;
  /** The start of the period. A file that has not changed since then holds nothing of it. */
  from: number;
  sizesOf: SizesOf;
  signal: AbortSignal;
  onProgress(progress: ScanProgress): void;
}

export interface Source {
  transcripts: Transcripts;
  log: UsageLog;
}

interface DueFile extends TranscriptFile, Pick<Bookmark, 'stamp' | 'changedAt'> {
  key: string;
  size: number;
  start: number;
}

/** Counts what is new in some clients' transcripts. After a cancel, the next scan goes on where this one stopped. */
export async function scanTranscripts(sources: readonly Source[], scan: Scan): Promise<void> {
  const now = Date.now();
  const jobs = await Promise.all(
    sources.map(async (source) => {
      // The days between two scans are read too, so that the log has no gaps.
      const from = Math.min(scan.from, source.log.covered?.to ?? now);
      return { source, from, files: dueFiles(source.log, await source.transcripts.find(scan.context), from) };
    }),
  );
  const all = sum(jobs, ({ files }) => sum(files, ({ size, start }) => size - start));
  let read = 0;
  for (const { source, files } of jobs) source.log.isCutShort = files.length > 0;
  for (const { source, from, files } of jobs) {
    for (const file of files) {
      if (scan.signal.aborted) return;
      const report = (bytes: number): void =>
        scan.onProgress({ read: read + Math.max(0, Math.min(bytes, file.size) - file.start), all });
      await readFile(source, file, scan, report);
      report(file.size);
      read += file.size - file.start;
    }
    if (!scan.signal.aborted) source.log.finishScan(from, now);
  }
}

/** Oldest first, so that an event is counted where it happened and not where it was copied to. */
function dueFiles(log: UsageLog, found: readonly TranscriptFile[], from: number): DueFile[] {
  const earlier = log.bookmarks;
  log.bookmarks = new Map();
  const due = found.flatMap((file): DueFile | [] => {
    const [stats, companion] = [statsOf(file.path), file.companion ? statsOf(file.companion) : undefined];
    const { size = 0, mtimeMs = 0, ctimeMs = Date.now() } = stats ?? {};
    const key = digest(file.path);
    const bookmark = earlier.get(key);
    if (bookmark) log.bookmarks.set(key, bookmark);
    const stamp = [size, mtimeMs, companion?.size, companion?.mtimeMs].join(' ');
    // A copy or a restore can give a file any modification time, but not any change time.
    const changedAt = Math.max(mtimeMs, ctimeMs, companion?.mtimeMs ?? 0);
    const isRead = bookmark?.stamp === stamp && bookmark.trouble === null;
    if (isRead || changedAt < from) return [];
    const start = bookmark?.trouble === null && bookmark.position <= size ? bookmark.position : 0;
    return { ...file, key, stamp, changedAt, size, start };
  });
  return due.sort((a, b) => a.changedAt - b.changedAt);
}

async function readFile(
  { transcripts, log }: Source,
  { path, key, folder = '', stamp, changedAt }: DueFile,
  { sizesOf, signal }: Scan,
  onProgress: (bytes: number) => void,
): Promise<void> {
  const fresh = { position: 0, before: '', folder, hasRequest: false, waiting: [], flags: [], trouble: null };
  const earlier = log.bookmarks.get(key);
  // What gave trouble is read whole again, as the cause may be gone.
  const bookmark: Bookmark = { ...(earlier?.trouble === null ? earlier : fresh), stamp: '', changedAt };
  const conversation = new Conversation(log, bookmark, sizesOf);
  try {
    await transcripts.read(path, conversation, { signal, onProgress });
    if (!signal.aborted) bookmark.stamp = stamp;
  } catch (error) {
    // A client may delete a transcript at any time.
    if (!isMissing(error)) bookmark.trouble = explainFileError(error);
  }
  conversation.close();
  log.bookmarks.set(key, bookmark);
}
