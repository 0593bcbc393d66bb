import { basename, dirname, join, resolve } from 'node:path';
import { isObject, type Json, valueAt } from '../../../model/json';
import type { Machine } from '../../base/machine';
import { pathKey, realPath, repositoryLineage } from '../../files/paths';
import { peekLine } from '../../files/read-text';
import type { Target } from '../../filters/tool-filter';

/** The root of the folder's repository, else the folder. A linked worktree is part of its main one. */
export function projectRoot(folder: string): string {
  const root = repositoryLineage(folder)[0] ?? folder;
  return mainWorktreeOf(root) ?? root;
}

/** The project's key in `projects` of ~/.claude.json: the one that is there, or else the one that it would get. */
export function projectKey(folder: string, main: Json | undefined, machine: Machine): string {
  const projects = valueAt(main, ['projects']);
  const keys = Object.keys(isObject(projects) ? projects : {});
  const root = projectRoot(folder);
  const real = realPath(root);
  const matches = [real, root].flatMap((path) =>
    keys.filter((key) => pathKey(key, machine) === pathKey(path, machine)),
  );
  // Older versions wrote backslashes on Windows, and their keys stay behind.
  const fresh = machine.platform === 'win32' ? real.replaceAll('\\', '/') : real;
  return matches.find((key) => !key.includes('\\')) ?? matches[0] ?? fresh;
}

function localSettingsIn(folder: string): string {
  return join(folder, '.claude', 'settings.local.json');
}

/** The root's local settings hold in all of a project and win over the folder's own, unless the root is the home. */
export function localSettingsOf(folder: string, { home }: Machine): string[] {
  const root = projectRoot(folder);
  return (realPath(root) === realPath(home) ? [folder] : [folder, root]).map(localSettingsIn);
}

function mainWorktreeOf(root: string): string | null {
  const record = pointerIn(join(root, '.git'));
  const back = record && pointerIn(join(record, 'gitdir'));
  // Any folder can claim to be a worktree, so the repository has to name it in turn.
  if (!back || realPath(dirname(back)) !== realPath(root)) return null;
  const repository = dirname(dirname(record));
  return basename(repository) === '.git' ? dirname(repository) : repository;
}

function pointerIn(file: string): string | null {
  const path = (peekLine(file) ?? '').replace(/^gitdir:/, '').trim();
  // To look at a network share is to contact it.
  return path === '' || /^[\\/]{2}/.test(path) ? null : resolve(dirname(file), path);
}

/** The user's local settings for a project, unless the edit is meant for the whole team. */
export function settingsToWrite(folder: string, isShared = false): Target {
  return isShared
    ? { path: join(folder, '.claude', 'settings.json'), scope: 'workspace' }
    : { path: localSettingsIn(folder), scope: 'local' };
}
