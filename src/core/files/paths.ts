import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { variableOf } from '../base/environment';
import type { Machine } from '../base/machine';

/** The path in an environment variable. An empty one counts as unset. */
export function pathIn(machine: Machine, name: string): string | undefined {
  const path = variableOf(machine, name);
  return path ? resolve(expandHome(path, machine)) : undefined;
}

export function xdgConfig(machine: Machine): string {
  return pathIn(machine, 'XDG_CONFIG_HOME') ?? join(machine.home, '.config');
}

/** Where desktop applications keep their settings. */
export function appConfig(machine: Machine): string {
  if (machine.platform === 'linux') return xdgConfig(machine);
  if (machine.platform === 'darwin') return join(machine.home, 'Library', 'Application Support');
  return pathIn(machine, 'APPDATA') ?? join(machine.home, 'AppData', 'Roaming');
}

/** A system-wide folder. The Windows one is given without its drive, which differs between machines. */
export function systemFolder(machine: Machine, folders: Record<Machine['platform'], string>): string {
  const drive = machine.platform === 'win32' ? (variableOf(machine, 'SystemDrive') ?? 'C:') : '';
  return join(pathIn(machine, 'MCP_TARE_SYSTEM_ROOT') ?? drive + sep, folders[machine.platform]);
}

export function expandHome(path: string, { home }: Machine): string {
  return /^~($|[\\/])/.test(path) ? home + path.slice(1) : path;
}

/** A folder and those above it, outermost first. */
export function lineage(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [...lineage(parent), folder];
}

/** The folders from the repository's root down to `folder`. Outside a repository, that one alone. */
export function repositoryLineage(folder: string): string[] {
  const folders = lineage(folder);
  return folders.slice(folders.findLastIndex((candidate) => statsOf(join(candidate, '.git'))));
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** One spelling for paths that clients record as keys. */
export function pathKey(path: string, { platform }: Machine): string {
  const key = path
    .replace(/^\\\\\?\\/, '')
    .replaceAll('\\', '/')
    .replace(/(?<=.)\/$/, '');
  return platform === 'win32' ? key.toLowerCase() : key;
}

export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Sorted. None when the folder cannot be listed. */
export function pathsIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}
