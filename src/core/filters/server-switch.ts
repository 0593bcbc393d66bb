import { type KeyPath, valueAt } from '../../model/json';
import type { ClientConfig, Entry } from '../config/entry';
import { homeLayer } from './list-filter';
import { creationOf, type Denial, type OwnedRules, ruleAt } from './owned-rules';
import type { KeyChange, Target } from './tool-filter';

/** Where a client keeps the switch that takes a whole server out of use, with its instructions and its future tools. */
export interface ServerSwitch {
  file: Target;
  /** A list of the servers that are off; or, with `offValue`, the object that holds the flag. */
  path: KeyPath;
  /** The item of that list, or the flag's key. */
  name: string;
  offValue?: boolean;
  /** Set where the file holds the switches of several projects. */
  project?: string;
}

/** For a client whose entries take `"enabled": false`, or `"disabled": true`. */
export function flagInEntry(name: 'enabled' | 'disabled'): (entry: Entry) => ServerSwitch | null {
  return (entry) => {
    const home = homeLayer(entry);
    // Where definitions merge, the highest flag decides. One below the server's own definition is overridden there.
    const layer = entry.layers.findLast(
      (layer) => layer === home || valueAt(layer.file.value, [...layer.keyPath, name]) !== undefined,
    );
    // A flag in the user's file would take a project's server out of every project.
    if (!layer || (entry.scope === 'workspace' && layer.file.scope === 'user')) return null;
    return { file: layer.file, path: layer.keyPath, name, offValue: name === 'disabled' };
  };
}

/** The claim that a trim holds while it has the server off. */
export function claimOn({ file, path, name, project }: ServerSwitch): Denial {
  return { ...ruleAt(file, path, name), project };
}

export function switchOff(own: ServerSwitch, { files }: ClientConfig, claims: OwnedRules): KeyChange {
  const { file, path, name, offValue } = own;
  claims.add(claimOn(own));
  if (offValue === undefined) return { kind: 'add', file, path, items: [name] };
  const flag = [...path, name];
  const isNew = valueAt(files.find((read) => read.path === file.path)?.value, flag) === undefined;
  if (isNew) claims.add(creationOf(file, flag));
  else claims.release(creationOf(file, flag));
  return { kind: 'set', file, path, members: [[name, offValue]] };
}
