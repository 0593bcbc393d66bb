// What a project's mcp-tare.json decides. It sets how servers are counted, and never whether they may start.
import { dirname, join, resolve } from 'node:path';
import { AUTO_CLIENT, AUTO_MODEL, DEFAULT_SETTINGS, type Settings } from '../../model/settings';
import { PROJECT_FILE, type ProjectKeys, USUAL_SNAPSHOTS } from '../../model/project-file';
import { repositoryLineage, statsOf } from '../files/paths';
import type { ProjectRules, Setup } from '../inventory/inventory';
import { readSnapshots } from '../snapshots/read-snapshots';
import { messageOf } from '../../model/format';
import { fileNameOf } from '../snapshots/file-names';

/** Where the project file may be, nearest first. */
export function projectFilePaths(folder: string): string[] {
  return repositoryLineage(folder)
    .map((parent) => join(parent, PROJECT_FILE))
    .reverse();
}

export function snapshotsFolder(file: string, { snapshots = USUAL_SNAPSHOTS }: ProjectKeys): string {
  return resolve(dirname(file), snapshots);
}

/** The files that a change to what the project decides would show in. */
export function projectFilesOf({ context: { folders }, overProject, project }: Setup): string[] {
  const candidates = overProject && folders[0] ? projectFilePaths(folders[0].path) : [];
  return [...candidates, ...(project?.committed.map(({ file }) => file) ?? [])];
}

export async function withProjectFile(setup: Setup): Promise<Setup> {
  const { overProject = [] } = setup;
  const path = projectFilesOf(setup).find(statsOf);
  if (path === undefined) return setup;

  // Its checker is loaded only for a project that has the file.
  const { file, keys, budgetLine, problems } = (await import('./read-project-file')).readProjectFile(path);
  const decided = Object.entries(settingsOf(keys, setup)).filter(
    ([name]) => !overProject.some((own) => own === name),
  );
  const own: Partial<Settings> = Object.fromEntries(decided);
  const disabledRules = [...setup.settings.disabledRules, ...(keys.disabledRules ?? [])];
  const folder = snapshotsFolder(file, keys);
  const names = setup.weighsAll ? [] : (keys.fromSnapshot ?? []);
  const project: ProjectRules = {
    ...{ file, keys, problems, line: budgetLine },
    decides: Object.keys(own) as (keyof Settings)[],
    committed: await Promise.all(names.map((name) => readCommitted(name, folder))),
  };
  return { ...setup, project, settings: { ...setup.settings, ...own, disabledRules } };
}

/** A budget means one thing only on one basis, so with a budget, what the file leaves out is not the user's to set. */
function settingsOf(keys: ProjectKeys, { settings, overProject = [] }: Setup): Partial<Settings> {
  const { client, budget, figure, model, contextWindow } = keys;
  const usual: Partial<Settings> = budget ? DEFAULT_SETTINGS : {};
  const isOtherClient =
    client !== undefined &&
    overProject.includes('client') &&
    ![client, AUTO_CLIENT].includes(settings.client ?? '');
  const basis = {
    model: model ?? usual.model,
    window: contextWindow ?? usual.window,
    encoding: usual.encoding,
    pickedModels: model === AUTO_MODEL || (model ?? budget) === undefined ? undefined : {},
  };
  const all = { client, budget, figure: figure ?? usual.figure, ...(isOtherClient ? {} : basis) };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

/** Where a server's snapshot is, or would be. */
export function snapshotFile(id: string, folder: string): string {
  const twin = join(folder, fileNameOf(id, true));
  return statsOf(twin) ? twin : join(folder, fileNameOf(id, false));
}

async function readCommitted(name: string, folder: string): Promise<ProjectRules['committed'][number]> {
  const file = snapshotFile(name, folder);
  if (!statsOf(file)) return { name, file, saved: null, fault: null };
  try {
    return { name, file, saved: (await readSnapshots([file]))[0] ?? null, fault: null };
  } catch (error) {
    return { name, file, saved: null, fault: messageOf(error) };
  }
}
