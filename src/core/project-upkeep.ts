// Writes a project's file and its snapshots, from what has been weighed.
import { readdir, rm, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { tokenFormat } from '../model/format';
import { PROJECT_FILE, USUAL_SNAPSHOTS, type NewProject, type SnapshotUpdate } from '../model/project-file';
import type { NamedSnapshot } from '../model/snapshot';
import { figureOf, mayMissServers } from '../model/totals';
import { FIGURE_LABELS } from '../model/wording';
import { InputError } from './base/input-error';
import { explainFileError } from './files/file-error';
import { isWithin, statsOf } from './files/paths';
import { entryDigest } from './inventory/committed';
import { snapshotFile, snapshotsFolder } from './project/project';
import { activeServers, countClients, type ServerCount } from './report/client-count';
import type { ReportInput } from './report/server-state';
import { dumpSnapshots } from './snapshots/dump-snapshots';
import { isSnapshotName } from './snapshots/file-names';
import { readSnapshots } from './snapshots/read-snapshots';

/** The first budget is this much above today's figure. */
const HEADROOM = 1.1;
const FIRST_GROWTH_LIMIT = '5%';

export async function createProject(input: ReportInput): Promise<NewProject> {
  const { context, named } = input.inventory.setup;
  const root = context.folders[0]?.path;
  if (root === undefined) throw new InputError('Open the project’s folder first.');
  const { selected } = countClients(input);
  const servers = activeServers(selected);
  if (servers.length === 0)
    throw new InputError(
      `No config file of this project has a server${selected.client ? ` for ${selected.client.name}` : ''}. Your own config files do not count, as a team does not share them.`,
    );
  if (!servers.some(isWhole))
    throw new InputError('Weigh the project’s servers first, as the budget is set by their figure.');

  const file = join(root, PROJECT_FILE);
  const configs = servers.flatMap(({ entry }) => entry?.layers.map((layer) => layer.file.path) ?? []);
  const { model, window } = selected.counting;
  const tokens = figureOf(selected.total, selected.figure);
  const keys = {
    client: selected.client?.id,
    model: model?.id,
    figure: selected.figure,
    contextWindow: window,
    // A list would hide a server that comes in a new file.
    config: named
      ? [...new Set(configs)].map((path) => relative(root, path).replaceAll('\\', '/'))
      : undefined,
    budget: roundedUp(tokens * HEADROOM),
    maxGrowth: FIRST_GROWTH_LIMIT,
    snapshots: USUAL_SNAPSHOTS,
    fromSnapshot: servers.filter(needsCredentials).map(({ server }) => server.id),
  };
  const outside = configs.find((path) => !isWithin(path, root));
  if (outside !== undefined)
    throw new InputError(
      `${outside} is not inside ${root}. Write ${PROJECT_FILE} in the folder that holds all of the project’s configs.`,
    );
  const update = await writeSnapshots(servers, snapshotsFolder(file, {}), keys.fromSnapshot);
  await writeFile(file, `${JSON.stringify(keys, null, 2)}\n`, { flag: 'wx' }).catch((error: unknown) => {
    throw new InputError(`Cannot write ${file}. ${explainFileError(error)}`);
  });
  const basis = [selected.client?.name, model?.name].filter(Boolean).join(' with ');
  const figure = `${tokenFormat({ model }).words(tokens)} ${FIGURE_LABELS[selected.figure]}${basis && ` in ${basis}`}`;
  return { ...update, file, figure, budget: keys.budget, fromSnapshot: keys.fromSnapshot };
}

/** Saves what each server lists today, and deletes the snapshots of the servers that are gone. */
export async function updateProject(input: ReportInput): Promise<SnapshotUpdate> {
  const { setup, discovery, leftOut } = input.inventory;
  if (!setup.project) throw new InputError(`There is no ${PROJECT_FILE}.`);
  const { file, keys } = setup.project;
  const { selected } = countClients(input);
  const servers = activeServers(selected);
  const update = await writeSnapshots(servers, snapshotsFolder(file, keys), keys.fromSnapshot ?? []);
  // A server that is missing may only be in a file that was not named, or could not be read.
  if (setup.named || mayMissServers({ client: selected.client?.id, problems: discovery.problems }))
    return update;
  const staying = new Set([
    ...servers.map(({ server }) => server.id),
    ...leftOut,
    ...(keys.fromSnapshot ?? []),
  ]);
  const removed: string[] = [];
  for (const name of (await readdir(update.folder)).filter(isSnapshotName)) {
    const [{ id } = { id: '' }] = await readSnapshots([join(update.folder, name)]);
    if (staying.has(id)) continue;
    await rm(join(update.folder, name));
    removed.push(id);
  }
  return { ...update, removed };
}

async function writeSnapshots(
  servers: readonly ServerCount[],
  folder: string,
  committed: readonly string[],
): Promise<SnapshotUpdate> {
  // Without its key a server may start all the same, and list less than the team gets.
  const lacksKey = ({ server, entry }: ServerCount): boolean =>
    entry?.lacksVariable === true && committed.includes(server.id);
  // A teammate may have committed what the server listed since.
  const isOutdone = ({ server, state }: ServerCount): boolean =>
    state.found?.origin === 'sign-in' &&
    (statsOf(snapshotFile(server.id, folder))?.mtimeMs ?? 0) > (state.weighedAt ?? 0);
  const snapshots = servers.flatMap((row): NamedSnapshot | [] => {
    const { server, entry, state } = row;
    if (!state.found || !isWhole(row) || lacksKey(row) || isOutdone(row)) return [];
    return { id: server.id, snapshot: state.found.masked, entry: entry && entryDigest(entry) };
  });
  await dumpSnapshots(folder, snapshots);
  const saved = snapshots.map(({ id }) => id);
  return {
    folder,
    saved,
    removed: [],
    unsaved: servers.map(({ server }) => server.id).filter((id) => !saved.includes(id)),
  };
}

function isWhole({ state: { found } }: ServerCount): boolean {
  return found !== undefined && !found.snapshot.uncountedTools?.length;
}

/** Whether a clean checkout could not weigh it. */
function needsCredentials({ entry, state }: ServerCount): boolean {
  const hasSecret = entry?.secrets.some((value) => typeof value === 'string' || !('plain' in value)) ?? false;
  const isSignedIn = state.found !== undefined && state.found.origin !== 'probe';
  return (
    hasSecret ||
    isSignedIn ||
    entry?.lacksVariable === true ||
    entry?.usesEnvFile === true ||
    ['needs_auth', 'needs_input'].includes(state.status)
  );
}

/** To two significant digits. */
function roundedUp(tokens: number): number {
  const step = 10 ** Math.max(1, Math.floor(Math.log10(Math.max(1, tokens))) - 1);
  return Math.max(step, Math.ceil(tokens / step) * step);
}
