import { dirname, join } from 'node:path';
import type { ClientConfig, ConfigContext, Entry } from '../../config/entry';
import { repositoryLineage } from '../../files/paths';
import type { ServerSwitch } from '../../filters/server-switch';
import { DISABLED_KEY, projectSettingsIn, userSettings } from './config';

/** The list that `copilot mcp disable` writes holds in every project, so a project's server goes into the project's. */
export function switchOf(
  { name, scope, place }: Entry,
  _setup: ClientConfig,
  { folders, machine, sharedOnly }: ConfigContext,
): ServerSwitch | null {
  const path = [DISABLED_KEY];
  if (scope === 'user') return { file: { path: userSettings(machine), scope }, path, name };
  const [root] = folders[0] ? repositoryLineage(folders[0].path) : [];
  // Only the root's settings are read, and they would reach further than a subfolder's server does.
  if (scope !== 'workspace' || !root || ![root, join(root, '.github')].includes(dirname(place.file)))
    return null;
  const { local, shared } = projectSettingsIn(root);
  return { file: sharedOnly ? { path: shared, scope } : { path: local, scope: 'local' }, path, name };
}
