import { basename, dirname, join } from 'node:path';
import { stringsOf, valueAt } from '../../../model/json';
import { matchesWildcard } from '../../base/wildcard';
import type { ClientConfig, ConfigFile, Entry } from '../../config/entry';
import { ruleAt } from '../../filters/owned-rules';
import type { KeyChange, Target, ToolChanges, ToolFilter, TrimJob } from '../../filters/tool-filter';
import { userFolder } from './config';
import { serverId, toolId } from './names';
import { settingsToWrite } from './project';

const DENY = ['permissions', 'deny'];

/** A deny rule in any settings file takes a tool out of the context. An allow rule brings none back. */
export const filter: ToolFilter = {
  allows(entry, setup) {
    const denials = denialsOf(entry.name, setup);
    return (tool) => denials(tool).length === 0;
  },

  changes(wanted, job) {
    const file = targetOf(wanted.entry, job);
    const items = wanted.drop.map((tool) => toolId(wanted.entry.name, tool));
    for (const item of items) job.claims.add(ruleAt(file, DENY, item));
    return [{ kind: 'add', file, path: DENY, items }, ...restore(wanted, job)];
  },
};

interface DenyRule {
  file: ConfigFile;
  rule: string;
}

function restore({ entry: { name }, tools, restore: wanted }: ToolChanges, job: TrimJob): KeyChange[] {
  const denials = denialsOf(name, job.setup);
  const isLiftable = ({ file, rule }: DenyRule): boolean => {
    const isOwnServer = rule === serverId(name) || rule.startsWith(toolId(name, ''));
    if (!isOwnServer)
      job.note(`The rule ${rule} in ${file.path} covers more than ${name}, so it is left as it is.`);
    return isOwnServer && job.mayEdit(file);
  };
  const restored = new Set(
    wanted.filter((tool) => {
      const found = denials(tool);
      return found.every(isLiftable) && job.mayLift(found.map(({ file, rule }) => ruleAt(file, DENY, rule)));
    }),
  );
  const lifted = new Set([...restored].flatMap(denials));
  const freed = new Set([...restored].map((tool) => toolId(name, tool)));

  return job.setup.settings.flatMap((file): KeyChange[] => {
    // What else a lifted rule covered stays denied, by name. Those rules are not claimed, so they stay guards.
    const stillDenied = tools
      .filter((tool) => denials(tool).some((denial) => denial.file === file && lifted.has(denial)))
      .map((tool) => toolId(name, tool))
      .filter((id) => !freed.has(id));
    const rules = [...lifted].filter((denial) => denial.file === file).map(({ rule }) => rule);
    return [
      { kind: 'add', file, path: DENY, items: stillDenied },
      { kind: 'remove', file, path: DENY, items: rules },
    ];
  });
}

/** Finds the rules that deny one of a server's tools. Exact rules are looked up, as there can be thousands. */
function denialsOf(server: string, { settings }: ClientConfig): (tool: string) => DenyRule[] {
  const exact = new Map<string, DenyRule[]>();
  const globs: DenyRule[] = [];
  for (const file of settings) {
    for (const rule of stringsOf(valueAt(file.value, DENY))) {
      if (rule.includes('*')) globs.push({ file, rule });
      else exact.set(rule, [...(exact.get(rule) ?? []), { file, rule }]);
    }
  }
  const whole = exact.get(serverId(server)) ?? [];
  return (tool) => {
    const id = toolId(server, tool);
    return [...whole, ...(exact.get(id) ?? []), ...globs.filter(({ rule }) => matchesWildcard(rule, id))];
  };
}

/** The project's settings, or the user's, when no folder is open. */
function targetOf({ scope, place }: Entry, { context: { folders, machine, sharedOnly } }: TrimJob): Target {
  const isNamedProject = scope === 'named' && basename(place.file) === '.mcp.json';
  const folder = isNamedProject ? dirname(place.file) : folders[0]?.path;
  if (folder) return settingsToWrite(folder, sharedOnly);
  return { path: join(userFolder(machine), 'settings.json'), scope: 'user' };
}
