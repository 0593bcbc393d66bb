import { valueAt, type Json, type KeyPath } from '../../../model/json';
import type { ClientConfig, ConfigFile, Entry } from '../../config/entry';
import { ChangeBatch } from '../../filters/change-batch';
import { creationOf, omissionAt, ruleAt } from '../../filters/owned-rules';
import type { KeyChange, ToolFilter, Target } from '../../filters/tool-filter';
import { userSettings } from './config';

// The default profile, and the only built-in one that has every server switched on.
const WRITE = { id: 'write', name: 'Write' };

/** Tools are switched in the active agent profile, one by one or all at once. */
export const filter: ToolFilter = {
  allows(entry, setup) {
    const { read, toolsPath, enablesAll } = profileOf(entry, setup);
    return (tool) => {
      const value = read([...toolsPath, tool]);
      return typeof value === 'boolean' ? value : enablesAll;
    };
  },

  changes({ entry, drop, restore }, job) {
    const { files, read, id, path, toolsPath, enablesAll } = profileOf(entry, job.setup);
    const file: Target = files.at(-1) ?? { path: userSettings(job.context.machine), scope: 'user' };
    const batch = new ChangeBatch();

    const turn = (tool: string, on: boolean): void => {
      const isSet = read([...toolsPath, tool]) !== undefined;
      const rule = ruleAt(file, toolsPath, tool);
      const creation = creationOf(file, [...toolsPath, tool]);
      if (on && !job.mayLift([isSet ? rule : omissionAt(file, path, `${entry.name}/${tool}`)])) return;
      if (isSet && on === enablesAll && job.claims.has(creation)) {
        job.claims.release(creation);
        batch.unset(file, toolsPath, tool);
        return;
      }
      if (!isSet) job.claims.add(creation);
      if (!on) job.claims.add(rule);
      batch.set(file, toolsPath, tool, on);
    };
    for (const tool of restore) turn(tool, true);
    for (const tool of drop) turn(tool, false);

    const name = nameOf(id);
    const naming: KeyChange = { kind: 'set', file, path, members: [['name', name]] };
    const changes = batch.changes({ name });
    return changes.length > 0 && read(path) === undefined ? [naming, ...changes] : changes;
  },

  blankAbove: ([, , id]) => ({ name: nameOf(String(id)) }),
};

/** Zed rejects a profile without a name, even one that only adds to a built-in profile. */
function nameOf(id: string): string {
  return id === WRITE.id ? WRITE.name : id;
}

interface Profile {
  files: ConfigFile[];
  read: (path: KeyPath) => Json | undefined;
  id: string;
  path: KeyPath;
  toolsPath: KeyPath;
  enablesAll: boolean;
}

function profileOf(entry: Entry, setup: ClientConfig): Profile {
  // A project's settings can define servers, but not the agent's profiles.
  const files = setup.settings.filter(({ scope }) => scope !== 'workspace');
  const read = (path: KeyPath): Json | undefined =>
    files.reduce<Json | undefined>((lower, { value }) => valueAt(value, path) ?? lower, undefined);
  const chosen = read(['agent', 'default_profile']);
  const id = typeof chosen === 'string' ? chosen : WRITE.id;
  const path = ['agent', 'profiles', id];
  const enablesAll = (read([...path, 'enable_all_context_servers']) ?? id === WRITE.id) === true;
  return { files, read, id, path, toolsPath: [...path, 'context_servers', entry.name, 'tools'], enablesAll };
}
