import { dirname } from 'node:path';
import type { ClientConfig, ConfigContext, Entry } from '../../config/entry';
import { isWithin, pathKey, realPath, repositoryLineage } from '../../files/paths';
import type { ServerSwitch } from '../../filters/server-switch';
import { DECLINED_KEY, DISABLED_KEY, mainPaths } from './config';
import { projectKey, projectRoot, settingsToWrite } from './project';

/** The list that /mcp shows and edits. It holds for one project, so with no folder open there is no switch. */
export function switchOf(
  entry: Entry,
  setup: ClientConfig,
  { folders, machine, sharedOnly }: ConfigContext,
): ServerSwitch | null {
  const { name, scope, place } = entry;
  const folder = folders[0]?.path;
  // A named file is weighed whatever these lists say.
  if (!folder || scope === 'named' || scope === 'managed') return null;
  if (sharedOnly) return { file: settingsToWrite(folder, true), path: [DECLINED_KEY], name };
  if (scope === 'workspace' && !isWithin(repositoryLineage(folder)[0] ?? folder, dirname(place.file)))
    return declineIn(folder, entry, setup);

  const [older, usual] = mainPaths(machine);
  const main = setup.files.find(({ path }) => path === older || path === usual);
  return {
    file: { path: main?.path ?? usual, scope: 'local' },
    path: ['projects', projectKey(folder, main?.value, machine), DISABLED_KEY],
    name,
    project: pathKey(realPath(projectRoot(folder)), machine),
  };
}

/** A subfolder's server is declined in that folder alone, unless another of its name would then take its place. */
function declineIn(folder: string, { name }: Entry, { entries }: ClientConfig): ServerSwitch | null {
  if (entries.some((other) => other.name === name && other.scope === 'user')) return null;
  return { file: settingsToWrite(folder), path: [DECLINED_KEY], name };
}
