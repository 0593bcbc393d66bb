import type { Environment, Machine } from './machine';

/** What the official SDK passes to a server when a client asks for nothing more. */
const SDK_UNIX = ['HOME', 'LOGNAME', 'PATH', 'SHELL', 'TERM', 'USER'];
const SDK_WINDOWS = (
  'APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATH PATHEXT PROCESSOR_ARCHITECTURE PROGRAMFILES ' +
  'SYSTEMDRIVE SYSTEMROOT TEMP USERNAME USERPROFILE'
).split(' ');

export const SECRET_NAME = /TOKEN|SECRET|PASSWORD|PASSWD|KEY|AUTH|CREDENTIAL|CREDS|PRIVATE|CERT/i;

export function variableOf(machine: Machine, name: string): string | undefined {
  if (Object.hasOwn(machine.env, name)) return machine.env[name];
  if (machine.platform !== 'win32') return undefined;
  return Object.entries(machine.env).find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1];
}

export function wholeEnvironment({ env }: Machine): Environment {
  return env;
}

export function minimalEnvironment(machine: Machine): Environment {
  return pickVariables(machine, machine.platform === 'win32' ? SDK_WINDOWS : SDK_UNIX);
}

export function pickVariables(machine: Machine, names: readonly string[]): Environment {
  return Object.fromEntries(names.map((name) => [name, variableOf(machine, name)]));
}

/** Later layers win, and a null removes a variable. Windows ignores the case of names. */
export function overlay(
  { platform }: Machine,
  ...layers: Readonly<Record<string, string | null | undefined>>[]
): Record<string, string> {
  const variables = new Map<string, [string, string]>();
  for (const [name, value] of layers.flatMap((layer) => Object.entries(layer))) {
    const key = platform === 'win32' ? name.toUpperCase() : name;
    if (value === null) variables.delete(key);
    else if (value !== undefined) variables.set(key, [name, value]);
  }
  return Object.fromEntries(variables.values());
}
