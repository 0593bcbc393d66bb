import { InputError } from '../core/base/input-error';
import { isFolder, pathsIn } from '../core/files/paths';
import { renderReport } from '../core/formats/render';
import { describePath } from '../core/formats/sections/place';
import { snapshotsFolder } from '../core/project/project';
import { isSnapshotName } from '../core/snapshots/file-names';
import { formatList, plural } from '../model/format';
import { PROJECT_FILE, type SnapshotUpdate } from '../model/project-file';
import { readBaseline } from './baseline';
import { conclude, formatOf, schemaCounterFor } from './conclude';
import { interruptible } from './interrupt';
import { namedServers } from './named-servers';
import type { Flags } from './options';
import { tell } from './output';
import { loadEngine, projectFolderOf, setupOf } from './setup';
import { tellNextSteps, weighServers } from './weigh-servers';

/** The project's gate. It reads only what a team shares, so that it gives the same answer on every machine. */
export async function runCheck(flags: Flags): Promise<number> {
  const format = formatOf(flags);
  const workspace = projectFolderOf(flags);
  const setup = setupOf({ ...flags, workspace }, await namedServers(flags, null), { sharedOnly: true });
  const engine = await loadEngine({ ...setup, weighsAll: flags.update });
  const project = await engine.project();
  if (!project)
    throw new InputError(`There is no ${PROJECT_FILE} in ${workspace}. To write one, run: mcp-tare init`);
  const { keys } = project;
  const isOtherClient = keys.client !== undefined && (flags.client ?? keys.client) !== keys.client;
  if (flags.update && isOtherClient)
    throw new InputError(
      `--update saves the snapshots that a plain check reads, so it takes its client from "client" in ${PROJECT_FILE}.`,
    );

  const folder = snapshotsFolder(project.file, keys);
  const hasSnapshots = isFolder(folder) && pathsIn(folder).some(isSnapshotName);
  const reading = hasSnapshots
    ? readBaseline(folder, await engine.serverIds(), false)
    : Promise.resolve(null);
  // An update replaces a snapshot that a merge has damaged, so it must not stop at one.
  const baseline = await (flags.update ? reading.catch(() => null) : reading);
  await weighServers(engine);
  if (flags.update) {
    tellUpdate(await interruptible(() => engine.updateProject()));
    await engine.load(setup);
  }

  const report = await engine.report();
  const maxGrowth = flags.update ? undefined : (flags.maxGrowth ?? keys.maxGrowth);
  const diff = baseline && (await engine.diff(baseline));
  const failOn = [...(flags.failOn ?? []), ...(keys.failOn ?? [])];
  const names = new Set([...report.servers.flatMap(({ id, name }) => [id, name]), ...report.leftOut]);
  const strays =
    isOtherClient || setup.named ? [] : (keys.fromSnapshot ?? []).filter((name) => !names.has(name));
  const doubts = [
    maxGrowth && !baseline && `${describePath(folder)} has no snapshot to measure growth from.`,
    !(flags.update || report.budget || maxGrowth || failOn.length > 0) &&
      `${PROJECT_FILE} has no "budget", "maxGrowth" or "failOn", so there is nothing to check.`,
    strays.length > 0 &&
      `"fromSnapshot" in ${PROJECT_FILE} lists ${formatList(strays)}, which the project’s configs do not have. Correct the name, or remove it.`,
  ];
  const gates = {
    ...flags,
    maxGrowth,
    failOn,
    disableRule: keys.disabledRules,
    strict: true as const,
    doubts: doubts.filter((doubt) => typeof doubt === 'string'),
    acceptsChanges: flags.update,
  };
  const schemaOf = await schemaCounterFor(engine, report, flags);
  const code = await conclude(report, diff, gates, (gated, options) =>
    renderReport(format, gated, { ...options, schemaOf }),
  );
  tellNextSteps(report);
  const locked = report.servers.filter(({ status }) => status === 'needs_auth' || status === 'needs_input');
  if (locked.length > 0)
    tell(
      `Not every machine can weigh ${formatList(locked.map(({ id }) => id))}. List such a server under "fromSnapshot" in ${describePath(project.file)}, and run "mcp-tare check --update" where you have its key or have signed in.`,
    );
  if (
    code !== 0 &&
    maxGrowth &&
    diff?.servers.some(({ change }) => change !== 'unchanged' && change !== 'unmeasured') !== false
  )
    tell('To accept today’s servers, run "mcp-tare check --update" and commit the snapshots.');
  if (report.budget?.exceeded && flags.budget === undefined)
    tell(`Cut tools with "mcp-tare trim --shared", or raise "budget" in ${describePath(project.file)}.`);
  return code;
}

function tellUpdate({ folder, saved, unsaved, removed }: SnapshotUpdate): void {
  tell(`Saved ${plural(saved.length, 'snapshot')} in ${describePath(folder)}.`);
  if (removed.length > 0) tell(`Deleted the snapshot of each server that is gone: ${formatList(removed)}.`);
  if (unsaved.length > 0)
    tell(
      `No new snapshot was taken of ${formatList(unsaved)}, so any earlier one stays. That takes a working start, with the server’s key, or a new "mcp-tare login SERVER".`,
    );
}
