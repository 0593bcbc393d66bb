import { basename, resolve } from 'node:path';
import { InputError } from '../core/base/input-error';
import { currentMachine } from '../core/base/machine';
import { Engine } from '../core/engine';
import { isFolder } from '../core/files/paths';
import type { Setup } from '../core/inventory/inventory';
import type { NamedServers } from '../core/inventory/servers';
import { namesRule, RULE_IDS } from '../model/finding';
import { AUTO_CLIENT, AUTO_MODEL, DEFAULT_SETTINGS, type Settings } from '../model/settings';
import type { Flags } from './options';
import { tell } from './output';

/** What a command sets beyond its flags. A trim `followsAgent`, as it builds on the agent's cuts. */
interface Extras extends Pick<Setup, 'followsAgent'> {
  settings?: Partial<Settings>;
}

/** `named` is what the user named, or null for discovery. */
export function openEngine(
  flags: Flags,
  named: NamedServers | null,
  { followsAgent, settings }: Extras = {},
): Promise<Engine> {
  if (flags.model === AUTO_MODEL && flags.client === undefined && named?.configFiles.length === 0)
    throw new InputError("--model auto takes a client's model, so it needs --client. Or name the model.");
  const path = workspaceOf(flags);
  const setup: Setup = {
    context: {
      machine: currentMachine(),
      folders: [{ name: basename(path), path }],
      inputs: Object.fromEntries((flags.input ?? []).map(parseInput)),
      editor: null,
    },
    settings: { ...settingsOf(flags), ...settings },
    named,
    only: flags.server ?? [],
    consent: named !== null || flags.yes ? 'everything' : 'user-level',
    trusted: true,
    editorTools: [],
    followsAgent,
  };
  return Engine.open(setup, (level, message) => {
    if (level !== 'info') tell(message);
  });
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
    timeoutSeconds: flags.timeout ?? DEFAULT_SETTINGS.timeoutSeconds,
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
