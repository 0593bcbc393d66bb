import { type FSWatcher, watch } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Discovery } from '../../core/config/entry';
import { fileKey } from './file-key';
import { collapse } from './collapse';

type WatchedPaths = Pick<Discovery['watch'], 'files' | 'folders'>;

const ANY_NAME = '*';
/** Long enough for a program to finish saving. */
const SETTLE_MS = 250;
/** Some clients keep their state in their config file, and rewrite it every few seconds to no effect on ours. */
const BUSY = { changes: 8, withinMs: 600_000, waitMs: 60_000 };

/**
 * Watches files anywhere on the machine, whether or not they exist. Each is watched from its nearest
 * existing folder, as the editor's own watchers poll for a folder that is missing.
 */
export class ConfigWatcher {
  private paths: WatchedPaths = { files: [], folders: [] };
  private watchers: FSWatcher[] = [];
  private isDisposed = false;
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly recentChanges = new Map<string, number[]>();
  private readonly rearm = collapse(() => this.arm());

  /** `onChange` tells whether the change made a difference. */
  constructor(private readonly onChange: () => Promise<boolean>) {}

  /** A file is known only once it has been read, so a change since `readAt` to one that is new here counts too. */
  async watch(paths: WatchedPaths, readAt: number): Promise<void> {
    const added = paths.files.filter((file) => !this.paths.files.includes(file));
    this.paths = paths;
    await this.rearm();
    await Promise.all(
      added.map(async (file) => {
        const stats = await stat(file).catch(() => null);
        if (stats && stats.ctimeMs >= readAt) this.schedule(file);
      }),
    );
  }

  dispose(): void {
    this.isDisposed = true;
    for (const timer of this.timers.values()) clearTimeout(timer);
    for (const watcher of this.watchers) watcher.close();
  }

  private async arm(): Promise<void> {
    const { files, folders } = this.paths;
    // A config that is a link into a dotfiles folder changes at its target.
    const targets = await Promise.all(files.map((file) => realpath(file).catch(() => file)));
    const wanted = new Set([...files, ...targets, ...folders.map((folder) => join(folder, ANY_NAME))]);
    const namesByFolder = new Map<string, Set<string>>();
    for (const path of await Promise.all([...wanted].map(firstMissingStep))) {
      namesByFolder.set(
        dirname(path),
        (namesByFolder.get(dirname(path)) ?? new Set<string>()).add(fileKey(basename(path))),
      );
    }
    if (this.isDisposed) return;
    const earlier = this.watchers;
    this.watchers = [...namesByFolder].flatMap(([folder, names]) => this.watchFolder(folder, names));
    for (const watcher of earlier) watcher.close();
  }

  private watchFolder(folder: string, names: Set<string>): FSWatcher[] {
    try {
      const watcher = watch(folder, { persistent: false }, (_, name) => {
        // A folder that is deleted reports its own name. Windows reports its path, until the watcher is closed.
        const isOwn = name === null || basename(name) === basename(folder);
        const isWanted = isOwn || names.has(fileKey(name)) || names.has(ANY_NAME);
        if (isWanted) this.schedule(join(folder, name ?? ''));
      });
      return [watcher.on('error', () => this.schedule(folder))];
    } catch {
      // The folder is closed to us, or the system has no watches left. Every command reads the files afresh.
      return [];
    }
  }

  private schedule(path: string): void {
    if (this.isDisposed || this.timers.has(path)) return;
    const now = Date.now();
    const recent = (this.recentChanges.get(path) ?? []).filter((at) => now - at < BUSY.withinMs);
    const isBusy = recent.length >= BUSY.changes;
    this.recentChanges.set(path, [...recent, now]);
    const fire = async (): Promise<void> => {
      this.timers.delete(path);
      // Watching a new folder before it is read leaves no gap in which a change could be missed.
      await this.rearm();
      if (await this.onChange()) this.recentChanges.delete(path);
    };
    this.timers.set(
      path,
      setTimeout(() => void fire(), isBusy ? BUSY.waitMs : SETTLE_MS),
    );
  }
}

/** The path itself if its folder exists, else the outermost folder above it that does not. */
async function firstMissingStep(path: string): Promise<string> {
  const folder = dirname(path);
  const stats = await stat(folder).catch(() => null);
  return stats?.isDirectory() || folder === path ? path : firstMissingStep(folder);
}
