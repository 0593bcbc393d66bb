import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../core/base/input-error';
import { currentMachine } from '../core/base/machine';
import { Engine } from '../core/engine';
import { isFolder, isWithin, statsOf } from '../core/files/paths';
import { describePlace } from '../core/formats/sections/place';
import type { Setup } from '../core/inventory/inventory';
import type { NamedServers } from '../core/inventory/servers';
import { projectFilePaths } from '../core/project/project';
import { namesRule, RULE_IDS } from '../model/finding';
import { AUTO_CLIENT, AUTO_MODEL, DEFAULT_SETTINGS, type Settings } from '../model/settings';
import { annotate } from './annotations';
import type { Flags } from './options';
import { tell } from './output';

/** What a command sets beyond its flags. A trim `followsAgent`, as it builds on the agent's cuts. */
interface Extras extends Pick<Setup, 'followsAgent' | 'weighsAll'>, Pick<Setup['context'], 'sharedOnly'> {
  settings?: Partial<Settings>;
}

/** The flags that set each setting which a project's file can set too. */
const FLAGS_OF: [keyof Settings, (keyof Flags)[]][] = [
  ['client', ['client', 'method']],
  ['model', ['model', 'method', 'encoding']],
  ['encoding', ['encoding']],
  ['window', ['context']],
  ['figure', ['figure']],
  ['budget', ['budget']],
];

export function openEngine(flags: Flags, named: NamedServers | null, extras?: Extras): Promise<Engine> {
  return loadEngine(setupOf(flags, named, extras));
}

export async function loadEngine(setup: Setup): Promise<Engine> {
  const engine = await Engine.open(setup, (level, message) => {
    if (level !== 'info') tell(message);
  });
  // A gate must not pass because its budget has a typo.
  const problems = (await engine.project())?.problems ?? [];
  if (problems.length === 0) return engine;
  annotate(problems.map((place) => ({ level: 'error', place, message: place.message })));
  throw new InputError(problems.map((problem) => `${describePlace(problem)}: ${problem.message}`).join('\n'));
}

/** `named` is what the user named, or null for discovery. */
export function setupOf(
  flags: Flags,
  named: NamedServers | null,
  { followsAgent, weighsAll, sharedOnly, settings }: Extras = {},
): Setup {
  if (flags.model === AUTO_MODEL && flags.client === undefined && named?.configFiles.length === 0)
    throw new InputError("--model auto takes a client's model, so it needs --client. Or name the model.");
  const path = workspaceOf(flags);
  const isOfProject =
    !named ||
    (named.direct.length + named.saved.length === 0 &&
      named.configFiles.every((file) => isWithin(file, path)));
  const given = FLAGS_OF.filter(([, names]) => names.some((name) => flags[name] !== undefined));
  return {
    context: {
      machine: currentMachine(),
      folders: [{ name: basename(path), path }],
      inputs: Object.fromEntries((flags.input ?? []).map(parseInput)),
      editor: null,
      sharedOnly,
    },
    settings: { ...settingsOf(flags), ...settings },
    named,
    only: flags.server ?? [],
    except: flags.exclude,
    overProject: isOfProject ? given.map(([setting]) => setting) : undefined,
    weighsAll,
    consent: named !== null || flags.yes ? 'everything' : 'user-level',
    trusted: true,
    editorTools: [],
    followsAgent,
  };
}

/** The folder of the project file that holds for the workspace, or else the workspace. */
export function projectFolderOf(flags: Flags): string {
  const workspace = workspaceOf(flags);
  const file = projectFilePaths(workspace).find(statsOf);
  return file === undefined ? workspace : dirname(file);
}

export function workspaceOf({ workspace = '.' }: Flags): string {
  if (!isFolder(workspace)) throw new InputError(`--workspace takes a folder, and ${workspace} is not one.`);
  return resolve(workspace);
}

function settingsOf(flags: Flags): Settings {
  if (flags.client === AUTO_CLIENT)
    throw new InputError('--client takes the id of one client, such as vscode.');
  return {
    ...DEFAULT_SETTINGS,
    client: flags.client ?? null,
    method: flags.method ?? DEFAULT_SETTINGS.method,
    encoding: flags.encoding ?? DEFAULT_SETTINGS.encoding,
    model: flags.model ?? null,
    window: flags.context ?? DEFAULT_SETTINGS.window,
    figure: flags.figure ?? DEFAULT_SETTINGS.figure,
    budget: flags.budget ?? null,
    toolLimit: flags.toolLimit ?? DEFAULT_SETTINGS.toolLimit,
    timeoutSeconds: flags.timeout ?? null,
    timeoutOption: '--timeout',
    disabledRules: (flags.disableRule ?? []).map(checkRule),
  };
}

function checkRule(text: string): string {
  if (namesRule(text)) return text;
  throw new InputError(
    `There is no rule "${text.split(':')[0] ?? ''}". The rules are ${RULE_IDS.join(', ')}.`,
  );
}

function parseInput(text: string): [string, string] {
  const equals = text.indexOf('=');
  if (equals < 1) throw new InputError('--input takes ID=VALUE, such as --input api-key=abc.');
  return [text.slice(0, equals), text.slice(equals + 1)];
}
