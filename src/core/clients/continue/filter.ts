import { basename, join } from 'node:path';
import { isObject, stringsOf, valueAt } from '../../../model/json';
import { matchesWildcard } from '../../base/wildcard';
import type { ClientConfig, ConfigFile, Entry } from '../../config/entry';
import { ruleAt } from '../../filters/owned-rules';
import type { KeyChange, Target, ToolFilter, TrimJob } from '../../filters/tool-filter';
import { formatOf } from '../../syntax/document';
import { BLOCKS, PERMISSIONS, userFolder } from './files';

const EXCLUDE = ['exclude'];
const LISTS = ['allow', 'ask', 'exclude'];

/** A name, and in brackets a pattern for an argument. The list of tools is made without any, which only stars fit. */
const UNCONDITIONAL = /^([^(]+)(?:\(\s*\**\s*\))?$/;

const BUILT_IN = new Set(
  `AskQuestion Bash CheckBackgroundJob Checklist Diff Edit Exit Fetch List MultiEdit Read ReportFailure
   Search Skills Status Subagent UploadArtifact Write`.split(/\s+/),
);

const CAVEAT =
  `Only Continue's CLI obeys ${PERMISSIONS}, and not in its plan or auto mode or with an agent file. ` +
  'Its editor extensions still send these tools. A rule names no server, so it holds for a tool of that name in any.';

/** `exclude` wins over `ask` and `allow`. Its rules match a tool's own name, without its server's. */
export const filter: ToolFilter = {
  format: 'yaml',

  allows(entry, setup) {
    const denials = denialsOf(isForCli(entry) ? permissionsOf(setup) : undefined);
    return (tool) => denials(tool).length === 0;
  },

  changes({ entry, drop, restore }, job) {
    const present = permissionsOf(job.setup);
    const file: Target = { path: join(userFolder(job.context.machine), PERMISSIONS), scope: 'user' };
    if (!isForCli(entry))
      return refuse(
        job,
        `Only Continue's CLI has a filter in a file, and it does not load ${entry.place.file}.`,
      );
    if (present && !isObeyed(present))
      return refuse(
        job,
        `Continue ignores ${file.path}, as it holds more than the lists allow, ask and exclude.`,
      );
    if (!job.mayEdit(file)) return [];

    const added = drop.filter((tool) => isNameable(tool, job));
    for (const tool of added) job.claims.add(ruleAt(file, EXCLUDE, tool));
    if (added.length > 0) job.note(CAVEAT);
    const lifted = restore.map(denialsOf(present)).filter((rules) => mayLift(rules, file, job));
    return [
      { kind: 'add', file, path: EXCLUDE, items: added },
      { kind: 'remove', file, path: EXCLUDE, items: lifted.flat() },
    ];
  },
};

function refuse(job: TrimJob, reason: string): KeyChange[] {
  job.note(reason);
  return [];
}

/** The CLI takes its servers from one YAML config. The folders of blocks are for the editor extensions. */
function isForCli({ place: { file } }: Entry): boolean {
  return formatOf(file) === 'yaml' && !file.split(/[\\/]/).includes(BLOCKS);
}

function permissionsOf({ settings }: ClientConfig): ConfigFile | undefined {
  return settings.find(({ path }) => basename(path) === PERMISSIONS);
}

function isObeyed({ value }: ConfigFile): boolean {
  return (
    isObject(value) &&
    Object.entries(value).every(([key, list]) => LISTS.includes(key) && (!list || Array.isArray(list)))
  );
}

/** Finds the rules that exclude a tool. Exact rules are looked up, as there can be thousands. */
function denialsOf(file: ConfigFile | undefined): (tool: string) => string[] {
  const exact = new Map<string, string[]>();
  const globs: { rule: string; name: string }[] = [];
  for (const rule of file && isObeyed(file) ? stringsOf(valueAt(file.value, EXCLUDE)) : []) {
    const name = nameIn(rule);
    if (name === undefined) continue;
    if (isGlob(name)) globs.push({ rule, name });
    else exact.set(name, [...(exact.get(name) ?? []), rule]);
  }
  return (tool) => [
    ...(exact.get(tool) ?? []),
    ...globs.filter(({ name }) => matchesWildcard(name, tool, '?')).map(({ rule }) => rule),
  ];
}

function nameIn(rule: string): string | undefined {
  return UNCONDITIONAL.exec(rule)?.[1]?.trim();
}

function isGlob(name: string): boolean {
  return /[*?]/.test(name);
}

/** Rules have no escapes, and one that cannot be parsed is an error in Continue. */
function isNameable(tool: string, job: TrimJob): boolean {
  if (BUILT_IN.has(tool))
    job.note(`A rule for ${tool} would switch off Continue's own tool of that name too.`);
  else if (isGlob(tool) || nameIn(tool) !== tool)
    job.note(`Continue would read a rule for ${tool} as a pattern.`);
  else return true;
  return false;
}

function mayLift(rules: string[], file: Target, job: TrimJob): boolean {
  const wide = rules.find((rule) => isGlob(nameIn(rule) ?? ''));
  if (wide === undefined) return job.mayLift(rules.map((rule) => ruleAt(file, EXCLUDE, rule)));
  job.note(`The rule ${wide} in ${file.path} can cover any server's tools, so it is left as it is.`);
  return false;
}
