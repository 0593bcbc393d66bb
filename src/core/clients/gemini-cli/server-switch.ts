import type { ClientConfig, ConfigContext, Entry } from '../../config/entry';
import type { ServerSwitch } from '../../filters/server-switch';
import { enablementKey, enablementPath, EXCLUDED } from './config';

/** The file that `/mcp disable` writes holds in every project, so a project's server is excluded in its own file. */
export function switchOf(
  { name, scope, place }: Entry,
  { entries }: ClientConfig,
  { machine }: ConfigContext,
): ServerSwitch | null {
  if (scope === 'workspace') return { file: { path: place.file, scope }, path: EXCLUDED, name };
  if (scope !== 'user' && scope !== 'plugin') return null;
  const key = enablementKey(name);
  if (entries.some((other) => other.name !== name && enablementKey(other.name) === key)) return null;
  const file = { path: enablementPath(machine), scope: 'user' } as const;
  return { file, path: [key], name: 'enabled', offValue: false };
}
